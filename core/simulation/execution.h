#pragma once

#include "core/negotiator/cycle.h"
#include "core/scenario/scenario.h"
#include "core/simulation/calendar.h"

#include <span>

namespace quotalab {

/// What a submitter has running.
struct Running {
    std::int64_t jobs = 0;
    double weight = 0; ///< By the slots' SlotWeight.
};

/// The startds' and schedds' part: jobs start on claims, end, and hand their claims on or release them.
class Execution {
public:
    /// Both must outlive it. It places the scenario's claims on the machines, which must be there.
    Execution(const Scenario& scenario, const Market& market);

    /// Starts each match's job, and then fills the leftovers of partitionable slots.
    void start(std::span<const Match> matches);

    /// When the next job ends or stale claim is released.
    std::optional<Seconds> nextDue();
    /// Sees to it, at the present moment. Those of one instant come in pool order.
    void finishNext();

    /// Makes the batch's running jobs due now.
    void endJobsOf(BatchId batch);
    /// Puts the jobs on a machine back in their queues, and removes its dynamic slots.
    void vacate(SlotId machine);

    const Running& running(SubmitterId submitter) const { return m_running[submitter]; }
    /// Sums the running jobs' weights afresh.
    void reweigh();

    /// The batch whose job runs on the slot, if one does.
    BatchId jobOn(SlotId slot) const { return slot.index() < m_occupants.size() ? m_occupants[slot].batch : BatchId(); }
    /// A job that is evicted and starts again counts twice.
    std::int64_t startedJobs(BatchId batch) const { return static_cast<std::int64_t>(m_batches[batch].starts); }
    /// How many of its jobs have ended, by running out or being removed.
    std::int64_t endedJobs(BatchId batch) const { return m_batches[batch].ended; }

private:
    struct Occupant {
        BatchId batch;            ///< Not valid unless a job runs.
        std::uint64_t ticket = 0; ///< Of the one Due that still counts for this slot, or 0.
    };
    struct Due {
        Seconds time = 0;
        PoolPosition position;
        std::uint64_t ticket = 0;
        SlotId slot;

        auto operator<=>(const Due&) const = default;
    };
    struct Since {
        Seconds claim = 0;
        Seconds job = 0;
    };
    struct BatchProgress {
        std::size_t starts = 0;
        std::int64_t running = 0;
        std::int64_t ended = 0;
    };

    void place(const Claims& claims, MachineClassId machineClass);
    void fillLeftovers(const Match& match);

    /// Claims the slot, or a new dynamic slot of this size, which has already been taken off its parent.
    SlotId claim(SlotId slot, const Claim& claim, const std::optional<Resources>& portion, Since since);
    Claim claimFor(const Match& match) const;
    Resources carve(SlotId parent, Resources portion);
    void runJob(SlotId slot, BatchId batch, Seconds age = 0);
    /// Returns its batch, if a job ran there. Nothing is due on the slot any more.
    BatchId stopJob(SlotId slot);
    void evict(SlotId slot);
    bool reuseClaim(SlotId slot);
    void release(SlotId slot);
    void schedule(SlotId slot, Seconds time);

    /// The first batch in queue order with idle jobs and these limits that matches the slot.
    BatchId nextJob(SubmitterId submitter, SlotId slot, std::string_view limitsText);
    double rankOn(SlotId slot, BatchId batch);

    const Scenario& m_scenario;
    Market m_market;
    SlotTable& m_slots;
    Table<SlotId, Occupant> m_occupants;
    Table<BatchId, BatchProgress> m_batches;
    Table<SubmitterId, Running> m_running;
    Calendar<Due> m_due;
    std::uint64_t m_tickets = 0;
};

} // namespace quotalab
