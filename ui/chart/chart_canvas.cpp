#include "ui/chart/chart_canvas.h"

#include "core/charts/drawing/outlines.h"
#include "core/charts/drawing/panel_labels.h"
#include "ui/chart/shape_painter.h"
#include "ui/chart/step_graph.h"
#include "ui/common/group_colours.h"

#include <QSignalBlocker>

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

/// Paints the core's shapes as a part of one layer of the plot.
class ShapeLayer final : public QCPLayerable {
public:
    ShapeLayer(QCustomPlot* plot, const QString& layer, std::function<Drawing()> shapes)
        : QCPLayerable(plot, layer), m_shapes(std::move(shapes)) {}

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override {
        painter->setFont(mParentPlot->font());
        paintShapes(*painter, m_shapes());
    }

private:
    std::function<Drawing()> m_shapes;
};

QPen linePen(const Trace& trace, const Sheet& sheet) {
    QPen pen(toQColor(sheet.colourOf(trace)), sheet.lineWidth(), Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    if (trace.style != Trace::Style::Line) {
        pen.setDashPattern(trace.style == Trace::Style::Dashed   ? QList<qreal>{4, 3}
                           : trace.style == Trace::Style::Dotted ? QList<qreal>{1, 2}
                                                                 : QList<qreal>{7, 3});
    }
    return pen;
}

/// A faint edge parts bands of like colours. Among many it would hide the thin ones.
QPen bandEdge(const Panel& panel, const Sheet& sheet) {
    constexpr std::size_t mostEdged = 14;
    QColor colour = toQColor(sheet.inks.ground);
    colour.setAlpha(150);
    return panel.traces.size() <= mostEdged ? QPen(colour, 1) : QPen(Qt::NoPen);
}

const Trace* traceUnder(const Frame& frame, std::size_t index, double y) {
    const std::vector<Trace>& traces = frame.panel->traces;
    if (frame.panel->isHeatMap()) {
        return &traces[std::min(traces.size() - 1, static_cast<std::size_t>(frame.y.second - frame.valueAt(y)))];
    }
    double height = frame.valueAt(y);
    const Trace* found = nullptr;
    double nearest = 8;
    for (const Trace& trace : traces) {
        if (index >= trace.values.size()) {
            continue;
        }
        if (trace.isStacked()) {
            const bool isAbove = height >= 0;
            height -= trace.values[index];
            found = isAbove && height < 0 ? &trace : found;
        } else if (const double away = std::abs(frame.yOf(trace.values[index]) - y);
                   away < nearest && !(found && found->isStacked())) {
            nearest = away;
            found = &trace;
        }
    }
    return found;
}

} // namespace

ChartCanvas::ChartCanvas() {
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    setPlottingHint(QCP::phFastPolylines);
    setAutoAddPlottableToLegend(false);
    // QPainter refuses a buffer without pixels.
    setMinimumSize(2, 2);
    // The sheet places the panels, so QCustomPlot's own layout stays empty.
    plotLayout()->clear();
    new ShapeLayer(this, "background", [this] { return m_sheet ? gridOf(*m_sheet) : Drawing(); });
    new ShapeLayer(this, "axes", [this] { return m_sheet ? annotationsOf(*m_sheet) : Drawing(); });
    // QCustomPlot buffers this layer, so that moving the cursor redraws nothing else.
    new ShapeLayer(this, "overlay", [this] { return m_sheet ? cursorShapes() : Drawing(); });
}

ChartCanvas::~ChartCanvas() {
    clear();
}

void ChartCanvas::clear() {
    m_labels.clear();
    m_sheet.reset();
    clearPlottables();
    for (const PanelParts& parts : std::exchange(m_parts, {})) {
        delete parts.rect;
    }
}

void ChartCanvas::setChart(Chart chart) {
    const bool keepsZoom = chart.extent() == m_chart.extent();
    clear();
    m_chart = std::move(chart);
    m_cursor.reset();
    for (const Panel& panel : m_chart.panels) {
        addPanel(panel);
    }
    setVisibleRange(keepsZoom ? m_range : m_chart.extent());
}

void ChartCanvas::addPanel(const Panel& panel) {
    PanelParts& parts = m_parts.emplace_back(PanelParts{new QCPAxisRect(this)});
    parts.rect->setAutoMargins(QCP::msNone);
    parts.rect->setMargins({});
    parts.rect->setRangeDrag(Qt::Horizontal);
    parts.rect->setRangeZoom(Qt::Horizontal);
    for (QCPAxis* axis : parts.rect->axes()) {
        axis->setVisible(false);
    }
    QCPAxis* x = parts.rect->axis(QCPAxis::atBottom);
    connect(x, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this](const QCPRange& range) {
        setVisibleRange({range.lower, range.upper});
        emit zoomed();
    });
    if (panel.isHeatMap()) {
        return;
    }
    QCPGraph* below = nullptr;
    for (const Trace& trace : panel.traces) {
        QCPGraph* graph = parts.graphs.emplace_back(new StepGraph(x, parts.rect->axis(QCPAxis::atLeft)));
        graph->setLineStyle(m_chart.cycles > 0 ? QCPGraph::lsStepLeft : QCPGraph::lsLine);
        graph->setAdaptiveSampling(false);
        graph->setAntialiased(m_chart.cycles == 0);
        graph->setAntialiasedFill(m_chart.cycles == 0);
        if (trace.isStacked()) {
            graph->setChannelFillGraph(std::exchange(below, graph));
        } else if (trace.faded) {
            graph->setLayer("grid"); // It goes under the selected line.
        }
    }
}

