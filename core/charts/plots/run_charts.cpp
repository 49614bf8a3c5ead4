#include "core/charts/plots/run_charts.h"

#include "core/analysis/cause_words.h"
#include "core/analysis/series.h"
#include "core/charts/plots/fairness_charts.h"
#include "core/charts/plots/promise_lines.h"
#include "core/config/group_edit.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace quotalab {
namespace {

using Style = Trace::Style;

/// Returns what neither runs a job nor is unclaimed.
Series unaccountedIn(const Result& result) {
    Series rest = seriesOf(result, 0, &GroupResult::usage, Extent::Subtree);
    for (std::size_t cycle = 0; cycle < rest.size(); ++cycle) {
        rest[cycle] = std::max(0.0, result.poolSize[cycle] - result.idle[cycle] - rest[cycle]);
    }
    return rest;
}

void addUnclaimed(Panel& panel, const Result& result) {
    Series unclaimed = result.idle;
    if (std::ranges::max(result.draining) > 0) {
        // It is a mean up to the next cycle, so it can be above what this cycle leaves unclaimed.
        Series draining(unclaimed.size());
        for (std::size_t cycle = 0; cycle < unclaimed.size(); ++cycle) {
            draining[cycle] = std::min(result.draining[cycle], unclaimed[cycle]);
            unclaimed[cycle] -= draining[cycle];
        }
        panel.traces.push_back({"Draining", std::move(draining), Style::Unused, harmColour});
    }
    panel.traces.push_back({"Unclaimed", std::move(unclaimed), Style::Unused, unclaimedColour});
}

/// Points at the unclaimed band where it is a harm, because jobs wait for those cores. A grey band alone looks
/// harmless.
void pointAtWaste(Panel& panel, const PlotSubject& subject) {
    constexpr double leastOfPool = 0.1;
    const Result& result = subject.result;
    if (!result.ledger || !subject.focus.empty()) {
        return;
    }
    const Ledger& ledger = *result.ledger;
    const auto hoursOf = [](const auto& loss) {
        const CauseKind kind = kindOf(loss.first);
        // Draining has a band of its own, and a delay lies between the cycles.
        return kind == CauseKind::NoJobs || kind == CauseKind::Draining || kind == CauseKind::Delay ? 0
                                                                                                    : loss.second.hours;
    };
    const auto worst = std::ranges::max_element(ledger.unused, {}, hoursOf);
    if (worst == ledger.unused.end() || hoursOf(*worst) < ruleOf(worst->first).leastOfPool * ledger.capacityHours) {
        return;
    }
    Series wasted = ledger.unusedSeries.at(worst->first);
    std::ranges::transform(wasted, result.idle, wasted.begin(),
                           [](double one, double other) { return std::min(one, other); });
    const double most = std::ranges::max(wasted);
    std::vector<std::size_t> cycles;
    for (std::size_t cycle = 0; cycle < wasted.size(); ++cycle) {
        if (wasted[cycle] >= std::max(0.9 * most, leastOfPool * result.poolSize[cycle]) && wasted[cycle] > 0) {
            cycles.push_back(cycle);
        }
    }
    if (cycles.empty()) {
        return;
    }
    const std::size_t cycle = cycles[cycles.size() / 4];
    const auto waiter = std::ranges::max_element(
        ledger.groups, {}, [&](const GroupLedger& group) { return group.unused.of(worst->first); });
    const std::string& name = result.groups[static_cast<std::size_t>(waiter - ledger.groups.begin())].name;
    panel.pointers.push_back({prose::Unit(subject.settings)(std::round(wasted[cycle])) + " unclaimed while jobs" +
                                  (waiter->unused.of(worst->first) > 0 ? " of " + prose::group(name) : "") +
                                  " wait. Cause: " + labelOf(worst->first, ledger.resources),
                              static_cast<double>(cycle) + 0.5, result.poolSize[cycle] - result.idle[cycle] / 2});
}

/// Returns what a series of another run, whose cycles may come at other times, has at the start of each cycle.
Series atCyclesOf(const Chart& chart, const Series& values, const Series& times) {
    Series resampled;
    std::size_t own = 0;
    const double end = times.size() > 1 ? 2 * times.back() - times.end()[-2] : times.back() + 1;
    for (std::size_t cycle = 0; cycle < chart.cycles && chart.times[cycle] < end; ++cycle) {
        while (own + 1 < times.size() && times[own + 1] <= chart.times[cycle]) {
            ++own;
        }
        resampled.push_back(values[own]);
    }
    return resampled;
}

} // namespace

