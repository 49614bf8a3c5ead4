#include "ui/plots/usage_plot.h"

#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QLabel>
#include <QStackedLayout>
#include <QToolTip>
#include <qcustomplot.h>

#include <numeric>

namespace quotalab {
namespace {

constexpr std::size_t mostPointsPerBand = 1000;
constexpr std::size_t mostPointsInAll = 40'000;
constexpr std::size_t mostLegendBands = 12;

/// QCustomPlot ignores the palette.
void applyPalette(QCustomPlot& plot, const QPalette& palette) {
    const QColor text = palette.color(QPalette::Text);
    QColor faint = text;
    faint.setAlpha(30);
    plot.setBackground(palette.base());
    for (QCPAxis* axis : {plot.xAxis, plot.yAxis}) {
        axis->setBasePen(text);
        axis->setTickPen(text);
        axis->setTickLabelColor(text);
        axis->setLabelColor(text);
        axis->grid()->setPen(faint);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    plot.legend->setTextColor(text);
}

void moveLegendBeside(QCustomPlot& plot) {
    auto* column = new QCPLayoutGrid;
    plot.plotLayout()->addElement(0, 1, column);
    column->addElement(0, 0, plot.legend);
    column->addElement(1, 0, new QCPLayoutElement(&plot));
    column->setRowStretchFactor(0, 0.001);
    plot.plotLayout()->setColumnStretchFactor(1, 0.001);
    plot.plotLayout()->setColumnSpacing(0);
    plot.legend->setVisible(true);
    plot.legend->setBrush(Qt::NoBrush);
    plot.legend->setBorderPen(Qt::NoPen);
    plot.legend->setIconSize(14, 14);
    plot.legend->setRowSpacing(1);
    plot.legend->setMargins({0, 14, 8, 0});
}

/// A legend entry with a whole square of colour, where a graph's own shows a thin strip.
class SwatchItem final : public QCPPlottableLegendItem {
public:
    SwatchItem(QCPLegend* legend, QCPGraph* graph) : QCPPlottableLegendItem(legend, graph) {}

protected:
    // The item's own rectangle cuts underscores off.
    QRect clipRect() const override { return mParentPlot->viewport(); }

    void draw(QCPPainter* painter) override {
        QCPPlottableLegendItem::draw(painter);
        const QRect icon(mRect.topLeft(), mParentLegend->iconSize());
        painter->fillRect(icon, mParentPlot->palette().base());
        painter->fillRect(icon, mPlottable->brush());
    }
};

/// Holds each value to the end of its bucket.
void setSteps(QCPGraph& graph, const Buckets& buckets, const Series& values) {
    QVector<QCPGraphData> points;
    for (std::size_t index = 0; index < values.size(); ++index) {
        points.append({static_cast<double>(buckets.first + index * buckets.width), values[index]});
    }
    if (!values.empty()) {
        points.append({static_cast<double>(buckets.end), values.back()});
    }
    graph.data()->set(points, true);
}

QString bandLabel(const UsageBand& band) {
    return groupLabel(band.group) + (band.withSubgroups ? UsagePlot::tr(" and subgroups") : QString());
}

double highestPoint(const Result& result) {
    double highest = 1;
    for (std::size_t cycle = 0; cycle < result.time.size(); ++cycle) {
        double used = 0;
        for (const GroupResult& group : result.groups) {
            used += group.usage[cycle];
        }
        highest = std::max({highest, used, result.poolSize[cycle]});
    }
    return highest;
}

} // namespace

UsagePlot::UsagePlot(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_plot(new QCustomPlot), m_placeholder(new QLabel) {
    auto* layout = new QStackedLayout(this);
    layout->addWidget(m_placeholder);
    layout->addWidget(m_plot);
    m_placeholder->setAlignment(Qt::AlignCenter);
    m_plot->setAccessibleName(tr("Usage of each group across cycles"));
    m_plot->setAutoAddPlottableToLegend(false);
    m_plot->setNotAntialiasedElements(QCP::aeFills | QCP::aePlottables);
    setUpAxes();
    moveLegendBeside(*m_plot);

    connect(&workspace.simulator(), &Simulator::resultChanged, this, &UsagePlot::showResult);
    connect(&workspace.selection(), &Selection::changed, this, &UsagePlot::rebuild);
    connect(m_plot, &QCustomPlot::beforeReplot, this, &UsagePlot::fillVisibleRange);
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, &UsagePlot::showWholeRun);
    connect(m_plot, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) { showValueAt(event->pos()); });
    connect(m_plot, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) {
        const UsageBand* band = bandAt(event->pos());
        m_workspace.selection().select(band ? Selection::Names{band->group} : Selection::Names{});
    });
    showResult();
}

