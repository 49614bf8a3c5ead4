#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Asks when some jobs will start, as seen from one cycle. A batch's jobs are taken to start in their order.
struct ForecastRequest {
    std::vector<std::size_t> batches; ///< They are indexes in Scenario::jobs.
    /// This is one job's place in the only batch, from 0. Without it, all the jobs that the cycle leaves idle are
    /// meant.
    std::optional<std::int64_t> place{};
    std::int64_t cycle = 0;
    std::int64_t cycles = 1; ///< No run goes further than this, which must be beyond `cycle`.
    std::size_t seeds = 1;
};

/// Each time is the seconds from the cycle asked about to the first by which a job has its slot, and is negative if it
/// has started before. It is missing if the job does not start within the run.
struct StartTimes {
    std::vector<std::optional<Seconds>> bySeed; ///< The scenario's own seed is first.

    std::size_t started() const;
    /// Returns the time of the seed at this fraction of the way from the earliest to the latest.
    std::optional<Seconds> quantile(double fraction) const;
};

struct StartForecast {
    StartTimes first; ///< This is the first of the jobs to start.
    StartTimes last;
    Seconds horizon = 0; ///< A run in which some job does not start looks so far ahead of the cycle.
    /// Whether the other seeds also varied run times that an import could only guess.
    bool variesRuntimes = false;
};

/// Runs the seeds on all cores, each until the jobs have started. There is no value if the scenario has errors, a run
/// is refused or the work is cancelled.
Outcome<StartForecast> forecastStarts(const Scenario& scenario, const ForecastRequest& request,
                                      const Progress& progress = {});

} // namespace quotalab
