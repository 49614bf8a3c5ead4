#pragma once

#include "core/classad/ad.h"
#include "core/scenario/scenario.h"
#include "core/simulation/simulate.h"

#include <span>

namespace quotalab {

/// What one promise is judged by. Each series has an entry for each cycle, and amounts are of the promise's resource.
struct PromiseSeries {
    Series held{}; ///< The group's subtree, or the whole pool, ran jobs on so much on average up to the next cycle.
    Series pool{};
    /// Whether the cycle left jobs waiting that the promise is about. They are the group's own for a floor or a cap,
    /// and otherwise those of the groups that it is to yield to, or that are to fill the pool.
    std::vector<bool> jobsWait{};
    bool groupWaited = false; ///< Its own group had jobs waiting at some time.
};

/// A run, with all that is needed to judge some promises by it.
struct WatchedRun {
    Result result;
    Series lengths{};                    ///< These are the seconds from each cycle to the next.
    std::vector<PromiseSeries> series{}; ///< There is one for each promise.
    classad::Ad figures{};               ///< If a promise is a condition, these are runFiguresOf() the last cycle.
};

/// Runs the scenario as simulate() does, and watches it for these promises in place of its own.
Outcome<WatchedRun> watchRun(const Scenario& scenario, std::span<const Promise> promises, RunOptions options);

} // namespace quotalab
