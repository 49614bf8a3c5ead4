#pragma once

#include "core/analysis/comparison.h"
#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// The least and the most that a series has in each cycle, over the seeds.
struct Envelope {
    Series least;
    Series most;
};

/// What a scenario gives with its own seed and with those that follow it.
struct Ensemble {
    std::size_t seeds = 1;
    /// These are the figures of its own seed. With more seeds they have their ranges.
    std::vector<GroupFigures> groups{};
    std::vector<Envelope> usage{}; ///< There is one for each of Result::groups.
    Envelope idle{};
    /// It is there if a baseline was given. With more seeds its figures are means, and its changes have their scatter.
    std::optional<Comparison> comparison{};

    /// Whether any figure depends on the seed.
    bool varies() const;
};

/// A scenario, and the whole result of its own seed.
struct FinishedRun {
    const Scenario& scenario;
    const Result& result;
};

/// Runs the other seeds on all cores, and the baseline's beside them. The answer does not depend on the order in which
/// they end. There is no value if a run is refused or the work is cancelled.
Outcome<Ensemble> runEnsemble(const FinishedRun& run, const std::optional<FinishedRun>& baseline, std::size_t seeds,
                              const Progress& progress = {});

/// Returns a sentence on what the ranges are, or nothing for one seed.
std::string seedsNote(const Ensemble& ensemble);

} // namespace quotalab
