#pragma once

#include "core/pool/schedds.h"
#include "core/pool/startds.h"

namespace quotalab {

/// All that changes in the pool around the negotiator. It is a value.
struct PoolState {
    /// It has no machines until Pool::populate().
    explicit PoolState(const Model& model);

    EventQueue events;
    Startds startds;
    Schedds schedds;
    /// Whether the running jobs' weights can be kept by adding and subtracting, or must be summed for each cycle.
    bool weightsAreExact = true;
};

/// The rules of the startds and the schedds: jobs start on claims and end, claims are reused and released, and machines
/// come and go. It acts on a PoolState at the matcher's time, and holds nothing of its own.
class Pool {
public:
    /// All must outlive it, and the matcher must be of the policy.
    Pool(const Scenario& scenario, const Policy& policy, PoolState& state, Matcher& matcher);

    /// Adds the scenario's machines, and the claims that they start with.
    void populate();
    /// Lets an event of the pool happen.
    void handle(const Event& event);
    /// Starts each match's job, and then fills the leftovers of partitionable slots.
    void start(std::span<const Match> matches);

    /// Takes up the policy, after another one whose groups were those of `oldTree`.
    void reconfigure(const GroupTree& oldTree);
    /// Sums the running jobs' weights afresh, if adding and subtracting them may have left crumbs.
    void settleWeights();

private:
    void place(const Claims& claims, MachineClassId machineClass);
    void resize(MachineClassId machineClass, std::int64_t count);
    void endJobsOf(BatchId batch);

    /// Claims the slot for the match's job, or a new dynamic slot if it is partitionable, and starts the job.
    void claimAndRun(const Match& match);
    void fillLeftovers(Match match);
    void runJob(SlotId slot, RequestId request, Seconds age = 0);
    void stopJob(SlotId slot, bool isEvicted);
    void finishJob(SlotId slot);
    bool reuseClaim(SlotId slot);
    void release(SlotId slot);
    void setTimer(SlotId slot, Seconds time);
    void wake(SlotId slot, std::uint32_t eventNumber);
    Seconds now() const { return m_matcher.now(); }

    const Scenario& m_scenario;
    const Policy& m_policy;
    const Catalogue& m_catalogue;
    PoolState& m_state;
    Startds& m_startds;
    Schedds& m_schedds;
    Matcher& m_matcher;
};

} // namespace quotalab
