#pragma once

#include "core/scenario/scenario.h"

namespace quotalab {

/// What really became of one job, or of several like ones that never ran. Times are seconds since 1970.
struct PastJobs {
    std::size_t batch = 0; ///< It is an index in History::jobs.
    std::int64_t count = 1;
    std::optional<std::int64_t> disk{};
    std::int64_t queuedAt = 0;
    std::optional<std::int64_t> startedAt{}; ///< This is the start of its last run, unless it waits again.
    std::optional<std::int64_t> endedAt{};   ///< There is none while it is in the queue.
    /// The runs from which it was evicted lasted so long in all, and count as one from its first start.
    std::int64_t lostSeconds = 0;
    std::int64_t firstStartedAt = 0;
    std::int64_t claimAge = 0; ///< Its claim was so old when the last run started.
    /// Machines count from 1, through all classes. It is 0 for one that has left the pool, and none if no ad tells.
    std::optional<std::int64_t> machine{};
    std::optional<std::int64_t> cpus{};   ///< Its slot had so many, where that is not what it asked for.
    std::optional<std::int64_t> memory{}; ///< Likewise, but for the usual rounding.
    bool wasHeld = false;
    UnknownKeys unknown{};

    bool operator==(const PastJobs&) const = default;
};

/// By default, a dynamic slot has its job's memory rounded up to so many MiB.
inline constexpr std::int64_t memoryQuantum = 128;

/// A site as it was imported, with the jobs that it had run. No edit changes it, so a backtest is always of the past.
struct History {
    Config config;
    std::vector<MachineClass> machines;
    std::vector<Batch> jobs; ///< These only say what the jobs were like, and have no count.
    /// Each submitter's are in queue order.
    std::vector<PastJobs> fates;
    std::vector<SubmitterStart> submitters; ///< The accountant had these at `takenAt`.
    Timing timing;
    StartTime takenAt;
    /// No job that ended from this time on is missing, as far as the files tell.
    std::int64_t completeSince = 0;
    bool hasQueue = false;
    std::int64_t unheardCores = 0; ///< Schedds that gave no history held so many at `takenAt`.
    UnknownKeys unknown;

    bool operator==(const History&) const = default;
};

} // namespace quotalab
