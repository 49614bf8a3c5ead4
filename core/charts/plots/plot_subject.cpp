#include "core/charts/plots/plot_subject.h"

#include "core/analysis/weighed_resource.h"
#include "core/config/group_edit.h"
#include "core/prose/prose.h"
#include "core/scenario/experiments.h"

#include <algorithm>
#include <map>
#include <utility>

namespace quotalab {
namespace {

using TimedLabels = std::vector<std::pair<Seconds, std::string>>;

void addPoolEvents(TimedLabels& labels, const Scenario& scenario) {
    std::map<std::string, std::int64_t> counts;
    for (const MachineClass& machines : scenario.machines) {
        counts[machines.name] = machines.count;
    }
    std::vector<PoolEvent> events = scenario.events;
    std::ranges::stable_sort(events, {}, &PoolEvent::at);
    for (const PoolEvent& event : events) {
        const std::int64_t change = event.count - std::exchange(counts[event.machines], event.count);
        const bool isOne = std::abs(change) == 1;
        if (change != 0) {
            labels.emplace_back(event.at, prose::figure(static_cast<double>(std::abs(change))) +
                                              (counts.size() > 1 ? " " + event.machines : "") +
                                              (isOne ? " machine " : " machines ") + (change > 0 ? "join" : "leave") +
                                              (isOne ? "s" : ""));
        }
    }
}

/// A few late submissions are the story of a run, and many would be clutter.
void addSubmissions(TimedLabels& labels, const Scenario& scenario) {
    constexpr std::ptrdiff_t mostMarked = 4;
    const auto isLate = [](const Batch& batch) { return batch.submitAt > 0; };
    if (std::ranges::count_if(scenario.jobs, isLate) > mostMarked) {
        return;
    }
    for (const Batch& batch : scenario.jobs) {
        if (isLate(batch)) {
            labels.emplace_back(batch.submitAt, (batch.group.empty() ? batch.user : batch.group) + " submits");
        }
    }
}

std::vector<Mark> eventsOf(const Scenario& scenario, const Series& time) {
    TimedLabels labels;
    for (const ConfigChange& change : scenario.configChanges) {
        if (change.cycle < std::ssize(time)) {
            labels.emplace_back(time[static_cast<std::size_t>(change.cycle)], "config change");
        }
    }
    for (const Seconds crash : scenario.negotiatorCrashes) {
        labels.emplace_back(crash, "negotiator restarts");
    }
    addPoolEvents(labels, scenario);
    addSubmissions(labels, scenario);
    constexpr std::size_t mostEvents = 60;
    std::vector<Mark> marks;
    for (auto& [at, label] : labels) {
        if (at <= time.back() && marks.size() < mostEvents) {
            const auto cycle = static_cast<double>(std::ranges::lower_bound(time, at) - time.begin());
            marks.push_back({Mark::Kind::Event, cycle, cycle, std::move(label)});
        }
    }
    return marks;
}

/// The run's own times heed real timing, and config changes that alter the interval.
std::string cycleAxisLabel(const Series& time) {
    const double interval = time.size() > 1 ? time[1] - time[0] : 0;
    const auto uneven =
        std::ranges::adjacent_find(time, [&](double one, double next) { return next - one != interval; });
    return interval > 0 && uneven == time.end() ? "Cycle (one every " + prose::duration(interval) + ")" : "Cycle";
}

} // namespace

std::string PlotSubject::units() const {
    const prose::Unit unit(settings);
    const auto resource =
        unit.kind() == prose::Unit::Kind::SlotWeight ? weighedResource(scenario, settings) : std::nullopt;
    return resource && !resource->empty() ? *resource : unit.plural();
}

std::string PlotSubject::unitHours() const {
    const prose::Unit unit(settings);
    return (unit.kind() == prose::Unit::Kind::SlotWeight ? "weight" : unit.singular()) + "-hours";
}

bool PlotSubject::isInFocus(const std::string& group) const {
    return focus.empty() || isInSubtree(group, focus);
}

bool PlotSubject::isSelected(const std::string& group) const {
    return std::ranges::find(selected, group) != selected.end();
}

Chart PlotSubject::overCycles() const {
    const Series& time = result.time;
    Chart chart{.xLabel = cycleAxisLabel(time),
                .cycles = std::max(time.size(), isPartial ? static_cast<std::size_t>(scenario.cycles) : 0),
                .marks = eventsOf(scenario, time),
                .notice = experimentNotice(result.rules),
                .times = time,
                .clockStart = scenario.startTime.sinceEpoch + scenario.startTime.utcOffset};
    // The cycles that are yet to run are taken to come at the mean pace so far.
    const double interval = time.size() > 1 ? (time.back() - time.front()) / static_cast<double>(time.size() - 1)
                                            : static_cast<double>(settings.negotiator.interval);
    while (chart.times.size() <= chart.cycles) {
        chart.times.push_back(chart.times.back() + interval);
    }
    if (evidence && evidence->plot != EvidencePlot::PoolSize && evidence->cycles.size() < chart.cycles) {
        chart.marks.push_back({Mark::Kind::Evidence, static_cast<double>(evidence->cycles.first),
                               static_cast<double>(evidence->cycles.last + 1)});
    }
    return chart;
}

std::vector<GroupSeries> PlotSubject::groupSeries(const std::vector<PlottedGroup>& groups, std::size_t most) const {
    return groupSeriesOf(groups, focus, selected, most);
}

Trace PlotSubject::traceOf(const GroupSeries& series, Series values, Trace::Style style) const {
    return {series.label(), std::move(values), style, colours(series.group), series.group, series.isFaded};
}

Panel PlotSubject::panelOfLines(std::string title, const std::vector<GroupSeries>& allSeries,
                                const std::function<Series(const GroupSeries&)>& values) const {
    Panel panel{std::move(title)};
    for (const GroupSeries& series : allSeries) {
        panel.traces.push_back(traceOf(series, values(series), Trace::Style::Line));
    }
    separateEqualLines(panel);
    return panel;
}

} // namespace quotalab
