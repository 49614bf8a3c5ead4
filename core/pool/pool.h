#pragma once

#include "core/pool/schedds.h"
#include "core/pool/startds.h"

namespace quotalab {

/// A job that runs on only until its retirement time is up.
struct Retirement {
    Seconds finishesAt = 0;           ///< It would end by itself then.
    double ownRank = 0;               ///< The slot shows its successor's CurrentRank, while it has one.
    std::optional<Match> successor{}; ///< This match gets the slot afterwards.
};

/// All that changes in the pool around the negotiator. It is a value.
struct PoolState {
    /// It has no machines until Pool::populate().
    explicit PoolState(const Model& model);

    EventQueue events;
    Startds startds;
    Schedds schedds;
    /// Whether the running jobs' weights can be kept by adding and subtracting, or must be summed for each cycle.
    bool weightsAreExact = true;

    std::map<SlotId, Retirement> retirements; ///< It has every slot whose state is Retiring.
    /// For each draining machine's own slot, this has what stands empty of it, as the pool's size counts it.
    std::map<SlotId, double> drainingMachines;
    TimeIntegral emptyOnDraining; ///< This is the sum of those, since the last Pool::beginInterval().
    std::optional<Seconds> lastDefragPoll;
    bool defragPollIsDue = false;
};

/// The rules of the startds and the schedds: jobs start on claims and end, claims are reused and released, and machines
/// drain, come and go. It acts on a PoolState at the matcher's time, and holds nothing of its own.
class Pool {
public:
    /// All must outlive it, and the matcher must be of the policy's first plan.
    Pool(const Scenario& scenario, const Policy& policy, PoolState& state, Matcher& matcher);

    /// Adds the scenario's machines, and the claims that they start with.
    void populate();
    /// Lets an event of the pool happen. Returns whether new jobs have come, which ask for a cycle.
    bool handle(const Event& event);
    /// Starts the job of each of a negotiator's matches, and then deals out the leftovers of partitionable slots.
    void start(std::span<const Match> matches);

    /// Takes up the policy after another one.
    void reconfigure(const Policy& old);
    /// Sums the running jobs' weights afresh, if adding and subtracting them may have left crumbs.
    void settleWeights();
    /// Starts the tallies again, which a result has for the time from each cycle to the next.
    void beginInterval();

private:
    // pool.cpp has the machines and the matches.
    void place(const Claims& claims, MachineClassId machineClass);
    void resize(MachineClassId machineClass, std::int64_t count);
    void endJobsOf(BatchId batch);
    /// Returns whether the match's job now has a slot, or waits for one.
    bool accept(const Match& match);
    bool takesLeftovers(const Match& match) const;
    void dealLeftovers(std::vector<Match> matches);

    // claims.cpp has the life of a claim.
    void claim(SlotId id, const Match& match);
    void assignJob(SlotId id, RequestId request, Seconds delay);
    void runJob(SlotId id, Seconds age = 0, std::optional<Seconds> retirementTime = {});
    void stopJob(SlotId id, JobEnd end);
    /// The slot then goes to the match that waits for it, or to its claim's next job, or is released.
    void endJob(SlotId id, JobEnd end);
    bool reuseClaim(SlotId id);
    void release(SlotId id);
    void unclaim(SlotId id);
    void setTimer(SlotId slot, Seconds time);
    void wake(SlotId slot, std::uint32_t eventNumber);
    /// A machine's own attribute of this name wins over the config's knob.
    std::optional<double> secondsOf(const SlotSeconds& knob, const classad::Name& attribute, SlotId slot,
                                    RequestId job) const;

    // draining.cpp has retirement and draining.
    std::int32_t retirementTimeOf(SlotId slot) const;
    /// Returns when the slot's job is told to leave, if it has to from now on.
    Seconds evictionTimeOf(SlotId slot) const;
    void retire(SlotId id);
    void unretire(SlotId id);
    void setSuccessor(SlotId id, std::optional<Match> successor);
    void drain(SlotId machine, bool isGraceful);
    void endDrain(SlotId machine);
    /// Whether all jobs that were on the machine when it began to drain are gone.
    bool hasDrained(SlotId machine) const;
    /// Counts what stands empty of a draining machine, and lets it resume if it has drained.
    void followDrain(SlotId machine);
    void expectDefragPoll(Seconds time);
    void pollDefrag();

    static std::int32_t wholeSeconds(Seconds seconds) {
        return static_cast<std::int32_t>(std::clamp<Seconds>(seconds, 0, std::numeric_limits<std::int32_t>::max()));
    }
    Seconds now() const { return m_matcher.now(); }
    SlotShare shareOf(SlotId slot) const {
        const Resources& size = m_startds[slot].resources;
        return {m_startds.occupancy(slot).weight, size.cpus, size.others};
    }

    const Scenario& m_scenario;
    const Policy& m_policy;
    const Catalogue& m_catalogue;
    PoolState& m_state;
    Startds& m_startds;
    Schedds& m_schedds;
    Matcher& m_matcher;
    Seconds m_startDelay = m_scenario.timing ? m_scenario.timing->startDelay : 0;
    Seconds m_reuseDelay = m_scenario.timing ? m_scenario.timing->reuseDelay : 0;
};

} // namespace quotalab
