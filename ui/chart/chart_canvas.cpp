#include "ui/chart/chart_canvas.h"

#include "ui/chart/annotations.h"
#include "ui/chart/legend.h"
#include "ui/common/theme.h"
#include "ui/common/wording.h"

#include <QLocale>
#include <QPainter>
#include <QSharedPointer>
#include <QSignalBlocker>

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

// A replot costs about what its points do, and many times that with a wide pen.
constexpr std::size_t mostPointsInPanel = 8000;
constexpr std::size_t mostPointsForWidePens = 2500;

/// Paints as one layer of the plot.
class Overlay final : public QCPLayerable {
public:
    Overlay(QCustomPlot* plot, const QString& layer, std::function<void(QPainter&)> paint)
        : QCPLayerable(plot, layer), m_paint(std::move(paint)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override {
        painter->setFont(mParentPlot->font());
        m_paint(*painter);
    }

private:
    std::function<void(QPainter&)> m_paint;
};

/// Round figures with thousands separators, no closer than 1 or than their labels allow.
class RoundTicker final : public QCPAxisTicker {
public:
    explicit RoundTicker(const QCPAxis& axis) : m_axis(axis) {}

protected:
    double getTickStep(const QCPRange& range) override {
        const int line = QFontMetrics(m_axis.tickLabelFont()).height();
        const bool upright = m_axis.orientation() == Qt::Vertical;
        const double room =
            upright ? m_axis.axisRect()->height() / (1.5 * line) : m_axis.axisRect()->width() / (4.5 * line);
        const double least = std::max(1.0, range.size() / std::clamp(room, 2.0, 10.0));
        const double power = std::pow(10, std::floor(std::log10(least)));
        return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return amountText(tick);
    }

private:
    const QCPAxis& m_axis;
};

/// Holds each value to the end of its bucket.
QVector<QCPGraphData> stepsOf(const Buckets& buckets, const Series& values, std::size_t cycles) {
    QVector<QCPGraphData> points;
    for (std::size_t index = 0; index <= values.size() && !values.empty(); ++index) {
        points.append({static_cast<double>(std::min(buckets.first + index * buckets.width, cycles)),
                       values[std::min(index, values.size() - 1)]});
    }
    return points;
}

} // namespace

ChartCanvas::ChartCanvas() : m_margins(new QCPMarginGroup(this)) {
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    setNotAntialiasedElements(QCP::aeFills | QCP::aePlottables);
    setPlottingHint(QCP::phFastPolylines);
    setAutoAddPlottableToLegend(false);
    new Overlay(this, "axes", [this](QPainter& painter) {
        if (!m_parts.empty()) {
            paintAnnotations(painter, m_chart, rects(), palette());
        }
    });
    // QCustomPlot buffers this layer, so that moving the cursor redraws nothing else.
    new Overlay(this, "overlay", [this](QPainter& painter) {
        if (m_cursor) {
            paintCursor(painter, m_chart.placeOf(*m_cursor) + (m_chart.cycles > 0 ? 0.5 : 0), rects(), palette());
        }
    });
    clear();
}

void ChartCanvas::clear() {
    clearPlottables();
    m_parts.clear();
    plotLayout()->clear();
    plotLayout()->setRowSpacing(0);
    plotLayout()->setColumnSpacing(0);
}

void ChartCanvas::setChart(Chart chart) {
    const bool keepsZoom = chart.extent() == m_chart.extent();
    clear();
    m_chart = std::move(chart);
    m_cursor.reset();
    m_isFilled = false;
    setBackground(palette().base());
    for (const Panel& panel : m_chart.panels) {
        addPanel(panel, &panel == &m_chart.panels.back());
    }
    setVisibleRange(keepsZoom ? m_range : QCPRange(m_chart.extent().first, m_chart.extent().second));
}

void ChartCanvas::styleAxis(QCPAxis& axis) const {
    const QColor muted = mutedColour(palette());
    axis.setBasePen(muted);
    axis.setTickPen(muted);
    axis.setTickLabelColor(muted);
    axis.setLabelColor(muted);
    axis.setTickLabelFont(font());
    axis.setLabelFont(font());
    axis.setLabelPadding(0);
    axis.setTickLabelPadding(2);
    axis.setPadding(3);
    axis.setSubTicks(false);
    axis.setTickLength(0, 3);
    axis.setTicker(QSharedPointer<RoundTicker>::create(axis));
    axis.grid()->setPen(blend(muted, palette().color(QPalette::Base), 0.85F));
    axis.grid()->setZeroLinePen(muted);
    axis.setLayer("axes");
    axis.grid()->setLayer("grid");
}

