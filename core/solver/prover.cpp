#include "core/solver/prover.h"

#include "core/base/meter.h"
#include "core/base/parallel.h"
#include "core/fixes/config_fix.h"
#include "core/scenario/config_changes.h"
#include "core/scenario/situations.h"

#include <atomic>
#include <deque>
#include <set>

namespace quotalab {

struct Prover::Candidate {
    Scenario scenario;
    Settings settings;
    Known* known = nullptr;
};

struct Prover::Job {
    const Candidate* candidate = nullptr;
    Trial trial;
    Outcome<TrialReadings> outcome{};
};

std::vector<KnobValue> knobsIn(const ConfigEdits& edits) {
    std::vector<KnobValue> knobs;
    for (const KnobSet& set : edits) {
        knobs.insert(knobs.end(), set.begin(), set.end());
    }
    return knobs;
}

std::string keyOf(const ConfigEdits& edits) {
    std::set<std::string> lines;
    for (const KnobValue& knob : knobsIn(edits)) {
        lines.insert(knob.name + "=" + knob.value + "\n");
    }
    std::string key;
    for (const std::string& line : lines) {
        key += line;
    }
    return key;
}

Prover::Prover(const Scenario& scenario, Progress progress)
    : m_scenario(scenario), m_progress(std::move(progress)), m_situations(situationsOf(scenario)),
      m_promises(scenario.promises) {
    m_promises.push_back({.kind = PromiseKind::Utilization, .amount = 1});
    m_promises.push_back({.kind = PromiseKind::LostWork, .amount = 1});
}

Config Prover::configOf(const ConfigEdits& edits) const {
    return withFix(m_scenario.config, knobsIn(edits));
}

Prover::Candidate Prover::prepare(const ConfigEdits& edits) {
    Candidate candidate{m_scenario, {}, &m_known[keyOf(edits)]};
    candidate.scenario.config = configOf(edits);
    candidate.settings = readSettings(candidate.scenario.config).settings;
    followTiming(candidate.scenario, candidate.settings);
    return candidate;
}

void Prover::runJobs(std::vector<Job>& jobs, const std::function<bool(std::size_t)>& isWanted,
                     const std::function<void(std::size_t, const TrialReadings&)>& afterRun) {
    const auto runOne = [&](std::size_t index, const std::stop_token& stop) {
        Job& job = jobs[index];
        if (isWanted && !isWanted(index)) {
            return;
        }
        job.outcome = runTrial(job.candidate->scenario, job.candidate->settings, m_situations[job.trial.situation],
                               job.trial.seed, m_promises, stop);
        if (!job.outcome.problems.empty()) {
            job.outcome.value.emplace(m_promises.size(), Reading{.status = PromiseStatus::Broken, .margin = -1});
        }
        if (afterRun && job.outcome.value) {
            afterRun(index, *job.outcome.value);
        }
    };
    if (!runOnAllCores(jobs.size(), runOne, m_progress)) {
        throw Stopped();
    }
    for (Job& job : jobs) {
        if (job.outcome.value) {
            job.candidate->known->emplace(job.trial, std::move(*job.outcome.value));
        }
        if (m_refusal.empty()) {
            m_refusal = std::move(job.outcome.problems);
        }
    }
}

std::vector<std::vector<TrialReadings>> Prover::runEach(std::span<const ConfigEdits> candidates,
                                                        std::span<const Trial> trials) {
    std::deque<Candidate> prepared;
    std::vector<Job> jobs;
    for (const ConfigEdits& edits : candidates) {
        const Known& known = m_known[keyOf(edits)];
        for (const Trial& trial : trials) {
            if (known.contains(trial)) {
                continue;
            }
            if (prepared.empty() || prepared.back().known != &known) {
                prepared.push_back(prepare(edits));
            }
            jobs.push_back({&prepared.back(), trial});
        }
    }
    runJobs(jobs);
    std::vector<std::vector<TrialReadings>> readings;
    std::vector all(trials.begin(), trials.end());
    for (const ConfigEdits& edits : candidates) {
        readings.push_back(recall(edits, all));
    }
    return readings;
}

std::optional<std::size_t> Prover::firstMiss(const ConfigEdits& edits, std::span<const Trial> trials,
                                             const Goal& goal) {
    const Candidate candidate = prepare(edits);
    const auto misses = [&](const Trial& trial) {
        const auto known = candidate.known->find(trial);
        return known != candidate.known->end() && !goal.isMetIn(known->second);
    };
    std::vector<Job> jobs;
    for (const Trial& trial : std::span(trials.begin(), std::ranges::find_if(trials, misses))) {
        if (!candidate.known->contains(trial)) {
            jobs.push_back({&candidate, trial});
        }
    }
    // Whichever miss is stored, all the jobs before it are run, and so the first miss is among those that are.
    std::atomic<std::size_t> someMiss = jobs.size();
    runJobs(
        jobs, [&](std::size_t job) { return job < someMiss; },
        [&](std::size_t job, const TrialReadings& readings) {
            if (!goal.isMetIn(readings)) {
                someMiss = job;
            }
        });
    const auto miss = std::ranges::find_if(trials, misses);
    return miss == trials.end() ? std::nullopt : std::optional(static_cast<std::size_t>(miss - trials.begin()));
}

std::vector<TrialReadings> Prover::recall(const ConfigEdits& edits, std::vector<Trial>& trials) const {
    const auto known = m_known.find(keyOf(edits));
    std::erase_if(trials, [&](const Trial& trial) { return known == m_known.end() || !known->second.contains(trial); });
    std::vector<TrialReadings> readings;
    readings.reserve(trials.size());
    for (const Trial& trial : trials) {
        readings.push_back(known->second.at(trial));
    }
    return readings;
}

} // namespace quotalab
