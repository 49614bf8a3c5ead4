#include "ui/runs/comparison_view.h"

#include "core/prose/prose.h"
#include "ui/common/figure_table.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/plots/run_plot.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QPushButton>
#include <QTableView>

#include <algorithm>
#include <cmath>

namespace quotalab {

ComparisonView::ComparisonView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_heading(plainLabel()), m_pin(new QPushButton(tr("Pin this run"))),
      m_apply(new QPushButton(tr("Apply this fix"))), m_close(new QPushButton),
      m_chart(new ChartView(tr("Usage before and after"))),
      m_table(
          new FigureTable(tr("Who gains and who loses"),
                          {{tr("Mean usage")}, {tr("Before")}, {tr("After")}, {tr("Change"), true}, {tr("%"), true}})) {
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
    layout->setColumnStretch(0, 3);
    layout->setColumnStretch(1, 2);
    setFocusProxy(m_chart);

    Comparer& comparer = workspace.comparer();
    connect(m_pin, &QPushButton::clicked, &comparer, &Comparer::pin);
    connect(m_apply, &QPushButton::clicked, &comparer, [&comparer] { comparer.apply(Fix(*comparer.previewed())); });
    connect(m_close, &QPushButton::clicked, &comparer,
            [&comparer] { comparer.previewed() ? comparer.endPreview() : comparer.unpin(); });
    connect(m_table, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.row() < std::ssize(m_gains)) {
            m_workspace.selection().select({m_gains[static_cast<std::size_t>(index.row())].group});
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
    const RunSnapshot& before = comparer.before();
    const RunSnapshot& after = comparer.after();
    const std::optional<Result> renamed =
        hasBoth ? withNewNames(*before.scenario, *before.result, *after.scenario, *after.result) : std::nullopt;
    const Result* earlier = renamed ? &*renamed : before.result.get();
    const Comparison comparison = hasBoth ? compare(*earlier, *after.result) : Comparison();

    QStringList heading{
        fix       ? tr("Preview: %1.").arg(toQString(fix->title))
        : hasBoth ? tr("The pinned baseline against now, over %1.").arg(toQString(prose::duration(comparison.seconds)))
                  : tr("Pin a run as the baseline, then edit, to see who gains and who loses.")};
    if (!comparer.after().isPartial) {
        std::ranges::transform(comparison.caveats, std::back_inserter(heading), toQString);
    }
    m_heading->setText(heading.join(' '));
    showTable(comparison);
    m_table->setVisible(hasBoth);
    if (hasBoth) {
        showChart(*earlier);
    } else {
        m_chart->setMessage(fix                   ? tr("Simulating…")
                            : comparer.baseline() ? m_workspace.simulator().absence()
                                                  : tr("Nothing is pinned."));
    }
}

void ComparisonView::showChart(const Result& before) {
    const Comparer& comparer = m_workspace.comparer();
    RunSnapshot earlier = comparer.before();
    // It only borrows the result, for the length of this call.
    earlier.result = {earlier.result, &before};
    m_chart->setChart(beforeAndAfterChart(subjectOf(m_workspace, earlier), subjectOf(m_workspace, comparer.after())));
    followCursor(*m_chart, m_workspace);
}

void ComparisonView::showTable(const Comparison& comparison) {
    m_gains = gainsOf(comparison);
    std::vector<FigureRow> rows;
    rows.reserve(m_gains.size() + 1);
    for (const Gain& gain : m_gains) {
        const std::optional<double> part = gain.relativeChange();
        rows.push_back({QString(2 * static_cast<qsizetype>(gain.depth), ' ') + toQString(gain.label()),
                        {gain.usage.before, gain.usage.after, gain.usage.change(),
                         part ? std::optional(std::round(*part * 1000) / 10) : std::nullopt},
                        m_workspace.document().design()->colours(gain.group)});
    }
    if (!rows.empty()) {
        // More unclaimed cores are no gain, so their change has no colour and is left out.
        rows.push_back(
            {tr("Unclaimed"), {comparison.idle.before, comparison.idle.after, {}, {}}, toQColor(unclaimedColour)});
    }
    m_table->setRows(std::move(rows));
}

} // namespace quotalab