void UsagePlot::setUpAxes() {
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->axisRect()->setRangeDrag(Qt::Horizontal);
    m_plot->axisRect()->setRangeZoom(Qt::Horizontal);
    m_plot->setLocale(QLocale(QLocale::English));
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        const auto wholeNumbers = QSharedPointer<QCPAxisTickerFixed>::create();
        wholeNumbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        wholeNumbers->setTickStepStrategy(QCPAxisTicker::tssReadability);
        axis->setTicker(wholeNumbers);
        axis->setSubTicks(false);
        axis->setTickLength(0, 4);
        axis->setNumberFormat("f");
        axis->setNumberPrecision(0);
    }
    connect(m_plot->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this](const QCPRange& range) {
        if (m_result) {
            m_plot->xAxis->setRange(range.bounded(0, static_cast<double>(m_result->time.size())));
        }
    });
}

void UsagePlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        rebuild();
    }
    QWidget::changeEvent(event);
}

void UsagePlot::showResult() {
    const Simulator& simulator = m_workspace.simulator();
    const std::size_t cyclesBefore = m_result ? m_result->time.size() : 0;
    m_result = simulator.result();
    static_cast<QStackedLayout*>(layout())->setCurrentIndex(m_result ? 1 : 0);
    if (m_result) {
        const auto interval = static_cast<double>(m_workspace.document().design()->settings.interval);
        m_plot->xAxis->setLabel(tr("Negotiation cycle (one every %1)").arg(countText(interval, "second")));
        m_plot->yAxis->setLabel(m_result->weighted ? tr("Cores in use") : tr("Slots in use"));
        m_plot->yAxis->setRange(0, highestPoint(*m_result) * 1.04);
        if (m_result->time.size() != cyclesBefore) {
            showWholeRun();
        }
    } else if (hasErrors(simulator.problems())) {
        m_placeholder->setText(tr("Mend the errors under Problems to see who gets what."));
    } else {
        m_placeholder->setText(simulator.isCurrent() ? tr("Press Run to see who gets what.") : tr("Simulating…"));
    }
    rebuild();
}

