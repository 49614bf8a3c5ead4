#pragma once

#include "core/config/edit.h"
#include "core/promises/trials.h"
#include "core/solver/goal.h"

#include <map>

namespace quotalab {

/// These knobs stand or fall together, such as the two that change a quota's kind.
using KnobSet = std::vector<KnobValue>;
/// A candidate is today's config with these changes.
using ConfigEdits = std::vector<KnobSet>;

/// Runs candidate configs through trials on all cores, and never the same one twice. Its answers do not depend on the
/// number of cores. If the work is cancelled, it throws Stopped.
class Prover {
public:
    /// The scenario must outlive it, and must have passed settingsToVerify().
    Prover(const Scenario& scenario, Progress progress);

    const std::vector<Situation>& situations() const { return m_situations; }
    /// These are the scenario's, and then two that only measure waste.
    const std::vector<Promise>& promises() const { return m_promises; }
    std::size_t utilizationProbe() const { return m_promises.size() - 2; }
    std::size_t lostWorkProbe() const { return m_promises.size() - 1; }

    /// Returns each candidate's readings in each trial. A run that is refused breaks every promise.
    std::vector<std::vector<TrialReadings>> runEach(std::span<const ConfigEdits> candidates,
                                                    std::span<const Trial> trials);
    std::vector<TrialReadings> run(const ConfigEdits& edits, std::span<const Trial> trials) {
        return runEach({&edits, 1}, trials).front();
    }
    /// Returns the index of the first trial that misses the goal, and runs few of those after it.
    std::optional<std::size_t> firstMiss(const ConfigEdits& edits, std::span<const Trial> trials, const Goal& goal);

    /// Returns the readings of those trials that have been run, and takes the others out of `trials`.
    std::vector<TrialReadings> recall(const ConfigEdits& edits, std::vector<Trial>& trials) const;

    Config configOf(const ConfigEdits& edits) const;
    std::size_t configsTried() const { return m_known.size(); }
    /// Returns the errors of the first run that was refused.
    const Problems& refusal() const { return m_refusal; }

private:
    using Known = std::map<Trial, TrialReadings>;
    struct Candidate;
    struct Job;

    Candidate prepare(const ConfigEdits& edits);
    /// `isWanted` is asked of each job before it is run, and `afterRun` sees its readings, both on any thread.
    void runJobs(std::vector<Job>& jobs, const std::function<bool(std::size_t)>& isWanted = {},
                 const std::function<void(std::size_t, const TrialReadings&)>& afterRun = {});

    const Scenario& m_scenario;
    Progress m_progress;
    std::vector<Situation> m_situations;
    std::vector<Promise> m_promises;
    std::map<std::string, Known> m_known; ///< They are by keyOf() the candidate.
    Problems m_refusal;
};

/// Candidates that set the same knobs have the same key.
std::string keyOf(const ConfigEdits& edits);
std::vector<KnobValue> knobsIn(const ConfigEdits& edits);

} // namespace quotalab