Panel usagePanel(const PlotSubject& subject) {
    const Result& result = subject.result;
    const std::string& focus = subject.focus;
    Panel panel{(focus.empty() ? "Usage" : "Usage within " + focus) + ", in " + subject.units()};
    std::vector<GroupSeries> allSeries = subject.groupSeries(plottedGroups(result), mostBands);
    // The stack then reads from the top as the tree does.
    std::ranges::reverse(allSeries);
    for (const GroupSeries& series : allSeries) {
        Trace& band = panel.traces.emplace_back(
            subject.traceOf(series, sumOf(series, result.groups, &GroupResult::usage), Style::Band));
        band.isHarmed = !subject.isPartial && std::ranges::max(band.values) == 0;
        band.label += band.isHarmed ? " (never runs)" : "";
    }
    if (focus.empty()) {
        if (subject.scenario.stale.slotAds > 0 && result.weighted) {
            panel.traces.push_back({"Free, but looks claimed", unaccountedIn(result), Style::Unused, baselineColour});
        }
        addUnclaimed(panel, result);
        panel.traces.push_back({"Pool size", result.poolSize});
    }
    addPromiseLines(panel, subject, focus);
    return panel;
}

Panel groupPanel(const PlotSubject& subject, std::size_t group) {
    const Result& result = subject.result;
    const std::string& name = result.groups[group].name;
    const Extent extent = group == 0 ? Extent::Own : Extent::Subtree;
    const auto series = [&](GroupFigure figure) { return seriesOf(result, group, figure, extent); };
    const Series usage = series(&GroupResult::usage);
    const Series demand = series(&GroupResult::demand);
    // Under oversubscription a parent's own quota is already its subtree's.
    const bool isOwnQuota = subject.settings.negotiator.allowOversubscription;
    Panel panel{prose::name(name) + ", in " + subject.units(),
                {{"Usage", usage, Style::Band, subject.colours(name), name},
                 {.label = "Demand", .values = demand, .style = Style::Dotted, .offScale = true},
                 {"Allocation", series(&GroupResult::allocated)},
                 {.label = "Quota",
                  .values = isOwnQuota ? result.groups[group].quota : series(&GroupResult::quota),
                  .style = Style::Dashed}},
                0.8};
    panel.traces.back().lane = panel.traces.back().values == panel.traces[2].values ? 1 : 0;
    if (const auto before = subject.baseline ? findGroup(*subject.baseline, name) : std::nullopt) {
        const Series earlier = seriesOf(*subject.baseline, *before, &GroupResult::usage, extent);
        panel.traces.push_back({"Baseline usage", atCyclesOf(subject.overCycles(), earlier, subject.baseline->time),
                                Style::Line, baselineColour});
    }
    addPromiseLines(panel, subject, name);
    // The scale is the group's own, however large the pool is, and has room for a demand that is not far above.
    constexpr double headroom = 1.4;
    panel.leastTop = std::max(1.0, std::min(std::ranges::max(demand), headroom * panel.extent().second));
    if (const auto shortage = usage == result.groups[group].usage ? shortageOf(subject, group) : std::nullopt) {
        panel.pointers.push_back(
            {shortage->sentence, static_cast<double>(shortage->worstCycle) + 0.5, usage[shortage->worstCycle]});
    }
    return panel;
}

Chart timelineChart(const PlotSubject& subject) {
    Chart chart = subject.overCycles();
    const auto group =
        subject.selected.size() == 1 ? findGroup(subject.result, subject.selected.front()) : std::nullopt;
    chart.panels = {usagePanel(subject), group ? groupPanel(subject, *group) : shortagePanel(subject)};
    if (chart.panels.back().traces.empty()) {
        chart.panels.pop_back();
    }
    pointAtWaste(chart.panels.front(), subject);
    return chart;
}

Chart stripChart(const PlotSubject& subject) {
    Chart chart = subject.overCycles();
    chart.panels = {usagePanel(subject)};
    chart.isCompact = true;
    return chart;
}

Chart beforeAndAfterChart(const PlotSubject& before, const PlotSubject& after) {
    const Chart earlier = before.overCycles();
    Chart chart = after.overCycles();
    const double interval = chart.times.back() - chart.times.end()[-2];
    // A much longer baseline would squeeze the new run into a sliver.
    for (const std::size_t most = 4 * chart.cycles; chart.times.back() < earlier.times.back() && chart.cycles < most;
         ++chart.cycles) {
        chart.times.push_back(chart.times.back() + interval);
    }
    chart.panels = {usagePanel(before), usagePanel(after)};
    Panel& first = chart.panels.front();
    Panel& second = chart.panels.back();
    for (Trace& trace : first.traces) {
        trace.values = atCyclesOf(chart, trace.values, before.result.time);
    }
    for (const Mark& mark : earlier.marks) {
        first.marks.push_back(
            {mark.kind, chart.placeAt(earlier.timeAt(mark.from)), chart.placeAt(earlier.timeAt(mark.to)), mark.label});
    }
    second.marks = std::exchange(chart.marks, {});
    first.leastTop = second.leastTop = std::max(first.extent().second, second.extent().second);
    first.title = "Before: " + first.title;
    second.title = "After: " + second.title;
    chart.notice = chart.notice.empty() ? earlier.notice : chart.notice;
    return chart;
}