void UsagePlot::showWholeRun() {
    m_plot->xAxis->setRange(0, static_cast<double>(m_result->time.size()));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void UsagePlot::rebuild() {
    m_plot->legend->clearItems();
    m_plot->clearGraphs();
    m_bands.clear();
    if (m_result) {
        m_bands = usageBands(*m_result, m_workspace.selection().groups());
        applyPalette(*m_plot, palette());
        addGraphs();
        fillLegend();
        m_plot->replot(QCustomPlot::rpQueuedReplot);
    }
}

/// One graph a band, then the idle capacity, then the pool's size.
void UsagePlot::addGraphs() {
    QCPGraph* below = nullptr;
    const auto addLayer = [this, &below](const QString& name, const QBrush& brush, const QPen& pen) {
        QCPGraph* graph = m_plot->addGraph();
        graph->setName(fontMetrics().elidedText(name, Qt::ElideMiddle, 220));
        graph->setLineStyle(QCPGraph::lsStepLeft);
        graph->setAdaptiveSampling(false);
        graph->setBrush(brush);
        graph->setPen(pen);
        graph->setChannelFillGraph(std::exchange(below, graph));
    };
    const bool anySelected = std::ranges::any_of(m_bands, &UsageBand::selected);
    for (const UsageBand& band : m_bands) {
        QColor colour = m_workspace.document().design()->colours(band.group);
        colour.setAlpha(band.selected || !anySelected ? 255 : 110);
        addLayer(bandLabel(band), colour, Qt::NoPen);
    }
    QColor hatching = palette().color(QPalette::Text);
    hatching.setAlpha(80);
    addLayer(tr("Idle"), QBrush(hatching, Qt::BDiagPattern), Qt::NoPen);
    addLayer(tr("Pool size"), Qt::NoBrush, palette().color(QPalette::Text));
}

/// In the order of the stack. Of many bands it names the selected and the largest.
void UsagePlot::fillLegend() {
    std::vector<std::tuple<bool, double, int>> ranked;
    ranked.reserve(m_bands.size());
    for (const UsageBand& band : m_bands) {
        ranked.emplace_back(band.selected, std::reduce(band.usage.begin(), band.usage.end()), ranked.size());
    }
    std::ranges::sort(ranked, std::greater());
    ranked.resize(std::min(ranked.size(), mostLegendBands));
    std::ranges::sort(ranked, std::greater(), [](const auto& band) { return std::get<int>(band); });

    QCPLegend* legend = m_plot->legend;
    m_plot->graph()->addToLegend();
    legend->addItem(new SwatchItem(legend, m_plot->graph(m_plot->graphCount() - 2)));
    for (const auto& band : ranked) {
        legend->addItem(new SwatchItem(legend, m_plot->graph(std::get<int>(band))));
    }
    if (ranked.size() < m_bands.size()) {
        QCPGraph* others = m_plot->addGraph();
        others->setName(tr("and %1 more").arg(m_bands.size() - ranked.size()));
        others->setPen(Qt::NoPen);
        others->addToLegend();
    }
}

void UsagePlot::fillVisibleRange() {
    if (m_plot->graphCount() == 0) {
        return;
    }
    const QCPRange visible = m_plot->xAxis->range();
    const std::size_t most = std::clamp<std::size_t>(mostPointsInAll / (m_bands.size() + 1), 50, mostPointsPerBand);
    const auto buckets = Buckets::covering(visible.lower, visible.upper, m_result->time.size(), most);
    const Series pool = buckets.means(m_result->poolSize);
    Series top(pool.size());
    int graph = 0;
    for (const UsageBand& band : m_bands) {
        std::ranges::transform(top, buckets.means(band.usage), top.begin(), std::plus());
        setSteps(*m_plot->graph(graph++), buckets, top);
    }
    // Usage can pass the pool's size, where a constraint leaves slots out of it.
    std::ranges::transform(top, pool, top.begin(), std::ranges::max);
    setSteps(*m_plot->graph(graph++), buckets, top);
    setSteps(*m_plot->graph(graph), buckets, pool);
}

const UsageBand* UsagePlot::bandAt(const QPoint& position) const {
    const double cycle = m_plot->xAxis->pixelToCoord(position.x());
    if (!m_result || !m_plot->axisRect()->rect().contains(position) || cycle < 0 ||
        cycle >= static_cast<double>(m_result->time.size())) {
        return nullptr;
    }
    double height = m_plot->yAxis->pixelToCoord(position.y());
    for (const UsageBand& band : m_bands) {
        height -= band.usage[static_cast<std::size_t>(cycle)];
        if (height < 0) {
            return &band;
        }
    }
    return nullptr;
}

void UsagePlot::showValueAt(const QPoint& position) {
    const UsageBand* band = bandAt(position);
    if (!band) {
        QToolTip::hideText();
        return;
    }
    const auto cycle = static_cast<std::size_t>(m_plot->xAxis->pixelToCoord(position.x()));
    const QString text = tr("%1\n%2 in cycle %3")
                             .arg(bandLabel(*band), countText(band->usage[cycle], m_workspace.shares().unit),
                                  amountText(static_cast<double>(cycle)));
    QToolTip::showText(m_plot->mapToGlobal(position), plainToolTip(text), m_plot);
}

} // namespace quotalab
