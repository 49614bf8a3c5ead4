#include "ui/hierarchy/icicle_view.h"

#include "core/config/group_edit.h"
#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/hierarchy/group_menu.h"
#include "ui/hierarchy/group_order.h"
#include "ui/hierarchy/icicle_painter.h"
#include "ui/pictures/widget_picture.h"

#include <QHelpEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

constexpr int diagramMargin = 8;

/// The sibling so many places on, or none.
GroupId siblingOf(const GroupTree& tree, GroupId group, int offset) {
    if (group == GroupTree::root) {
        return {};
    }
    const std::vector<GroupId> siblings = childrenInOrder(tree, tree[group].parent);
    const auto place = std::ranges::find(siblings, group) - siblings.begin() + offset;
    return place >= 0 && place < std::ssize(siblings) ? siblings[static_cast<std::size_t>(place)] : GroupId();
}

} // namespace

IcicleView::IcicleView(Workspace& workspace, GroupMenu& menu, QWidget* parent)
    : QWidget(parent), m_workspace(workspace) {
    setAccessibleName(tr("Diagram of the pool divided by the groups"));
    setAccessibleDescription(tr("Arrow keys select, Shift with Left or Right trades quota with the next sibling, "
                                "Enter zooms in and Backspace zooms out."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumHeight(120);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setContextMenuPolicy(Qt::CustomContextMenu);
    offerAsPicture(*this);
    menu.lendKeysTo(*this);
    connect(this, &QWidget::customContextMenuRequested, &menu,
            [this, &menu](QPoint at) { menu.popup(mapToGlobal(at)); });
    connect(&workspace, &Workspace::usageChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace.selection(), &Selection::changed, this, qOverload<>(&QWidget::update));
    connect(&workspace.selection(), &Selection::focusChanged, this, qOverload<>(&QWidget::update));
}

const Design& IcicleView::design() const {
    return *m_workspace.document().design();
}

GroupId IcicleView::zoomedGroup() const {
    return design().focusOf(m_workspace.selection().focus());
}

Icicle IcicleView::icicle() const {
    const int line = fontMetrics().height();
    const QRect area = rect().adjusted(diagramMargin, diagramMargin, -diagramMargin, -line - diagramMargin);
    return layOutIcicle(design().tree, m_workspace.sharesNow().quotas, zoomedGroup(), area, line);
}

void IcicleView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const Icicle shown = icicle();
    const int line = fontMetrics().height();
    paintIcicle(painter, shown, QRectF(diagramMargin, height() - line - 4, width() - 2 * diagramMargin, line),
                palette(), m_workspace);
    if (!design().tree.hasGroups()) {
        painter.setPen(mutedColour(palette()));
        painter.drawText(QRectF(QPointF(0, shown.cells.back().rect.bottom()), QPointF(width(), height() - line)),
                         Qt::AlignCenter, tr("There are no groups yet. Click “+ Group”, or press Ctrl+G."));
    }
    if (hasFocus()) {
        painter.setPen(palette().color(QPalette::Highlight));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

bool IcicleView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const Icicle shown = icicle();
    const IcicleCell* cell = shown.cellAt(help->pos());
    QToolTip::showText(help->globalPos(), cell ? plainToolTip(describeCell(*cell, m_workspace)) : QString(), this);
    return true;
}

void IcicleView::select(GroupId group, bool toggles) {
    const std::string& name = design().tree[group].settings.name;
    Selection::Names names = toggles ? m_workspace.selection().groups() : Selection::Names();
    if (std::erase(names, name) == 0) {
        names.push_back(name);
    }
    m_workspace.selection().select(std::move(names));
}

IcicleView::Trade IcicleView::beginTrade(const IcicleBorder& border, double x) {
    Document& document = m_workspace.document();
    return {border, x, document.design(), document.scenario().config, document.newGesture()};
}

void IcicleView::trade(const Trade& trade, double amount, bool fine) {
    const GroupTree& tree = trade.design->tree;
    const QuotaPlanner planner(tree, m_workspace.sharesNow().poolSize,
                               trade.design->settings.negotiator.allowOversubscription);
    const GroupId left = trade.border.left;
    const double step = planner.roundStep(left) / (fine ? 10 : 1);
    const double before = planner.amountOf(left);
    const double change = std::abs(amount) < step / 2 ? 0 : std::round((before + amount) / step) * step - before;
    m_workspace.document().change(&Scenario::config,
                                  withGroupQuotas(trade.config, planner.trade(left, trade.border.right, change)),
                                  tr("trade of quota"), trade.gesture);
}

void IcicleView::nudge(GroupId group, int direction) {
    if (group != GroupTree::root && m_workspace.sharesNow().poolSize > 0) {
        const QuotaPlanner planner(design().tree, m_workspace.sharesNow().poolSize,
                                   design().settings.negotiator.allowOversubscription);
        trade(beginTrade({group, siblingOf(design().tree, group, 1)}, 0), direction * planner.roundStep(group), false);
    }
}

void IcicleView::mousePressEvent(QMouseEvent* event) {
    const Icicle shown = icicle();
    const IcicleCell* cell = shown.cellAt(event->position());
    if (const IcicleBorder* border = shown.borderAt(event->position()); border && event->button() == Qt::LeftButton) {
        m_trade = beginTrade(*border, event->position().x());
    } else if (!cell || (cell->group == GroupTree::root && !cell->isRemainder)) {
        m_workspace.selection().select({});
    } else if (event->button() == Qt::LeftButton ||
               !m_workspace.selection().contains(design().tree[cell->group].settings.name)) {
        select(cell->group, event->modifiers().testFlag(Qt::ControlModifier));
    }
}

void IcicleView::mouseMoveEvent(QMouseEvent* event) {
    if (m_trade) {
        trade(*m_trade, (event->position().x() - m_trade->startX) * m_trade->border.amountPerPixel,
              event->modifiers().testFlag(Qt::ShiftModifier));
    } else {
        setCursor(icicle().borderAt(event->position()) ? Qt::SplitHCursor : Qt::ArrowCursor);
    }
}

void IcicleView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_trade.reset();
}

void IcicleView::mouseDoubleClickEvent(QMouseEvent* event) {
    const Icicle shown = icicle();
    if (const IcicleCell* cell = shown.cellAt(event->position())) {
        m_workspace.drill(cell->group);
    }
}

void IcicleView::keyPressEvent(QKeyEvent* event) {
    const GroupTree& tree = design().tree;
    const auto& names = m_workspace.selection().groups();
    const GroupId selected = names.empty() ? GroupId() : tree.find(names.front());
    const GroupId current = selected.valid() ? selected : zoomedGroup();
    const int direction = event->key() == Qt::Key_Left ? -1 : 1;
    GroupId next;
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
        if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            return nudge(current, direction);
        }
        next = siblingOf(tree, current, direction);
        break;
    case Qt::Key_Up:
        next = tree[current].parent;
        break;
    case Qt::Key_Down:
        next = tree[current].children.empty() ? GroupId() : tree[current].children.front();
        break;
    case Qt::Key_Return:
        return m_workspace.drill(current);
    case Qt::Key_Backspace:
        return m_workspace.drill({});
    case Qt::Key_Escape:
        if (m_trade) {
            trade(*std::exchange(m_trade, {}), 0, false);
        }
        return;
    default:
        return QWidget::keyPressEvent(event);
    }
    if (next.valid()) {
        select(next, false);
    }
}

} // namespace quotalab