void ChartCanvas::fill(const PanelParts& parts, const Frame& frame) const {
    const Box& box = frame.box;
    parts.rect->setOuterRect(QRectF(box.left, box.top, box.width, box.height + 1).toRect());
    parts.rect->axis(QCPAxis::atLeft)->setRange(frame.y.first, frame.valueAt(box.top - 1));
    const std::vector<Outline> outlines = outlinesOf(*m_sheet, frame);
    for (std::size_t index = 0; index < outlines.size(); ++index) {
        const Trace& trace = frame.panel->traces[index];
        QVector<QCPGraphData> points;
        points.reserve(std::ssize(outlines[index]));
        for (const OutlinePoint& point : outlines[index]) {
            points.append({point.x, point.y});
        }
        QCPGraph& graph = *parts.graphs[index];
        graph.data()->set(points, true);
        graph.setPen(trace.isStacked() ? bandEdge(*frame.panel, *m_sheet) : linePen(trace, *m_sheet));
        graph.setBrush(trace.isStacked() ? QBrush(toQColor(m_sheet->colourOf(trace))) : QBrush());
    }
}

void ChartCanvas::updateLayout() {
    QCustomPlot::updateLayout();
    setBackground(palette().base());
    if (m_chart.panels.empty()) {
        return;
    }
    const QSizeF size = viewport().size();
    m_sheet.emplace(
        m_chart, SheetFormat{size.width(), size.height(), metricsOf(font()), inksOf(palette()), !m_isCopying}, m_range);
    m_labels = endLabelsOf(*m_sheet);
    for (std::size_t panel = 0; panel < m_parts.size(); ++panel) {
        if (m_sheet->frames[panel].box.height > 0) {
            fill(m_parts[panel], m_sheet->frames[panel]);
        }
    }
}

void ChartCanvas::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        replot(rpQueuedReplot);
    }
    QCustomPlot::changeEvent(event);
}

Drawing ChartCanvas::cursorShapes() const {
    const std::optional<std::size_t> cursor = m_isCopying ? std::nullopt : m_cursor;
    Drawing shapes = cursor ? cursorOf(*m_sheet, *cursor) : Drawing();
    std::ranges::move(shapesOf(m_labels, *m_sheet, cursor), std::back_inserter(shapes));
    std::ranges::move(calloutOf(*m_sheet, m_cursor.value_or(0)), std::back_inserter(shapes));
    return shapes;
}

void ChartCanvas::paintCopy(QCPPainter& painter, QSize size) {
    m_isCopying = true;
    setBackground(palette().base());
    toPainter(&painter, size.width(), size.height());
    m_isCopying = false;
    replot();
}

void ChartCanvas::setVisibleRange(AxisRange range) {
    const auto [first, last] = m_chart.extent();
    constexpr double narrowest = 4;
    QCPRange wanted(range.first, range.second);
    if (wanted.size() < narrowest) {
        wanted = {wanted.center() - narrowest / 2, wanted.center() + narrowest / 2};
    }
    wanted = wanted.bounded(first, last);
    m_range = {wanted.lower, wanted.upper};
    for (const PanelParts& parts : m_parts) {
        const QSignalBlocker blocker(parts.rect->axis(QCPAxis::atBottom));
        parts.rect->axis(QCPAxis::atBottom)->setRange(wanted);
    }
    replot(rpQueuedReplot);
}

void ChartCanvas::setCursorAt(std::size_t index) {
    m_cursor = m_chart.cycles > 0 ? std::min(index, m_chart.cycles - 1) : std::min(index, m_chart.points.size() - 1);
    if (m_sheet) {
        layer("overlay")->replot();
    }
}

ChartCanvas::Hit ChartCanvas::hitAt(const QPoint& position) const {
    if (!m_sheet) {
        return {};
    }
    for (const Frame& frame : m_sheet->frames) {
        if (frame.box.height > 0 && frame.box.contains(position.x(), position.y())) {
            const double x = frame.placeAt(position.x());
            return {x, traceUnder(frame, m_chart.indexAt(x), position.y()), true};
        }
    }
    const auto label = std::ranges::find_if(
        m_labels, [&](const EndLabel& each) { return each.box.contains(position.x(), position.y()); });
    return {.trace = label == m_labels.end() ? nullptr : label->trace};
}

} // namespace quotalab
