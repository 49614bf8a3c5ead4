#pragma once

#include "core/backtest/stretch.h"
#include "core/base/progress.h"
#include "core/simulation/series.h"

namespace quotalab {

/// A backtest whose error is at most this share of the pool is a good one.
inline constexpr double backtestTolerance = 0.03;

/// What some jobs did in a stretch, in the real pool or in the simulation.
struct Course {
    Series cores{}; ///< It has the mean cores that they held in each cycle.
    double starts = 0;
    double evictions = 0;
    // These are of the jobs that started, and there are none if no job did.
    std::optional<Seconds> medianWait{};
    std::optional<Seconds> longWait{}; ///< Nine in ten waited no longer.

    double meanCores() const;
};

/// A group with its subgroups, or in a pool without groups one submitter. The whole pool's row has no name.
struct BacktestRow {
    std::string name;
    Course real{};
    Course simulated{};
    /// The two are so far apart in the mean of each hour, on average, as a share of the pool. Means over the whole
    /// stretch would agree wherever the jobs only ran at other times.
    double error = 0;
};

struct BacktestNote {
    std::string code; ///< It is stable, for scripts.
    std::string message;
};

struct Backtest {
    Scenario replay{}; ///< This is what was simulated.
    StartTime start;
    Seconds interval = 0; ///< Each entry of a series covers so long.
    double poolCores = 0;
    std::size_t seeds = 1; ///< The simulated figures are means over so many runs.
    bool isBySubmitter = false;
    std::vector<BacktestRow> rows{}; ///< There is at least one, and only those that had jobs.
    BacktestRow total{};
    /// This share of the pool is in other groups' hands, which many small errors can add up to.
    double misplaced = 0;
    std::vector<BacktestNote> reasons{}; ///< They may explain a large error, the likeliest first.
    std::vector<BacktestNote> caveats{}; ///< They say what even a small error does not show.

    Seconds length() const { return interval * static_cast<double>(total.real.cores.size()); }
    /// Returns the row with the largest error, which may be the total.
    const BacktestRow& worst() const;
    bool isGood() const { return worst().error <= backtestTolerance; }
};

/// Replays a stretch of the history, and sets the outcome beside what really happened. It gives no value if there is no
/// history, or none to replay, or if it is cancelled. Problems have no file, unless they are of a config file.
Outcome<Backtest> backtest(const SharedHistory& history, const StretchRequest& request = {},
                           const Progress& progress = {});

} // namespace quotalab
