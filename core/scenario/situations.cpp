#include "core/scenario/situations.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/prose/prose.h"
#include "core/scenario/limits.h"
#include "core/scenario/plain.h"
#include "core/scenario/pool_edits.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

bool isInAnyOf(const std::vector<std::string>& groups, std::string_view name) {
    return std::ranges::any_of(groups, [&](const std::string& group) { return isInSubtree(name, group); });
}

/// Returns how long a situation must last to test every promise.
Seconds leastLengthFor(const std::vector<Promise>& promises) {
    constexpr Seconds hour = 3600;
    Seconds length = 0;
    for (const Promise& promise : promises) {
        const bool waits = promise.isFloor() || promise.kind == PromiseKind::LeftoversOnly;
        length = std::max(length, waits                                      ? 3 * promise.within.value_or(usualWithin)
                                  : promise.kind == PromiseKind::StartWithin ? 3 * promise.amount
                                  : promise.isCap()                          ? hour
                                                                             : 0);
    }
    return length;
}

bool asksFor(const Batch& batch, const std::string& resource) {
    return resource.empty() || std::ranges::any_of(batch.attributes, [&](const auto& attribute) {
               return equalIgnoringCase(attribute.first, "Request" + resource) && attribute.second != "0";
           });
}

/// Gives a backlog to each promised group that has no jobs, or to its subgroups if it has any.
void addMissingJobs(Scenario& scenario, const Settings& settings, const std::vector<std::string>& keepingTheirLoad) {
    for (const Promise& promise : scenario.promises) {
        const auto serves = [&](const Batch& batch) {
            return isInSubtree(batch.group, promise.group) && asksFor(batch, promise.resource);
        };
        if (!promise.isOfGroup() || std::ranges::any_of(scenario.jobs, serves)) {
            continue;
        }
        Scenario jobless;
        jobless.machines = scenario.machines;
        for (Batch& batch : plainLoad(settings, jobless)) {
            if (isInSubtree(batch.group, promise.group) && !isInAnyOf(keepingTheirLoad, batch.group)) {
                if (!promise.resource.empty()) {
                    batch.attributes["Request" + promise.resource] = "1";
                }
                scenario.jobs.push_back(std::move(batch));
            }
        }
    }
}

void makeBusy(Scenario& scenario, const Settings& settings) {
    std::vector<std::string> keepingTheirLoad;
    for (const Promise& promise : scenario.promises) {
        if (promise.kind == PromiseKind::StartWithin) {
            keepingTheirLoad.push_back(promise.group);
        }
    }
    addMissingJobs(scenario, settings, keepingTheirLoad);
    double cores = poolTotalOf(scenario, "", 0);
    for (const PoolEvent& event : scenario.events) {
        cores = std::max(cores, poolTotalOf(scenario, "", event.at));
    }
    const std::int64_t mostEach = limits::jobCount / 2 / std::max<std::int64_t>(std::ssize(scenario.jobs), 1);
    for (Batch& batch : scenario.jobs) {
        if (!isInAnyOf(keepingTheirLoad, batch.group)) {
            // Some of its jobs must still wait when it has filled the pool.
            const std::int64_t enough = static_cast<std::int64_t>(cores) / batch.cpus + 1;
            batch.count = std::max(batch.count, std::min(enough, mostEach));
            batch.arrivals = Arrivals{ArrivalKind::Backlog};
            batch.submitAt = 0;
            batch.removeAt.reset();
        }
    }
}

bool mentionsRandom(std::string_view text) {
    return lowerCase(text).find("random") != std::string::npos;
}

bool mentionsRandom(const AttributeTexts& attributes) {
    return std::ranges::any_of(attributes, [](const auto& attribute) { return mentionsRandom(attribute.second); });
}

} // namespace

std::vector<Situation> allSituationsOf(const Scenario& scenario) {
    const SituationChoices& choices = scenario.situations;
    std::vector<Situation> all{{.name = std::string(asIsName), .isBusy = false},
                               {.name = "all-busy"},
                               {.name = "pool-down", .pool = choices.poolDown},
                               {.name = "pool-up", .pool = choices.poolUp}};
    std::vector<std::string> owed;
    for (const Promise& promise : scenario.promises) {
        const auto isSame = [&](const std::string& group) { return equalIgnoringCase(group, promise.group); };
        if (promise.isFloor() && std::ranges::none_of(owed, isSame)) {
            owed.push_back(promise.group);
        }
    }
    for (const std::string& group : owed) {
        all.push_back({.name = std::string(idlePrefix) + group, .idle = {group}});
    }
    for (const std::string& group : owed) {
        all.push_back({.name = std::string(returnPrefix) + group, .returning = {group}});
    }
    all.insert(all.end(), choices.own.begin(), choices.own.end());
    return all;
}

