#pragma once

#include "core/simulation/ledger/cause.h"
#include "core/simulation/state.h"

namespace quotalab {

using JobKindId = Id<struct JobKindTag>;

/// Jobs that no slot can tell apart and that ask for the same, and what an empty pool could do for them.
struct JobKind {
    struct Fit {
        double fraction = 0; ///< So much of the class's machines would take them.
        double usage = 0;    ///< They would hold this of one machine, if they had it to themselves.
        double size = 0;     ///< The machine counts for this in the pool.
        Cause limitedBy{};   ///< It is valid if a resource runs out before the cores do.
    };

    Table<MachineClassId, Fit> fits;
    std::int64_t cpus = 1;
    bool fitsAnything = false;
    bool fitsPartitionable = false;
};

/// What the machines that are in the pool now could do for one kind of job.
struct JobKindReach {
    double usage = 0;
    double size = 0;
    Cause limitedBy = causeOf(CauseKind::NoJobMayRun); ///< This keeps the usage below the pool's size.
};

/// Sorts a policy's batches into kinds. It never changes.
struct JobKinds {
    JobKinds(const Scenario& scenario, const Policy& policy, Meter& meter);

    JobKindReach reachOf(JobKindId kind, const Startds& startds) const;
    bool shareMachines(JobKindId one, JobKindId other) const;

    Table<BatchId, JobKindId> ofBatch;
    Table<JobKindId, JobKind> all;
};

/// Returns the first resource besides cores of which there is less than the request asks for, if there is one.
Cause lackingIn(const Resources& there, const Resources& request);

} // namespace quotalab
