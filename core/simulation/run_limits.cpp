#include "core/simulation/run_limits.h"

#include "core/base/text.h"
#include "core/scenario/limits.h"
#include "core/scenario/workload.h"
#include "core/simulation/result.h"

#include <cmath>
#include <numeric>
#include <set>

namespace quotalab {
namespace {

Problems pastLimit(std::string key, std::string message) {
    return {{Severity::Error, "limit", {.file = "", .key = std::move(key)}, std::move(message)}};
}

/// Returns how many jobs the pool could hold at once, with every class of machines at its largest.
double mostJobsAtOnce(const Scenario& scenario) {
    std::map<std::string_view, std::int64_t> largest;
    for (const PoolEvent& event : scenario.events) {
        largest[event.machines] = std::max(largest[event.machines], event.count);
    }
    double jobs = 0;
    for (const MachineClass& machines : scenario.machines) {
        jobs += static_cast<double>(std::max(machines.count, largest[machines.name]) *
                                    (machines.slot == SlotKind::Static ? 1 : machines.cpus));
    }
    return jobs;
}

/// Returns how many jobs would start if the shortest had the pool first.
double mostJobStarts(const Scenario& scenario, std::int64_t cycles, Seconds length) {
    std::vector<std::pair<Seconds, double>> jobsByRuntime;
    for (const Batch& batch : scenario.jobs) {
        const bool isBacklog = batch.arrivals && batch.arrivals->kind == ArrivalKind::Backlog;
        jobsByRuntime.emplace_back(std::reduce(batch.runtimes.begin(), batch.runtimes.end()) /
                                       static_cast<double>(batch.runtimes.size()),
                                   static_cast<double>(batch.count * (isBacklog ? cycles : 1)) +
                                       expectedArrivals(batch, scenario.startTime, length));
    }
    std::ranges::sort(jobsByRuntime);
    double secondsLeft = mostJobsAtOnce(scenario) * length;
    double starts = 0;
    for (const auto& [runtime, jobs] : jobsByRuntime) {
        const double started = std::clamp(secondsLeft / runtime, 0.0, jobs);
        starts += started;
        secondsLeft -= started * runtime;
    }
    return starts;
}

} // namespace

Problems checkWork(const Model& model, std::int64_t cycles) {
    const Scenario& scenario = model.scenario();
    std::int64_t longestInterval = 0;
    for (const auto& [cycle, settings] : model.settings()) {
        longestInterval = std::max(longestInterval, settings.negotiator.interval);
    }
    const auto length = static_cast<Seconds>(cycles * longestInterval);
    double arrivals = 0;
    for (const Batch& batch : scenario.jobs) {
        arrivals += expectedArrivals(batch, scenario.startTime, length);
    }
    if (arrivals > limits::arrivingJobs) {
        return pastLimit("jobs", "About " + numberText(std::round(arrivals)) +
                                     " jobs would arrive one by one, and the limit is " +
                                     std::to_string(limits::arrivingJobs) + ". Lower the rates, or use a backlog.");
    }
    if (const double starts = mostJobStarts(scenario, cycles, length); starts > limits::jobStarts) {
        return pastLimit("jobs", "Up to " + numberText(std::round(starts)) + " jobs could start, and the limit is " +
                                     std::to_string(limits::jobStarts) +
                                     ". Give the shortest jobs a longer run time, or run fewer cycles.");
    }
    return {};
}

Problems checkResultSize(const Model& model, std::int64_t cycles, std::int64_t cyclesPerEntry) {
    std::set<std::string_view> groups;
    for (const auto& [cycle, settings] : model.settings()) {
        for (const GroupSettings& group : settings.negotiator.groups) {
            groups.insert(group.name);
        }
    }
    const std::int64_t mostEntries =
        limits::resultFigures /
        (seriesPerGroup * (std::ssize(groups) + 1) + seriesPerSubmitter * std::ssize(model.catalogue().submitters));
    if (cycles <= mostEntries * cyclesPerEntry) {
        return {};
    }
    return pastLimit("cycles", "The result would pass the limit of " + std::to_string(limits::resultFigures) +
                                   " figures. With these groups and submitters, run at most " +
                                   std::to_string(mostEntries * cyclesPerEntry) +
                                   " cycles, or keep means over more of them with \"simulate --mean-over\".");
}

} // namespace quotalab
