#include "ui/runs/slot_grid.h"

#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QHBoxLayout>
#include <QPaintEvent>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {
namespace {

/// Each cell's square, in order. A machine's cores stay together, and each class of machines starts a row.
std::vector<QRect> flowCells(const std::vector<MachineCells>& machines, const QRect& area, int side) {
    std::vector<QRect> squares;
    QPoint at = area.topLeft();
    const auto startRow = [&](int gap) { at = {area.left(), at.y() + side + gap}; };
    for (const MachineCells& machine : machines) {
        const int gap = machine.cells.size() > 1 ? side / 3 + 1 : 0;
        if (&machine != machines.data() && machine.position.machineClass != (&machine - 1)->position.machineClass &&
            machines.back().position.machineClass.index() < 8) {
            startRow(side / 2);
        } else if (at.x() > area.left() && at.x() + side * std::ssize(machine.cells) > area.right()) {
            startRow(gap);
        }
        for (std::size_t cell = 0; cell < machine.cells.size(); ++cell) {
            if (at.x() + side > area.right()) {
                startRow(0);
            }
            squares.emplace_back(at, QSize(side, side));
            at.rx() += side;
        }
        at.rx() += gap;
    }
    return squares;
}

std::vector<QRect> largestCells(const std::vector<MachineCells>& machines, const QRect& area) {
    for (int side = 130;; --side) {
        std::vector<QRect> squares = flowCells(machines, area, side);
        if (side == 3 || squares.empty() || squares.back().bottom() <= area.bottom()) {
            return squares;
        }
    }
}

/// A pale edge lets the cross show on every group's colour.
void markDraining(QPainter& painter, const QRectF& square, const QPalette& palette) {
    const double width = std::max(1.0, square.width() / 12);
    const QRectF inner = square.adjusted(width, width, -width, -width);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(palette.base(), 2 * width), QPen(GroupColours::draining(), width)}) {
        painter.setPen(pen);
        painter.drawLine(inner.topLeft(), inner.bottomRight());
        painter.drawLine(inner.topRight(), inner.bottomLeft());
    }
    painter.restore();
}

} // namespace

SlotGrid::SlotGrid(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_caption(plainLabel()), m_back(new QPushButton(tr("Previous turn"))),
      m_next(new QPushButton(tr("Next turn"))), m_replay(new QPushButton(tr("Replay"))) {
    setAccessibleName(tr("The slots, coloured by group"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* top = new QHBoxLayout;
    top->addWidget(m_caption, 1);
    for (QPushButton* button : {m_replay, m_back, m_next}) {
        top->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 4, 4, 0);
    layout->addLayout(top);
    layout->addStretch();
    setFocusProxy(m_replay);

    const auto step = [this](std::size_t by) {
        m_clock.stop();
        showFrame((m_shown + by) % m_frames.size());
    };
    connect(m_back, &QPushButton::clicked, this, [this, step] { step(m_frames.size() - 1); });
    connect(m_next, &QPushButton::clicked, this, [step] { step(1); });
    connect(m_replay, &QPushButton::clicked, this, [this] {
        showFrame(0);
        m_clock.start(std::clamp(15'000 / static_cast<int>(m_frames.size()), 60, 1200));
    });
    connect(&m_clock, &QTimer::timeout, this, [this] { showFrame(m_shown + 1); });
    m_refresh.follow(workspace.tracer(), &Tracer::changed);
    m_refresh.follow(workspace, &Workspace::cycleChanged);
}

void SlotGrid::refresh() {
    Tracer& tracer = m_workspace.tracer();
    tracer.request(m_workspace.cycle());
    if (m_trace == tracer.trace() && m_trace) {
        return;
    }
    m_trace = tracer.trace();
    m_frames = m_trace ? replayOf(*m_trace, *tracer.scenario()) : std::vector<ReplayFrame>();
    for (QPushButton* button : {m_replay, m_back, m_next}) {
        button->setEnabled(!m_frames.empty());
    }
    if (!m_frames.empty()) {
        showFrame(m_frames.size() - 1);
        return;
    }
    m_clock.stop();
    m_caption->setText(m_trace ? tr("This view is for pools of up to %1 slots.").arg(amountText(mostReplayedCells))
                               : tracer.obstacle());
    update();
}

void SlotGrid::showFrame(std::size_t index) {
    m_shown = index;
    if (index + 1 == m_frames.size()) {
        m_clock.stop();
    }
    m_caption->setText(frame()->caption);
    update();
}

QColor SlotGrid::colourOf(GroupId group) const {
    return m_workspace.document().design()->colours(m_trace->tree[group].settings.name);
}

void SlotGrid::paintKey(QPainter& painter, QRect area) const {
    std::map<GroupId, int> counts;
    int draining = 0;
    for (const MachineCells& machine : frame()->machines) {
        for (const SlotCell& cell : machine.cells) {
            ++counts[cell.holder];
            draining += cell.isDraining ? 1 : 0;
        }
    }
    const int line = area.height();
    // Returns where its swatch is.
    const auto paintEntry = [&](const QString& label, int count, const QBrush& brush) {
        const QString text = label + ' ' + amountText(count);
        const QRect swatch(area.left(), area.top() + 2, line - 5, line - 5);
        painter.setPen(palette().color(QPalette::Mid));
        painter.setBrush(brush);
        painter.drawRect(swatch);
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(area.adjusted(line, 0, 0, 0), Qt::AlignVCenter, text);
        area.setLeft(area.left() + 2 * line + fontMetrics().horizontalAdvance(text));
        return swatch;
    };
    // It comes first, since many groups run off the end of the line.
    if (draining > 0) {
        markDraining(painter, paintEntry(tr("Draining"), draining, palette().window()), palette());
    }
    for (const auto& [group, count] : counts) {
        paintEntry(group.valid() ? groupLabel(m_trace->tree[group].settings.name) : tr("Unclaimed"), count,
                   group.valid() ? QBrush(colourOf(group)) : palette().window());
    }
}

void SlotGrid::paintEvent(QPaintEvent* /*event*/) {
    if (!frame()) {
        return;
    }
    QPainter painter(this);
    const int line = fontMetrics().height();
    paintKey(painter, {8, height() - line - 4, width() - 16, line});
    // Room for two lines of caption, so that the cells stay put from turn to turn.
    const QRect area = rect().adjusted(8, 2 * line + 12, -6, -line - 8);
    const std::vector<QRect> squares = largestCells(frame()->machines, area);
    auto next = squares.begin();
    for (const MachineCells& machine : frame()->machines) {
        for (const SlotCell& cell : machine.cells) {
            const int rim = next->width() / 12 + 1;
            const QRect square = next++->adjusted(0, 0, -rim, -rim);
            painter.fillRect(square, cell.isFresh ? palette().text() : palette().mid());
            const int inset = cell.isFresh ? rim : cell.holder.valid() ? 0 : 1;
            const QRect inner = square.adjusted(inset, inset, -inset, -inset);
            painter.fillRect(inner, palette().window());
            if (cell.holder.valid()) {
                painter.fillRect(
                    inner, QBrush(colourOf(cell.holder), cell.isUnused ? Qt::DiagCrossPattern : Qt::SolidPattern));
            }
            if (cell.isDraining) {
                markDraining(painter, inner, palette());
            }
        }
    }
}

} // namespace quotalab
