#include "ui/runs/comparison_view.h"

#include "core/prose/prose.h"
#include "ui/common/figure_table.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/plots/run_charts.h"
#include "ui/plots/run_plot.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QPushButton>
#include <QTableView>

#include <algorithm>

namespace quotalab {

ComparisonView::ComparisonView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_heading(plainLabel()), m_pin(new QPushButton(tr("Pin this run"))),
      m_apply(new QPushButton(tr("Apply this fix"))), m_close(new QPushButton),
      m_chart(new ChartView(tr("Usage before and after"))),
      m_table(new FigureTable(tr("Who gains and who loses"),
                              {{tr("Mean usage")}, {tr("Before")}, {tr("After")}, {tr("Change"), true}})) {
    auto* top = new QHBoxLayout;
    top->setContentsMargins(6, 2, 4, 2);
    top->addWidget(m_heading, 1);
    for (QPushButton* button : {m_pin, m_apply, m_close}) {
        top->addWidget(button);
    }
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(top, 0, 0, 1, 2);
    layout->addWidget(m_chart, 1, 0);
    layout->addWidget(m_table, 1, 1);
    layout->setRowStretch(1, 1);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);
    setFocusProxy(m_table);

    Comparer& comparer = workspace.comparer();
    connect(m_pin, &QPushButton::clicked, &comparer, &Comparer::pin);
    connect(m_apply, &QPushButton::clicked, &comparer, [&comparer] { comparer.apply(Fix(*comparer.previewed())); });
    connect(m_close, &QPushButton::clicked, &comparer,
            [&comparer] { comparer.previewed() ? comparer.endPreview() : comparer.unpin(); });
    connect(m_table, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.row() < std::ssize(m_comparison.groups)) {
            m_workspace.selection().select({m_comparison.groups[static_cast<std::size_t>(index.row())].group});
        }
    });
    linkCycles(*m_chart, workspace);
    linkGroups(*m_chart, workspace);
    m_refresh.follow(comparer, &Comparer::changed);
    m_refresh.follow(workspace.simulator(), &Simulator::resultChanged);
    m_refresh.follow(workspace.selection(), &Selection::changed);
    m_refresh.follow(workspace.selection(), &Selection::focusChanged);
}

void ComparisonView::refresh() {
    const Comparer& comparer = m_workspace.comparer();
    const auto& fix = comparer.previewed();
    const bool hasBoth = comparer.before() && comparer.after();
    m_pin->setVisible(!fix && !comparer.baseline());
    m_pin->setEnabled(comparer.canPin());
    m_apply->setVisible(fix.has_value());
    m_close->setVisible(fix || comparer.baseline());
    m_close->setText(fix ? tr("Close") : tr("Unpin"));
    m_comparison = hasBoth ? compare(*comparer.before().result, *comparer.after().result) : Comparison();

    QStringList heading{
        fix ? tr("Preview: %1.").arg(toQString(fix->title))
        : hasBoth
            ? tr("The pinned baseline against now, over %1.").arg(toQString(prose::duration(m_comparison.seconds)))
            : tr("Pin a run as the baseline, then edit, to see who gains and who loses.")};
    if (!comparer.after().isPartial) {
        std::ranges::transform(m_comparison.caveats, std::back_inserter(heading), toQString);
    }
    m_heading->setText(heading.join(' '));
    showTable();
    if (hasBoth) {
        showChart();
    } else {
        m_chart->setMessage(fix                   ? tr("Simulating…")
                            : comparer.baseline() ? m_workspace.simulator().absence()
                                                  : QString());
    }
}

void ComparisonView::showChart() {
    const Comparer& comparer = m_workspace.comparer();
    const PlotSubject after(m_workspace, comparer.after());
    Chart chart = after.overCycles();
    chart.cycles = std::max(chart.cycles, comparer.before().cycles());
    chart.panels = {usagePanel({m_workspace, comparer.before()}), usagePanel(after)};
    chart.panels[0].title.prepend(tr("Before: "));
    chart.panels[1].title.prepend(tr("After: "));
    chart.panels[0].leastTop = chart.panels[1].leastTop =
        std::max(chart.panels[0].extent().second, chart.panels[1].extent().second);
    m_chart->setChart(std::move(chart));
    followCursor(*m_chart, m_workspace);
}

void ComparisonView::showTable() {
    std::erase_if(m_comparison.groups, [](const GroupChange& change) {
        return change.usage.before + change.usage.after + change.idleJobs.before + change.idleJobs.after == 0;
    });
    std::vector<FigureRow> rows;
    rows.reserve(m_comparison.groups.size() + 1);
    for (const GroupChange& change : m_comparison.groups) {
        rows.push_back({groupLabel(change.group),
                        {change.usage.before, change.usage.after, change.usage.change()},
                        m_workspace.document().design()->colours(change.group)});
    }
    if (!rows.empty()) {
        // More idle cores are no gain, so their change has no colour and is left out.
        rows.push_back({tr("Idle"), {m_comparison.idle.before, m_comparison.idle.after, {}}, Qt::transparent});
    }
    m_table->setRows(std::move(rows));
}

} // namespace quotalab
