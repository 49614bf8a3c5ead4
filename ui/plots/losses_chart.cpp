#include "ui/plots/losses_chart.h"

#include "core/analysis/cause_words.h"
#include "core/prose/prose.h"
#include "ui/common/group_colours.h"
#include "ui/plots/run_charts.h"

#include <QObject>

#include <algorithm>
#include <numeric>

namespace quotalab {
namespace {

/// Evictions come in bursts, which only a running total makes readable.
Series totalSoFar(Series series, double unit = 1) {
    std::partial_sum(series.begin(), series.end(), series.begin());
    std::ranges::transform(series, series.begin(), [unit](double total) { return total / unit; });
    return series;
}

Panel unusedPanel(const PlotSubject& subject) {
    const std::optional<Ledger>& ledger = subject.result().ledger;
    if (!ledger || ledger->unusedSeries.empty()) {
        return {.title = ledger ? QObject::tr("No capacity is unused")
                                : QObject::tr("The causes of unused capacity follow when the run ends"),
                .stretch = 0.3};
    }
    Panel panel{.title = QObject::tr("Unused %1, by cause").arg(subject.units()), .stretch = 1.3};
    for (const auto& [cause, series] : ledger->unusedSeries) {
        const CauseKind kind = kindOf(cause);
        const QString label =
            QString::fromStdString(prose::capitalised(withoutHyphens(codeOf(cause, ledger->resources))));
        panel.traces.push_back(kind == CauseKind::NoJobs
                                   ? Trace{label, series, Trace::Style::Hatched}
                                   : Trace{label, series, Trace::Style::Band,
                                           kind == CauseKind::Draining ? GroupColours::draining()
                                                                       : GroupColours::nth(panel.traces.size())});
    }
    return panel;
}

Panel lostWorkPanel(const PlotSubject& subject) {
    constexpr double secondsInAnHour = 3600;
    const Result& result = subject.result();
    Panel panel{QObject::tr("Work lost by evicted jobs so far, in %1 × hours").arg(subject.units())};
    for (const GroupSeries& series : subject.groupSeries(plottedGroups(result), mostBands)) {
        Series lost = totalSoFar(sumOf(series, result.groups, &GroupResult::lostWork), secondsInAnHour);
        if (lost.back() > 0) {
            panel.traces.insert(panel.traces.begin(), subject.traceOf(series, std::move(lost), Trace::Style::Band));
        }
    }
    if (panel.traces.empty()) {
        panel.title = QObject::tr("No work is lost to preemption, draining or an outage");
        panel.stretch = 0.3;
    }
    return panel;
}

Panel endedJobsPanel(const PlotSubject& subject) {
    const Result& result = subject.result();
    const std::vector<std::size_t> rows = submittersInView(subject);
    const auto total = [&](Series SubmitterResult::* figure) {
        Series sum(result.time.size());
        for (const std::size_t row : rows) {
            std::ranges::transform(sum, result.submitters[row].*figure, sum.begin(), std::plus());
        }
        return totalSoFar(std::move(sum));
    };
    return {
        rows.size() == result.submitters.size() ? QObject::tr("Jobs so far")
                                                : QObject::tr("Jobs so far, of the chosen groups"),
        {{QObject::tr("Finished"), total(&SubmitterResult::finished)},
         {QObject::tr("Evicted"), total(&SubmitterResult::evicted), Trace::Style::Dashed, GroupColours::draining()}},
        0.8};
}

} // namespace

Chart lossesChart(const PlotSubject& subject) {
    Chart chart = subject.overCycles();
    chart.panels = {unusedPanel(subject), lostWorkPanel(subject), endedJobsPanel(subject)};
    return chart;
}

} // namespace quotalab
