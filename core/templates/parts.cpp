#include "core/templates/parts.h"

#include "core/base/comma_separated.h"
#include "core/base/text.h"
#include "core/quota/quotas.h"
#include "core/scenario/plain.h"

#include <cmath>

namespace quotalab::templates {

Scenario emptyDesign(std::string title, MachineClass machines) {
    Scenario scenario = blankScenario();
    scenario.title = std::move(title);
    scenario.machines = {std::move(machines)};
    scenario.jobs.clear();
    scenario.cycles = 720;
    return scenario;
}

MachineClass staticSlots(std::int64_t cores) {
    return {.name = "node", .count = cores, .madeUp = true};
}

MachineClass partitionableMachines(std::int64_t count, std::int64_t coresEach) {
    constexpr std::int64_t memoryPerCore = 4096;
    return {.name = "node",
            .count = count,
            .cpus = coresEach,
            .memory = coresEach * memoryPerCore,
            .slot = SlotKind::Partitionable,
            .madeUp = true};
}

Batch backlogOf(const std::string& group, std::int64_t count, Seconds meanRuntime) {
    return {.user = "user",
            .group = group,
            .count = count,
            .runtimes = {meanRuntime},
            .attributes = {{"RequestDisk", "1024"}},
            .arrivals = Arrivals{ArrivalKind::Backlog},
            .runtimeDistribution = RuntimeDistribution::Uniform,
            .madeUp = true};
}

void addLines(Scenario& scenario, std::initializer_list<std::string> lines) {
    for (const std::string& line : lines) {
        scenario.config.text += line + '\n';
    }
}

void addGroupNames(Scenario& scenario, const std::vector<std::string>& groups) {
    addLines(scenario, {"GROUP_NAMES = " + commaSeparated(groups)});
}

double addFraction(Scenario& scenario, const std::string& group, double fraction) {
    // Rounding down keeps the siblings' sum at 1 or below, so that HTCondor rescales nothing.
    constexpr double steps = 1e6;
    const double written = wholePart(fraction * steps) / steps;
    addLines(scenario, {"GROUP_QUOTA_DYNAMIC_" + group + " = " + numberText(written)});
    return written;
}

void addShares(Scenario& scenario, const NamedShares& shares, const std::string& resource) {
    for (const auto& [group, share] : shares) {
        addFraction(scenario, group, share);
        scenario.promises.push_back({.group = group, .amount = share, .resource = resource});
    }
}

void addPreemption(Scenario& scenario, const std::string& borrowers) {
    const std::string requirements =
        "SubmitterGroupResourcesInUse < SubmitterGroupQuota && RemoteGroupResourcesInUse > RemoteGroupQuota";
    addLines(scenario, {"", "# A group below its quota evicts the newest jobs of one that is above its own.",
                        "PREEMPTION_REQUIREMENTS = " + requirements,
                        "# Only a user with a better priority may evict, so borrowers get a poor one.",
                        "GROUP_PRIO_FACTOR_" + borrowers + " = 1000000"});
}

double coresWhenDown(std::int64_t cores) {
    return std::floor(static_cast<double>(cores) * SituationChoices().poolDown);
}

void promiseTheRest(Scenario& scenario, const std::string& group, std::int64_t reserved) {
    const double percent = wholePart(100 * (1 - static_cast<double>(reserved) / coresWhenDown(coresOf(scenario))));
    if (percent > 0) {
        scenario.promises.push_back({.group = group, .amount = percent / 100});
    }
}

} // namespace quotalab::templates
