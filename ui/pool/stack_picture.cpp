#include "ui/pool/stack_picture.h"

#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QHelpEvent>
#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QPolygonF>
#include <QToolTip>

#include <algorithm>
#include <numeric>

namespace quotalab {
namespace {

/// Keeps the largest layers in their order, and sums the rest on top.
void foldSmallLayers(std::vector<PictureLayer>& layers) {
    constexpr std::size_t mostLayers = 24;
    std::vector<std::pair<double, std::size_t>> bySize;
    bySize.reserve(layers.size());
    for (const PictureLayer& layer : layers) {
        bySize.emplace_back(std::accumulate(layer.values.begin(), layer.values.end(), 0.0), bySize.size());
    }
    std::ranges::stable_sort(bySize, std::greater(), &std::pair<double, std::size_t>::first);
    PictureLayer rest{StackPicture::tr("Others"), Qt::gray, {}};
    for (std::size_t rank = mostLayers; rank < bySize.size(); ++rank) {
        const Series values = std::exchange(layers[bySize[rank].second].values, {});
        rest.values.resize(values.size());
        std::ranges::transform(values, rest.values, rest.values.begin(), std::plus());
    }
    layers.push_back(std::move(rest));
    std::erase_if(layers, [](const PictureLayer& layer) {
        return std::ranges::all_of(layer.values, [](double value) { return value <= 0; });
    });
}

QPolygonF stepsOf(const Series& values, const QRectF& area, double peak) {
    QPolygonF steps;
    const double width = area.width() / static_cast<double>(values.size());
    double x = area.left();
    for (const double value : values) {
        const double y = area.bottom() - area.height() * value / peak;
        steps << QPointF(x, y) << QPointF(x + width, y);
        x += width;
    }
    return steps;
}

} // namespace

Picture Picture::over(std::size_t cycleCount, QString caption) {
    constexpr std::size_t mostColumns = 360;
    Picture picture{std::move(caption), cycleCount};
    const std::size_t columns = std::min(cycleCount, mostColumns);
    for (std::size_t column = 0; column < columns; ++column) {
        picture.cycles.push_back(column * cycleCount / columns);
    }
    return picture;
}

StackPicture::StackPicture(Workspace& workspace, std::function<Picture()> source)
    : m_workspace(workspace), m_source(std::move(source)) {
    setMinimumHeight(3 * fontMetrics().height());
    m_refresh.follow(workspace, &Workspace::sharesChanged);
    connect(&workspace, &Workspace::cycleChanged, this, qOverload<>(&QWidget::update));
}

void StackPicture::refresh() {
    m_picture = m_source();
    foldSmallLayers(m_picture.layers);
    m_tops.clear();
    Series top(m_picture.cycles.size());
    for (const PictureLayer& layer : m_picture.layers) {
        std::ranges::transform(layer.values, top, top.begin(), std::plus());
        m_tops.push_back(top);
    }
    m_peak = top.empty() ? 0 : std::ranges::max(top);
    setAccessibleName(m_picture.caption);
    update();
}

QRectF StackPicture::plotArea() const {
    return QRectF(rect()).adjusted(1, fontMetrics().height() + 4, -1, -1);
}

std::size_t StackPicture::columnAt(double x) const {
    const auto columns = static_cast<double>(m_picture.cycles.size());
    return static_cast<std::size_t>(
        std::clamp(columns * (x - plotArea().left()) / plotArea().width(), 0.0, columns - 1));
}

QString StackPicture::figuresAt(std::size_t column) const {
    QStringList lines;
    for (const PictureLayer& layer : m_picture.layers) {
        if (layer.values[column] > 0) {
            lines.prepend(layer.name + ": " + amountText(layer.values[column]));
        }
    }
    if (m_picture.line) {
        lines.append(m_picture.line->name + ": " + amountText(m_picture.line->values[column]));
    }
    return tr("Cycle %1").arg(m_picture.cycles[column]) + '\n' + lines.join('\n');
}

bool StackPicture::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && !m_picture.cycles.empty()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainToolTip(figuresAt(columnAt(help->x()))), this);
        return true;
    }
    return QWidget::event(event);
}

void StackPicture::mousePressEvent(QMouseEvent* event) {
    if (!m_picture.cycles.empty()) {
        m_workspace.setCycle(m_picture.cycles[columnAt(event->position().x())]);
    }
}

void StackPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setBrush(palette().base());
    painter.setPen(palette().color(QPalette::Mid));
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
    const QRect heading(4, 2, width() - 8, fontMetrics().height());
    const QString peak = m_peak > 0 ? tr("peak %1").arg(amountText(m_peak)) : QString();
    painter.setPen(mutedColour(palette()));
    painter.drawText(heading, Qt::AlignRight, peak);
    painter.drawText(heading, fontMetrics().elidedText(m_picture.caption, Qt::ElideRight,
                                                       heading.width() - fontMetrics().horizontalAdvance(peak) - 6));
    if (m_peak <= 0) {
        return;
    }
    const QRectF area = plotArea();
    const double top = std::max(m_peak, m_picture.line ? std::ranges::max(m_picture.line->values) : 0);
    painter.setPen(Qt::NoPen);
    for (std::size_t layer = m_tops.size(); layer-- > 0;) {
        painter.setBrush(m_picture.layers[layer].colour);
        painter.drawPolygon(stepsOf(m_tops[layer], area, top) << area.bottomRight() << area.bottomLeft());
    }
    painter.setPen(QPen(palette().color(QPalette::Text), 0, Qt::DashLine));
    if (m_picture.line) {
        painter.drawPolyline(stepsOf(m_picture.line->values, area, top));
    }
    if (const std::size_t cycle = m_workspace.cycle(); cycle + 1 < m_picture.cycleCount) {
        const double x =
            area.left() + area.width() * (static_cast<double>(cycle) + 0.5) / static_cast<double>(m_picture.cycleCount);
        painter.setPen(palette().color(QPalette::Text));
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
}

} // namespace quotalab
