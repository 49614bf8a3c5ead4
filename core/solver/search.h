#pragma once

#include "core/solver/sketch.h"

namespace quotalab {

/// A sketch that has been through all of the search's trials.
struct Attempt {
    Sketch sketch;
    ConfigEdits edits;
    std::vector<TrialReadings> readings{};
};

/// A best-first search over sketches. Each step tries every move on the few trials in which the sketch does worst, and
/// only the most promising moves on all. What it has tried serves later goals too.
class SketchSearch {
public:
    /// Both must outlive it. `afterStep` is called whenever there are new attempts.
    SketchSearch(Prover& prover, const Drafter& drafter, std::vector<Trial> trials, std::function<void()> afterStep);

    const std::vector<Trial>& trials() const { return m_trials; }
    void addTrial(const Trial& trial);

    /// Returns the attempt that is nearest to the goal. It gives up after so many steps in a row that gain little.
    Attempt run(const Goal& goal, int patience);
    /// Of those that are equally near, it returns the one with the fewest lines and then the least waste.
    const Attempt& bestFor(const Goal& goal) const;
    bool hasAttempts() const { return !m_attempts.empty(); }

private:
    static bool isAllowed(const Attempt& attempt, const Goal& goal);
    /// Returns whether it was new.
    bool add(const Sketch& sketch);
    std::optional<std::size_t> nextToExpand(const Goal& goal, const std::set<std::size_t>& expanded,
                                            const std::vector<std::size_t>& stuckOn) const;
    void expand(const Attempt& from, const Goal& goal);
    std::vector<std::size_t> worstTrialsOf(const Attempt& attempt, const Goal& goal) const;

    Prover& m_prover;
    const Drafter& m_drafter;
    std::vector<Trial> m_trials;
    std::function<void()> m_afterStep;
    std::vector<Attempt> m_attempts;
    std::set<std::string> m_keys;
};

Waste wasteIn(std::span<const TrialReadings> readings, const Prover& prover);
bool preempts(const ConfigEdits& edits);
bool drains(const ConfigEdits& edits);

} // namespace quotalab
