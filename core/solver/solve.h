#pragma once

#include "core/config/edit.h"
#include "core/promises/verify.h"

#include <chrono>

namespace quotalab {

/// One knob that a solution sets, or unsets if its value is empty.
struct ChangedKnob {
    KnobValue knob;
    /// These promises break without it, the worst first. They are indexes in Scenario::promises.
    std::vector<std::size_t> neededBy{};

    /// Returns it as a line of config.
    std::string line() const;
};

/// What a config wastes, as means over the situations.
struct Waste {
    double idle = 0;     ///< This fraction of the cores runs no job while a group without a cap has jobs waiting.
    double lostWork = 0; ///< This fraction of the work is lost to evictions.
};

/// A config, and what it does.
struct Solution {
    std::string title{}; ///< It says in a few words what kind of config this is, such as "With preemption".
    std::vector<ChangedKnob> changes{};
    Config config{}; ///< It is the scenario's, with those changes.
    Waste waste{};
    /// This is what verify() gives for it. A search that was stopped has only the seeds that it had tried.
    Matrix matrix{};
};

/// These promises could not be kept together.
struct Conflict {
    std::vector<std::size_t> promises{};
    bool isProven = false; ///< The amounts do not add up. Otherwise no config that was tried keeps them.
    std::string reason{};  ///< It is a sentence.
};

struct Answer {
    /// The first is the best. Any other keeps all promises too, at a different cost. There is at least one.
    std::vector<Solution> solutions{};
    /// It has promises only if the best solution breaks one, and the search was not stopped before it knew which.
    Conflict conflict{};
    /// If the best solution breaks promises, these are all of them again, with amounts that it does keep. One that has
    /// no amount to give way has no value.
    std::vector<std::optional<Promise>> nearest{};
    std::size_t freshSeeds = 0; ///< The best solution was checked on so many seeds that the search had not used.
    std::size_t configsTried = 0;
    bool wasStopped = false;
    bool isMarginal = false; ///< It keeps the promises on the scenario's own seeds, but broke one on a fresh seed.

    bool isKept() const { return solutions.front().matrix.isKept(); }
};

/// This is how far a search has come.
struct SolveStatus {
    std::string stage; ///< It is a few words, such as "Checking on fresh seeds".
    std::size_t configsTried = 0;
    // These are of the best config so far.
    std::size_t promisesKept = 0;
    std::vector<std::string> lines{};
};

struct SolveOptions {
    std::vector<std::string>
        keep{}; ///< These knobs stay as they are. One that ends in "*" stands for all that begin so.
    bool mayPreempt = true;
    bool mayDrain = true;
    /// The search stops after so long, as if it had been cancelled.
    std::optional<std::chrono::seconds> timeLimit{};
    /// Both are called on the caller's thread. Cancelling keeps the best config so far.
    Progress progress{};
    std::function<void(const SolveStatus&)> afterStep{};
};

/// Searches on all cores for the least change to the config that keeps every promise in every situation. There is no
/// value where verify() would refuse the scenario, or if the search is stopped before today's config has been tried.
Outcome<Answer> solve(const Scenario& scenario, const SolveOptions& options = {});

} // namespace quotalab