std::vector<std::size_t> submittersInView(const PlotSubject& subject) {
    const Result& result = subject.result;
    const auto within = subject.selected.empty() ? std::vector{subject.focus} : subject.selected;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < result.submitters.size(); ++row) {
        const std::string& group = result.groups[result.submitters[row].group].name;
        if (std::ranges::any_of(within,
                                [&](const std::string& top) { return top.empty() || isInSubtree(group, top); })) {
            rows.push_back(row);
        }
    }
    return rows;
}

Chart prioritiesChart(const PlotSubject& subject) {
    constexpr std::size_t mostSubmitters = 7;
    const auto& submitters = subject.result.submitters;
    std::vector<std::pair<double, std::size_t>> ranked;
    for (const std::size_t row : submittersInView(subject)) {
        ranked.emplace_back(-std::ranges::max(submitters[row].priority), row);
    }
    const std::string which =
        ranked.size() > mostSubmitters
            ? ", for the " + std::to_string(mostSubmitters) + " heaviest of " + std::to_string(ranked.size()) + " users"
            : "";
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), mostSubmitters));
    std::ranges::sort(ranked, {}, &std::pair<double, std::size_t>::second);
    std::set<std::size_t> groups;
    for (const auto& [peak, row] : ranked) {
        groups.insert(submitters[row].group);
    }

    Chart chart = subject.overCycles();
    chart.panels = {{"Real priority (lower is better)" + which}, {"Usage, in " + subject.units()}};
    for (const auto& [peak, row] : ranked) {
        const SubmitterResult& submitter = submitters[row];
        // Users of one group could not be told apart in its colour.
        const Colour colour = groups.size() == ranked.size()
                                  ? subject.colours(subject.result.groups[submitter.group].name)
                                  : nthColour(chart.panels[0].traces.size());
        const std::string label = submitter.name.substr(0, submitter.name.find('@'));
        chart.panels[0].traces.push_back({label, submitter.priority, Style::Line, colour});
        chart.panels[1].traces.push_back({label, submitter.usage, Style::Line, colour});
    }
    std::ranges::for_each(chart.panels, separateEqualLines);
    return chart;
}

Chart waitingChart(const PlotSubject& subject) {
    const Result& result = subject.result;
    const auto allSeries = subject.groupSeries(plottedGroups(result), mostLines);
    const auto idleJobs = [&](const GroupSeries& series) {
        return sumOf(series, result.groups, &GroupResult::idleJobs);
    };
    constexpr double secondsInAnHour = 3600;
    const bool inHours = std::ranges::any_of(result.groups, [&](const GroupResult& group) {
        return subject.isInFocus(group.name) && std::ranges::max(group.waitingTime) > 4 * secondsInAnHour;
    });
    const auto timeWaited = [&](const GroupSeries& series) {
        const Series jobs = idleJobs(series);
        Series waited(jobs.size());
        for (const std::size_t member : series.members) {
            const GroupResult& group = result.groups[member];
            for (std::size_t cycle = 0; cycle < jobs.size(); ++cycle) {
                waited[cycle] += group.waitingTime[cycle] * group.idleJobs[cycle] / std::max(1.0, jobs[cycle]) /
                                 (inHours ? secondsInAnHour : 60);
            }
        }
        return waited;
    };
    Chart chart = subject.overCycles();
    chart.panels = {subject.panelOfLines("Idle jobs", allSeries, idleJobs),
                    subject.panelOfLines(std::string("How long they have waited, on average, in ") +
                                             (inHours ? "hours" : "minutes"),
                                         allSeries, timeWaited)};
    addStartLines(chart.panels.back(), subject, inHours ? secondsInAnHour : 60);
    return chart;
}

Chart accountantChart(const PlotSubject& subject) {
    const AccountantResult& tallies = subject.result.accountant;
    Chart chart = subject.overCycles();
    chart.panels = {{"Syncs to disk", {{"Syncs", tallies.syncs, Style::Band, nthColour(0)}}},
                    {"Match records written", {{"Written", tallies.matchRecordsWritten, Style::Band, nthColour(2)}}}};
    // One sync a cycle must look like the little that it is.
    chart.panels[0].leastTop =
        subject.baseline ? std::max(10.0, std::ranges::max(subject.baseline->accountant.syncs)) : 10;
    return chart;
}

} // namespace quotalab
