#include "core/charts/plots/losses_chart.h"

#include "core/analysis/cause_words.h"
#include "core/charts/plots/run_charts.h"
#include "core/prose/prose.h"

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

Panel endedJobsPanel(const PlotSubject& subject) {
    const Result& result = subject.result;
    const std::vector<std::size_t> rows = submittersInView(subject);
    const auto total = [&](Series SubmitterResult::* figure) {
        Series sum(result.time.size());
        for (const std::size_t row : rows) {
            std::ranges::transform(sum, result.submitters[row].*figure, sum.begin(), std::plus());
        }
        return totalSoFar(std::move(sum));
    };
    return {rows.size() == result.submitters.size() ? "Jobs so far" : "Jobs so far, of the chosen groups",
            {{"Finished", total(&SubmitterResult::finished)},
             {"Evicted", total(&SubmitterResult::evicted), Trace::Style::Dashed, harmColour}},
            0.8};
}

} // namespace

Panel unusedPanel(const PlotSubject& subject) {
    const std::optional<Ledger>& ledger = subject.result.ledger;
    if (!ledger || ledger->unusedSeries.empty()) {
        return {ledger ? "No capacity is unused" : "The causes of unused capacity follow when the run ends"};
    }
    Panel panel{.title = "Unused " + subject.units() + ", by cause", .stretch = 1.3};
    for (const auto& [cause, series] : ledger->unusedSeries) {
        panel.traces.push_back({prose::capitalised(withoutHyphens(codeOf(cause, ledger->resources))), series,
                                kindOf(cause) == CauseKind::NoJobs ? Trace::Style::Unused : Trace::Style::Band,
                                colourOfCause(*ledger, cause)});
    }
    std::ranges::stable_partition(panel.traces, [](const Trace& band) { return band.style == Trace::Style::Band; });
    return panel;
}

Panel lostWorkPanel(const PlotSubject& subject) {
    constexpr double secondsInAnHour = 3600;
    const Result& result = subject.result;
    Panel panel{"Work lost by evicted jobs so far, in " + subject.unitHours()};
    for (const GroupSeries& series : subject.groupSeries(plottedGroups(result), mostBands)) {
        Series lost = totalSoFar(sumOf(series, result.groups, &GroupResult::lostWork), secondsInAnHour);
        if (lost.back() > 0) {
            panel.traces.insert(panel.traces.begin(), subject.traceOf(series, std::move(lost), Trace::Style::Band));
        }
    }
    if (panel.traces.empty()) {
        panel.title = "No work is lost to preemption, draining or an outage";
    }
    return panel;
}

Chart lossesChart(const PlotSubject& subject) {
    Chart chart = subject.overCycles();
    chart.panels = {unusedPanel(subject), lostWorkPanel(subject), endedJobsPanel(subject)};
    return chart;
}

} // namespace quotalab
