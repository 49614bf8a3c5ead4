#include "core/fixes/recipes.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace quotalab {

double partitionableMachinesOf(const Scenario& scenario) {
    double machines = 0;
    for (const MachineClass& each : scenario.machines) {
        machines += each.slot == SlotKind::Static ? 0 : static_cast<double>(each.count);
    }
    return machines;
}

double mostJobsOn(const Scenario& scenario) {
    double cores = 0;
    for (const MachineClass& machines : scenario.machines) {
        cores += static_cast<double>(machines.count * (machines.slot == SlotKind::Static ? 1 : machines.cpus));
    }
    return cores;
}

std::string timeToFinish(const Scenario& scenario) {
    constexpr double oneDay = 86400;
    constexpr double scatter = 3;
    double longest = 1;
    for (const Batch& batch : scenario.jobs) {
        const bool isFixed = batch.runtimeDistribution == RuntimeDistribution::Fixed;
        longest = std::max(longest, std::ranges::max(batch.runtimes) * (isFixed ? 1 : scatter));
    }
    return numberText(std::min(std::floor(longest / oneDay) + 1, 30.0) * oneDay);
}

double roundRobinRateFor(double poolSize) {
    return std::max(1.0, std::floor(poolSize / 1000));
}

std::vector<KnobValue> reclaimingKnobs(const Settings& settings, const std::string& further) {
    std::vector<KnobValue> knobs{{"PREEMPTION_REQUIREMENTS", "(RemoteGroupResourcesInUse > RemoteGroupQuota) && "
                                                             "(SubmitterGroupResourcesInUse < SubmitterGroupQuota)" +
                                                                 (further.empty() ? "" : " && " + further)}};
    if (!settings.negotiator.considerPreemption) {
        knobs.push_back({"NEGOTIATOR_CONSIDER_PREEMPTION", "true"});
    }
    return knobs;
}

std::vector<KnobValue> drainingKnobs(const Scenario& scenario, const Settings& settings, std::int64_t cpus,
                                     double atOnce) {
    std::vector<KnobValue> knobs{{"DEFRAG_DRAINING_MACHINES_PER_HOUR", numberText(6 * std::ceil(atOnce / 3))},
                                 {"DEFRAG_MAX_CONCURRENT_DRAINING", numberText(atOnce)},
                                 {"DEFRAG_WHOLE_MACHINE_EXPR", "Cpus >= " + std::to_string(cpus)},
                                 {"DEFRAG_RANK", "NumDynamicSlots"}};
    if (settings.startd.maxJobRetirementTime.constant == 0) {
        knobs.push_back({"MAXJOBRETIREMENTTIME", timeToFinish(scenario)});
    }
    return knobs;
}

std::vector<KnobValue> scheddLimitKnobs(const Settings& settings, double jobs) {
    std::vector<KnobValue> knobs{{"MAX_JOBS_RUNNING", numberText(jobs)}};
    for (const auto& [name, schedd] : settings.namedSchedds) {
        if (schedd.maxJobsRunning != settings.schedd.maxJobsRunning) {
            knobs.push_back({name + ".MAX_JOBS_RUNNING", numberText(jobs)});
        }
    }
    if (static_cast<double>(settings.schedd.maxJobsRunning) >= jobs) {
        knobs.erase(knobs.begin());
    }
    return knobs;
}

std::vector<KnobValue> quotaKnobs(const QuotaSetting& quota, QuotaKind was) {
    std::vector<KnobValue> knobs;
    if (was != quota.kind) {
        knobs.push_back({quotaKnobName(quota.group, was), ""});
    }
    knobs.push_back({quotaKnobName(quota.group, quota.kind), numberText(quota.quota)});
    return knobs;
}

} // namespace quotalab
