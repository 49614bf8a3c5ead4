// This is the part of plain.h that says what was made up, and where that fails the site's own rules.

#include "core/base/text.h"
#include "core/prose/prose.h"
#include "core/scenario/key_check.h"
#include "core/scenario/plain.h"
#include "core/scenario/plain_ads.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

/// Each of these ends a sentence about the made-up pool or load.
struct Misfit {
    std::string code;
    std::string key;
    std::string clause;
};

std::optional<Misfit> constraintMisfit(const Scenario& scenario, const Settings& settings) {
    if (scenario.machines.empty() || !std::ranges::all_of(scenario.machines, &MachineClass::madeUp)) {
        return {};
    }
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        NegotiatorSettings negotiator = settings.negotiatorAt(index);
        const auto leavesNone = [&] {
            return std::ranges::none_of(scenario.machines, [&](const MachineClass& machines) {
                return passesConstraints(machines, negotiator);
            });
        };
        if (!leavesNone()) {
            continue;
        }
        negotiator.poolSizeConstraint.reset();
        const std::string whose = settings.negotiatorCount() > 1 ? negotiator.localName + "'s " : "";
        return Misfit{"made-up-pool-unused", "machines",
                      whose + (leavesNone() ? "NEGOTIATOR_SLOT_CONSTRAINT leaves no slot of it"
                                            : "NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT counts no slot of it")};
    }
    return {};
}

/// Looks at the made-up batches, or at the others.
std::optional<Misfit> matchMisfit(const Scenario& scenario, const Settings& settings, bool ofMadeUp) {
    // This bounds the time for many groups on a pool of many kinds. The batches past it go unchecked.
    std::int64_t pairsLeft = 20'000;
    std::set<std::string> owners;
    std::string key;
    std::size_t lastMatched = 0;
    for (std::size_t index = 0; index < scenario.jobs.size() && pairsLeft > 0; ++index) {
        const Batch& batch = scenario.jobs[index];
        bool isSettled = batch.madeUp != ofMadeUp;
        for (std::size_t step = 0; step < scenario.machines.size() && !isSettled; ++step, --pairsLeft) {
            const std::size_t machines = (lastMatched + step) % scenario.machines.size();
            isSettled = couldMatch(batch, scenario.machines[machines], settings);
            lastMatched = isSettled ? machines : lastMatched;
        }
        if (!isSettled) {
            owners.insert(batch.group.empty() ? batch.user : batch.group);
            key = key.empty() ? KeyCheck::entryKey("jobs", index) : key;
        }
    }
    if (owners.empty()) {
        return {};
    }
    const std::string whose = prose::listed({owners.begin(), owners.end()});
    return ofMadeUp ? Misfit{"made-up-load-unmatched", key,
                             "no negotiator can match its jobs for " + whose + " to a free slot"}
                    : Misfit{"made-up-pool-unused", key,
                             "no negotiator can match some jobs of " + whose + " to a slot of it"};
}

std::optional<Misfit> poolMisfit(const Scenario& scenario, const Settings& settings) {
    if (auto misfit = constraintMisfit(scenario, settings)) {
        return misfit;
    }
    const bool isMadeUp = !scenario.machines.empty() && std::ranges::all_of(scenario.machines, &MachineClass::madeUp);
    return isMadeUp ? matchMisfit(scenario, settings, false) : std::nullopt;
}

std::optional<Misfit> loadMisfit(const Scenario& scenario, const Settings& settings) {
    if (scenario.machines.empty() || constraintMisfit(scenario, settings)) {
        return {};
    }
    if (auto misfit = matchMisfit(scenario, settings, true)) {
        return misfit;
    }
    const auto batch = std::ranges::find_if(scenario.jobs, &Batch::madeUp);
    if (batch == scenario.jobs.end() || !settings.setsMaxJobsRunning) {
        return {};
    }
    const std::int64_t most = settings.scheddNamed(batch->schedd).maxJobsRunning;
    if (most >= coresOf(scenario) / batch->cpus) {
        return {};
    }
    return Misfit{"made-up-load-capped", "jobs",
                  "it comes from one schedd, whose MAX_JOBS_RUNNING of " + std::to_string(most) +
                      " is too few to fill the pool"};
}

std::string sentenceOf(const std::string& statement, const std::optional<Misfit>& misfit) {
    return statement + (misfit ? ", and " + misfit->clause : "") + ".";
}

} // namespace

Problems checkMadeUp(const Scenario& scenario, const Settings& settings) {
    Problems problems;
    if (const auto misfit = poolMisfit(scenario, settings)) {
        problems.push_back({Severity::Warning,
                            misfit->code,
                            {.file = "", .key = misfit->key},
                            sentenceOf("The pool is made up", misfit) +
                                " Import \"condor_status -long\", or give the machines what they lack."});
    }
    if (const auto misfit = loadMisfit(scenario, settings)) {
        problems.push_back({Severity::Warning,
                            misfit->code,
                            {.file = "", .key = misfit->key},
                            sentenceOf("The load is made up", misfit) +
                                " Import \"condor_q -global -allusers -long\", or edit the jobs."});
    }
    return problems;
}

std::vector<std::string> assumptionsOf(const Scenario& scenario) {
    const auto pools = std::ranges::count_if(scenario.machines, &MachineClass::madeUp);
    const auto loads = std::ranges::count_if(scenario.jobs, &Batch::madeUp);
    const auto runtimes = std::ranges::count_if(scenario.jobs, &Batch::runtimeAssumed);
    const Settings settings = pools + loads > 0 ? readSettings(scenario.config).settings : Settings();
    const auto ofBatches = [&](std::ptrdiff_t some) {
        return std::to_string(some) + " of " + counted(std::ssize(scenario.jobs), "batch", "batches");
    };
    std::vector<std::string> sentences;
    if (pools > 0) {
        sentences.push_back(
            sentenceOf(pools == std::ssize(scenario.machines) ? "The pool is made up" : "Part of the pool is made up",
                       poolMisfit(scenario, settings)));
    }
    if (loads > 0) {
        sentences.push_back(
            sentenceOf("The load is made up" + (loads == std::ssize(scenario.jobs) ? "" : " for " + ofBatches(loads)),
                       loadMisfit(scenario, settings)));
    }
    if (runtimes > 0) {
        sentences.push_back("Run times are assumed" +
                            (runtimes == std::ssize(scenario.jobs) ? "" : " for " + ofBatches(runtimes)) + ".");
    }
    return sentences;
}

} // namespace quotalab
