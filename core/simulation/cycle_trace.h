#pragma once

#include "core/base/progress.h"
#include "core/negotiator/trace.h"
#include "core/scenario/scenario.h"
#include "core/simulation/ledger/ledger.h"

namespace quotalab {

class Checkpoints;

/// A slot as the negotiator found it.
struct TracedSlot {
    PoolPosition position;      ///< Its machine class is an index in Scenario::machines.
    bool partitionable = false; ///< Then its cores and weight are what is left of the machine.
    bool visible = true;        ///< It passes NEGOTIATOR_SLOT_CONSTRAINT.
    std::int64_t cpus = 0;
    double weight = 0;
    GroupId holder{};     ///< Not valid if it is unclaimed.
    bool running = false; ///< False too for a claim that is advertised after its last job.
    bool draining = false;
};

struct TracedMatch {
    std::size_t slot = 0;               ///< Index in CycleTrace::slotsBefore.
    std::size_t batch = 0;              ///< Index in Scenario::jobs.
    GroupId group;                      ///< The job's. In the autoregroup turn it is not the turn's.
    double cost = 0;                    ///< What the accountant charged.
    bool awaitsRetirement = false;      ///< The slot's job has yet to retire.
    std::vector<std::size_t> victims{}; ///< These dynamic slots were preempted for it, by index as above.
};

/// Jobs that the cycle left idle.
struct WaitingBatch {
    std::size_t batch = 0;
    std::int64_t jobs = 0;
    /// This is what holds them back. NoSurplus stands for the group's limit, and RunningJobs for a full pool.
    Cause holdup{};
};

struct TracedGroup {
    double runningBefore = 0; ///< Its usage as the cycle began, without claims that have no job.
    double usage = 0;         ///< As in GroupResult.
    double fromOtherNegotiators =
        0; ///< This part of it is on slots that only they see, or that they have just matched.
    std::vector<WaitingBatch> waiting{};
    GroupEntry entry{}; ///< This is what the ledger has of it for the cycle.
};

/// All that the engine decided in one cycle, for every group.
struct CycleTrace {
    std::size_t cycle = 0;
    Settings settings; ///< Those in force in this cycle.
    GroupTree tree{{}};
    bool groupsHaveChanged = false; ///< An earlier config of the run had other groups.
    AllocationRules rules;
    double poolSize = 0;
    NegotiationTrace negotiation;
    Split unused;                       ///< This is what the ledger has for the cycle.
    std::vector<std::string> resources; ///< As in Ledger.
    Table<GroupId, TracedGroup> groups;
    std::vector<TracedSlot> slotsBefore; ///< In pool order.
    std::vector<TracedMatch> matches;    ///< In the order made. Each TurnTrace has a stretch of them.
    std::vector<TracedSlot> slotsAfter;  ///< Once the matches have started and leftovers have been filled.
};

/// Runs up to this cycle, which counts from 0 and may lie beyond the scenario's own, from the nearest checkpoint or
/// from the start. It gives no trace if the scenario has errors, the run is refused or the work is cancelled.
Outcome<CycleTrace> traceCycle(const Checkpoints& checkpoints, std::size_t cycle, const Progress& progress = {});
Outcome<CycleTrace> traceCycle(const Scenario& scenario, std::size_t cycle, const Progress& progress = {});

} // namespace quotalab
