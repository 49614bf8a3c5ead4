#include "core/simulation/runnable.h"

#include "core/base/text.h"
#include "core/scenario/limits.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/workload.h"
#include "core/simulation/ads.h"
#include "core/simulation/result.h"

#include <cmath>
#include <set>

namespace quotalab {
namespace {

Problems checkResultSize(const Scenario& scenario, const SettingsByCycle& settings) {
    std::set<std::string> groups;
    for (const auto& [cycle, inForce] : settings) {
        for (const GroupSettings& group : inForce.negotiator.groups) {
            groups.insert(group.name);
        }
    }
    std::set<std::string> submitters;
    for (const Batch& batch : scenario.jobs) {
        submitters.insert(submitterName(batch, settings.at(0)));
    }
    const std::int64_t mostCycles =
        limits::resultFigures / (seriesPerGroup * (std::ssize(groups) + 1) + 3 * std::ssize(submitters));
    if (scenario.cycles <= mostCycles) {
        return {};
    }
    return {{Severity::Error,
             "limit",
             {.file = "", .key = "cycles"},
             "The result would pass the limit of " + std::to_string(limits::resultFigures) +
                 " figures. With these groups and submitters, run at most " + std::to_string(mostCycles) + " cycles."}};
}

Problems checkArrivingJobs(const Scenario& scenario, const SettingsByCycle& settings) {
    std::int64_t longestInterval = 0;
    for (const auto& [cycle, inForce] : settings) {
        longestInterval = std::max(longestInterval, inForce.negotiator.interval);
    }
    double jobs = 0;
    for (const Batch& batch : scenario.jobs) {
        jobs += expectedArrivals(batch, scenario.startTime, static_cast<Seconds>(scenario.cycles * longestInterval));
    }
    if (jobs <= limits::arrivingJobs) {
        return {};
    }
    return {{Severity::Error,
             "limit",
             {.file = "", .key = "jobs"},
             "About " + numberText(std::round(jobs)) + " jobs would arrive one by one, and the limit is " +
                 std::to_string(limits::arrivingJobs) + ". Lower the rates, or use a backlog."}};
}

} // namespace

Outcome<SettingsByCycle> settingsToRun(const Scenario& scenario) {
    Outcome<SettingsByCycle> settings = readSettingsByCycle(scenario);
    append(settings.problems, checkScenario(scenario));
    if (!hasErrors(settings.problems)) {
        append(settings.problems, checkResultSize(scenario, *settings.value));
        append(settings.problems, checkArrivingJobs(scenario, *settings.value));
    }
    if (hasErrors(settings.problems)) {
        settings.value.reset();
    }
    return settings;
}

} // namespace quotalab