void ChartCanvas::addPanel(const Panel& panel, bool isLast) {
    const auto row = static_cast<int>(m_parts.size());
    auto* rect = new QCPAxisRect(this);
    PanelParts& parts = m_parts.emplace_back(PanelParts{rect, new Legend(this, panel, *rect)});
    plotLayout()->addElement(row, 0, rect);
    plotLayout()->addElement(row, 1, parts.legend);
    plotLayout()->setRowStretchFactor(row, panel.stretch);
    parts.legend->setLayer("overlay");
    const int lines = row == 0 && !m_chart.notice.isEmpty() ? 2 : 1;
    rect->setMinimumMargins({0, m_chart.isCompact ? 4 : lines * fontMetrics().height() + 5, 10, 4});
    rect->setMinimumSize(20, 20);
    rect->setMarginGroup(QCP::msLeft, m_margins);
    rect->setRangeDrag(Qt::Horizontal);
    rect->setRangeZoom(Qt::Horizontal);

    QCPAxis* x = rect->axis(QCPAxis::atBottom);
    styleAxis(*x);
    styleAxis(*rect->axis(QCPAxis::atLeft));
    x->setTickLabels(isLast);
    x->setLabel(isLast && !m_chart.isCompact ? m_chart.xLabel : QString());
    connect(x, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this](const QCPRange& range) {
        setVisibleRange(range);
        emit zoomed();
    });
    panel.isHeatMap() ? addHeatMap(panel, parts) : addGraphs(panel, parts);
}

void ChartCanvas::addGraphs(const Panel& panel, PanelParts& parts) {
    QCPAxis* y = parts.rect->axis(QCPAxis::atLeft);
    const auto [lowest, highest] = panel.extent();
    const double margin = (highest - lowest) * 0.05;
    const bool hasBands = std::ranges::any_of(panel.traces, &Trace::isStacked);
    // A line at zero must not hide behind the axis.
    y->setRange(hasBands ? lowest : lowest - margin, highest + margin);
    const auto lines = static_cast<std::size_t>(std::ranges::count(panel.traces, false, &Trace::isStacked));
    const bool isWide = m_chart.cycles == 0 || lines * m_chart.cycles <= mostPointsForWidePens;
    const int widePen = std::max(2, fontMetrics().height() / 7);
    QCPGraph* below = nullptr;
    for (const Trace& trace : panel.traces) {
        QCPGraph* graph = parts.graphs.emplace_back(addGraph(parts.rect->axis(QCPAxis::atBottom), y));
        graph->setLineStyle(m_chart.cycles > 0 ? QCPGraph::lsStepLeft : QCPGraph::lsLine);
        graph->setAdaptiveSampling(m_chart.cycles == 0);
        const bool standsOut = trace.style == Trace::Style::Level || (isWide && trace.colour.isValid());
        graph->setPen(penOf(trace, palette(), standsOut ? widePen : 1));
        graph->setBrush(brushOf(trace, palette()));
        if (trace.isStacked()) {
            graph->setChannelFillGraph(std::exchange(below, graph));
        } else if (trace.faded) {
            graph->setLayer("grid"); // under the selected line, which it may coincide with
        }
    }
}

void ChartCanvas::addHeatMap(const Panel& panel, PanelParts& parts) {
    QCPAxis* y = parts.rect->axis(QCPAxis::atLeft);
    y->setRange(0, static_cast<double>(panel.traces.size()));
    y->setRangeReversed(true);
    y->setTicks(false);
    y->setTickLabels(false);
    QCPColorGradient gradient;
    gradient.setColorStops({{0, errorColour(palette())},
                            {0.5, blend(palette().color(QPalette::Base), mutedColour(palette()), 0.08F)},
                            {1, accentColour(palette())}});
    gradient.setLevelCount(255);
    const auto [lowest, highest] = panel.extent();
    parts.map = new QCPColorMap(parts.rect->axis(QCPAxis::atBottom), y);
    parts.map->setGradient(gradient);
    parts.map->setInterpolate(false);
    parts.map->setDataRange({-std::max(-lowest, highest), std::max(-lowest, highest)});
}

void ChartCanvas::fillGraphs(const Panel& panel, const PanelParts& parts) const {
    const auto most = std::clamp<std::size_t>(mostPointsInPanel / (panel.traces.size() + 1), 100, 600);
    const auto buckets = Buckets::covering(m_range.lower, m_range.upper, m_chart.cycles, most);
    const QCPRange heights = parts.rect->axis(QCPAxis::atLeft)->range();
    Series stack;
    auto graph = parts.graphs.begin();
    for (const Trace& trace : panel.traces) {
        if (m_chart.cycles == 0) {
            (*graph++)->setData({m_chart.points.begin(), m_chart.points.end()},
                                {trace.values.begin(), trace.values.end()}, true);
            continue;
        }
        Series values = buckets.means(trace.values);
        if (trace.isStacked()) {
            stack.resize(values.size());
            std::ranges::transform(values, stack, stack.begin(), std::plus());
            values = stack;
        }
        for (double& value : values) {
            value = std::min(value, heights.upper - heights.size() * 0.02);
        }
        (*graph++)->data()->set(stepsOf(buckets, values, trace.values.size()), true);
    }
}