bool isSwitchedOff(const Situation& situation, const SituationChoices& choices) {
    return std::ranges::any_of(choices.off, [&](const std::string& name) {
        return equalIgnoringCase(situation.name, name) || startsWithIgnoringCase(situation.name, name + ":");
    });
}

std::vector<Situation> situationsOf(const Scenario& scenario) {
    std::vector<Situation> situations = allSituationsOf(scenario);
    std::erase_if(situations, [&](const Situation& each) { return isSwitchedOff(each, scenario.situations); });
    return situations;
}

std::string describe(const Situation& situation) {
    std::string text = situation.isBusy ? "Every batch is an endless backlog" : "The jobs are the scenario's own";
    if (situation.pool != 1) {
        text += ", on " + prose::percent(situation.pool) + " of the machines";
    }
    if (!situation.idle.empty()) {
        text += ", but there are none of " + prose::groups(situation.idle);
    }
    if (!situation.returning.empty()) {
        text += ", but those of " + prose::groups(situation.returning) + " come a third of the way through";
    }
    return text + ".";
}

Scenario scenarioIn(const Situation& situation, Scenario scenario, const Settings& settings) {
    const auto interval = static_cast<Seconds>(settings.negotiator.interval);
    scenario.title += (scenario.title.empty() ? "" : ": ") + situation.name;
    scenario.cycles =
        std::max(scenario.cycles, static_cast<std::int64_t>(std::ceil(leastLengthFor(scenario.promises) / interval)));
    // Filling the empty pool counts as waiting, like any other.
    scenario.warmUp = 0;
    if (situation.pool != 1) {
        scalePool(scenario, situation.pool);
    }
    if (situation.isBusy) {
        makeBusy(scenario, settings);
    }
    const Seconds third = std::floor(static_cast<double>(scenario.cycles) / 3) * interval;
    for (std::size_t index = scenario.jobs.size(); index-- > 0;) {
        const Batch& batch = scenario.jobs[index];
        const bool returns = isInAnyOf(situation.returning, batch.group);
        if (isInAnyOf(situation.idle, batch.group) || (returns && batch.removeAt.value_or(third + 1) <= third)) {
            removeBatch(scenario, index);
        } else if (returns) {
            Batch later = batch;
            later.submitAt = std::max(later.submitAt, third);
            later.waited = 0;
            setBatch(scenario, index, std::move(later));
        }
    }
    return scenario;
}

bool hasChance(const Scenario& scenario) {
    const auto isRandom = [](const Batch& batch) {
        return batch.runtimeDistribution != RuntimeDistribution::Fixed ||
               (batch.arrivals && batch.arrivals->kind == ArrivalKind::Random) || mentionsRandom(batch.requirements) ||
               mentionsRandom(batch.rank) || mentionsRandom(batch.attributes);
    };
    const auto hasRandomAd = [](const MachineClass& machines) {
        return mentionsRandom(machines.start) || mentionsRandom(machines.rank) || mentionsRandom(machines.attributes);
    };
    const auto changesToRandom = [](const ConfigChange& change) {
        return std::ranges::any_of(change.lines, [](const std::string& line) { return mentionsRandom(line); });
    };
    const auto changesDraining = [](const ConfigChange& change) {
        return std::ranges::any_of(change.lines, [](const std::string& line) {
            return upperCase(line).find("DEFRAG_DRAINING_MACHINES_PER_HOUR") != std::string::npos;
        });
    };
    const auto hasRandomKnob = [](const ConfigFile& file) { return mentionsRandom(file.text); };
    const Config& config = scenario.config;
    // condor_defrag draws among the machines that rank alike.
    const bool drains =
        readSettings(config).settings.defrag.isOn() || std::ranges::any_of(scenario.configChanges, changesDraining);
    return drains || std::ranges::any_of(scenario.jobs, isRandom) ||
           std::ranges::any_of(scenario.machines, hasRandomAd) ||
           std::ranges::any_of(scenario.configChanges, changesToRandom) || mentionsRandom(config.text) ||
           std::ranges::any_of(config.earlierFiles, hasRandomKnob) ||
           std::ranges::any_of(config.includedFiles, hasRandomKnob);
}

double poolTotalOf(const Scenario& scenario, const std::string& resource, Seconds time) {
    double total = 0;
    for (const MachineClass& machines : scenario.machines) {
        std::int64_t each = resource.empty() ? machines.cpus : 0;
        for (const auto& [name, amount] : machines.resources) {
            each += equalIgnoringCase(name, resource) ? amount : 0;
        }
        total += static_cast<double>(machineCountAt(scenario, machines, time)) * static_cast<double>(each);
    }
    return total;
}

} // namespace quotalab
