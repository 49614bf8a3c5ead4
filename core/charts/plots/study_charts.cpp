#include "core/charts/plots/study_charts.h"

#include "core/analysis/series.h"
#include "core/charts/plots/losses_chart.h"
#include "core/charts/plots/run_charts.h"
#include "core/charts/plots/sweep_chart.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <numeric>

namespace quotalab {

Chart evidenceChart(const Finding& finding, const Sweep& swept, PlotSubject subject) {
    subject.evidence = finding.evidence;
    if (finding.evidence.plot == EvidencePlot::PoolSize) {
        // The selection chooses whose harm is shown, and those who gain by it must not fade.
        subject.selected = {finding.group};
        Chart chart = sweepChart(swept, subject);
        for (Trace& trace : chart.panels.front().traces) {
            trace.faded = false;
        }
        return chart;
    }
    const Result& result = subject.result;
    const std::optional<std::size_t> group = findGroup(result, finding.group);
    const auto submitter = std::ranges::find(result.submitters, finding.submitter, &SubmitterResult::name);
    Chart chart = subject.overCycles();
    if (group && submitter != result.submitters.end()) {
        chart.panels = {groupPanel(subject, *group)};
        chart.panels.front().traces.push_back(
            {"Usage of " + submitter->name, submitter->usage, Trace::Style::Line, harmColour});
    } else if (group && finding.of == Harm::Shortfall) {
        chart.panels = {groupPanel(subject, *group)};
    } else {
        chart.panels = {finding.of == Harm::Unused     ? unusedPanel(subject)
                        : finding.of == Harm::LostWork ? lostWorkPanel(subject)
                                                       : usagePanel(subject)};
    }
    chart.panels.front().stretch = 0.9;
    // The finding's own message has the figures of a partial shortfall, by the ledger's measure.
    std::erase_if(chart.panels.front().pointers,
                  [&](const Pointer&) { return std::ranges::max(result.groups[*group].usage) > 0; });
    return chart;
}

Chart seedsChart(const Ensemble& ensemble, const PlotSubject& subject) {
    constexpr std::size_t mostRibbons = 7;
    const Result& result = subject.result;
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t row = 0; row < ensemble.usage.size(); ++row) {
        const Series& most = ensemble.usage[row].most;
        if (const double sum = std::reduce(most.begin(), most.end()); sum > 0) {
            ranked.emplace_back(sum, row);
        }
    }
    Panel panel{"Usage in " + subject.units() + ", with its range over " + std::to_string(ensemble.seeds) + " seeds" +
                (ranked.size() > mostRibbons ? ", for the largest groups" : "")};
    const auto add = [&](Trace line, const Envelope& range) {
        line.least = range.least;
        line.most = range.most;
        panel.traces.push_back(std::move(line));
    };
    std::ranges::sort(ranked, std::greater());
    ranked.resize(std::min(ranked.size(), mostRibbons));
    for (const auto& [sum, row] : ranked) {
        const GroupResult& group = result.groups[row];
        add({prose::name(group.name), group.usage, Trace::Style::Line, subject.colours(group.name), group.name},
            ensemble.usage[row]);
    }
    add({"Unclaimed", result.idle, Trace::Style::Line, unclaimedColour}, ensemble.idle);
    Chart chart = subject.overCycles();
    chart.panels = {std::move(panel)};
    return chart;
}

} // namespace quotalab