void ChartCanvas::fillHeatMap(const Panel& panel, const PanelParts& parts) const {
    const auto buckets = Buckets::covering(m_range.lower, m_range.upper, m_chart.cycles, 400);
    // A colour map is placed by the middles of its outer cells, so it needs two each way. Every cell is doubled.
    const auto columns = static_cast<int>(2 * buckets.means(panel.traces.front().values).size());
    const auto rows = static_cast<int>(2 * panel.traces.size());
    const double cell = static_cast<double>(buckets.width) / 2;
    const auto left = static_cast<double>(buckets.first);
    QCPColorMapData& cells = *parts.map->data();
    cells.setSize(columns, rows);
    cells.setRange({left + cell / 2, left + cell * (columns - 0.5)}, {0.25, rows / 2.0 - 0.25});
    for (int row = 0; row < rows; row += 2) {
        const Series values = buckets.means(panel.traces[static_cast<std::size_t>(row / 2)].values);
        for (int column = 0; column < columns; ++column) {
            cells.setCell(column, row, values[static_cast<std::size_t>(column / 2)]);
            cells.setCell(column, row + 1, values[static_cast<std::size_t>(column / 2)]);
        }
    }
}

void ChartCanvas::updateLayout() {
    int legendWidth = 0;
    for (const Panel& panel : m_chart.panels) {
        legendWidth = std::max(legendWidth, Legend::widthFor(panel, fontMetrics()));
    }
    constexpr int narrowestWithLegend = 420;
    legendWidth = m_chart.isCompact || viewport().width() < narrowestWithLegend
                      ? 0
                      : std::min(legendWidth, viewport().width() * 3 / 10);
    auto panel = m_chart.panels.begin();
    for (const PanelParts& parts : m_parts) {
        parts.legend->setMinimumSize(legendWidth, 0);
        parts.legend->setMaximumSize(legendWidth, QWIDGETSIZE_MAX);
        if (!m_isFilled) {
            parts.map ? fillHeatMap(*panel, parts) : fillGraphs(*panel, parts);
        }
        ++panel;
    }
    m_isFilled = true;
    QCustomPlot::updateLayout();
    // Ticks are chosen before the rectangles are sized, and depend on those sizes.
    QCustomPlot::updateLayout();
}

void ChartCanvas::setVisibleRange(QCPRange range) {
    const auto [first, last] = m_chart.extent();
    constexpr double narrowest = 4;
    if (range.size() < narrowest) {
        range = {range.center() - narrowest / 2, range.center() + narrowest / 2};
    }
    m_range = range.bounded(first, last);
    m_isFilled &= m_chart.cycles == 0;
    for (const PanelParts& parts : m_parts) {
        const QSignalBlocker blocker(parts.rect->axis(QCPAxis::atBottom));
        parts.rect->axis(QCPAxis::atBottom)->setRange(m_range);
    }
    replot(rpQueuedReplot);
}

void ChartCanvas::setCursorAt(std::optional<std::size_t> index) {
    m_cursor = index;
    for (const PanelParts& parts : m_parts) {
        parts.legend->showValuesAt(index);
    }
    // Until it is filled, a whole replot is on its way.
    if (m_isFilled) {
        layer("overlay")->replot();
    }
}

QList<QCPAxisRect*> ChartCanvas::rects() const {
    QList<QCPAxisRect*> all;
    for (const PanelParts& parts : m_parts) {
        all.append(parts.rect);
    }
    return all;
}

const Trace* ChartCanvas::traceAt(const Panel& panel, const QCPAxisRect& rect, const QPoint& position) const {
    const QCPAxis& y = *rect.axis(QCPAxis::atLeft);
    const std::size_t index = m_chart.indexAt(rect.axis(QCPAxis::atBottom)->pixelToCoord(position.x()));
    double height = y.pixelToCoord(position.y());
    const Trace* found = nullptr;
    double nearest = 8;
    for (const Trace& trace : panel.traces) {
        if (index >= trace.values.size()) {
            continue;
        }
        if (trace.isStacked() || panel.isHeatMap()) {
            const bool isAbove = height >= 0;
            height -= panel.isHeatMap() ? 1 : trace.values[index];
            found = isAbove && height < 0 ? &trace : found;
        } else if (const double away = std::abs(y.coordToPixel(trace.values[index]) - position.y());
                   away < nearest && !(found && found->isStacked())) {
            nearest = away;
            found = &trace;
        }
    }
    return found;
}

ChartCanvas::Hit ChartCanvas::hitAt(const QPoint& position) const {
    auto panel = m_chart.panels.begin();
    for (const PanelParts& parts : m_parts) {
        if (parts.rect->rect().contains(position)) {
            return {parts.rect->axis(QCPAxis::atBottom)->pixelToCoord(position.x()),
                    traceAt(*panel, *parts.rect, position), true};
        }
        if (const Trace* trace = parts.legend->traceAt(position)) {
            return {0, trace, false};
        }
        ++panel;
    }
    return {};
}

} // namespace quotalab
