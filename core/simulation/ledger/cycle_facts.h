#pragma once

#include "core/simulation/ledger/job_kinds.h"
#include "core/simulation/ledger/ledger.h"
#include "core/simulation/pool_figures.h"

namespace quotalab {

/// The idle jobs of one batch.
struct IdleBatch {
    RequestId request; ///< This is the first that waits.
    JobKindId kind;
    std::size_t row = 0;
    double weight = 0;
    bool isBacklog = false;
    /// It is valid if something of their own, such as a limit, keeps them from starting on any slot.
    Cause obstacle{};
    /// This is why they did not get a free slot that matches, if there is one. NoSurplus stands for any quota.
    Cause passedOver{};
    Cause holdup{}; ///< See WaitingBatch. It is there only if the bookkeeper was asked for it.
};

/// Unclaimed slots that are alike.
struct FreeSlots {
    Slot sample;
    std::size_t negotiator = 0;
    double size = 0; ///< This is what they add to the pool's size together.
};

/// What the negotiators noted of one group's turns, summed over them.
struct TurnFacts {
    double firstAllocation = 0;
    double allocation = 0; ///< This is the greatest of any round, as are the next two.
    double capped = 0;
    double limit = 0;
    bool isCappedAbove = false; ///< An ancestor's quota was full.
    bool regroups = false;
    bool mayBorrow = false; ///< Surplus can reach it from anywhere in the pool.
    bool acceptsSurplus = false;
    double advertised = 0; ///< Its submitters' ads asked for this.
    double written = 0;    ///< Its written quota suggests this.
    bool lacksQuota = false;

    TurnFacts& operator+=(const TurnFacts& other);
};

/// What one group's matches came to since the last cycle.
struct Gains {
    double byRank = 0;
    double byPriority = 0;
    double unclaimed = 0;
    bool onPartitionable = false;
    bool withLeftovers = false;
    std::int64_t matches = 0;
    std::int64_t fewestCpus = std::numeric_limits<std::int64_t>::max();
};

struct GroupFacts {
    TurnFacts turns;
    Gains gains;
    double usage = 0;
    double demand = 0;
    double freshRequest = 0; ///< Up-to-date ads would ask for this.
    double fairShare = 0;
    Split obstructed{};                     ///< This is the weight of its idle jobs that have an obstacle.
    double startable = 0;                   ///< This is the weight of the others.
    std::optional<std::size_t> mainBatch{}; ///< It is the heaviest of those, as an index in CycleFacts::idle.
};

/// The pool and its groups just after a cycle. It holds references, and lasts only while that cycle is accounted for.
struct CycleFacts {
    const State& state;
    std::span<Matcher> matchers;
    const JobKinds& kinds;
    std::span<const double> poolSizes;
    PoolFigures pool;
    std::vector<GroupFacts> groups{}; ///< They are in the order of Result::groups.
    std::vector<IdleBatch> idle{};
    std::vector<FreeSlots> free{}; ///< Those on draining machines are left out.
    bool isOversubscribed = false; ///< More was allocated than the pool has, because quotas may overlap.
    bool hasExperiments = false;
    double staleDemand = 0; ///< Ads asked for so much on behalf of jobs that are gone.

    bool matches(RequestId request, const FreeSlots& those) const {
        return matchers[those.negotiator].matches(request, those.sample);
    }
    bool fits(JobKindId kind, const FreeSlots& those) const {
        return kinds.all[kind].fits[those.sample.position.machineClass].fraction > 0;
    }
    const Resources& sizeOf(RequestId request) const { return state.policy->catalogue().requests[request].size; }
};

/// Returns what a negotiator's trace and settings say of each of its groups.
Table<GroupId, TurnFacts> turnFactsOf(const MatchPlan& plan, const CycleOutcome& outcome, const Accountant& accountant);

/// Fills in the groups' usage and demand, the idle batches and the free slots. The turns and gains must be there.
void surveyPool(CycleFacts& facts, const Scenario& scenario, const GroupRows& rows);

} // namespace quotalab
