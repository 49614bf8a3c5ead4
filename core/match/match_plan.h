#pragma once

#include "core/base/meter.h"
#include "core/match/catalogue.h"
#include "core/match/inputs.h"
#include "core/match/size_clauses.h"
#include "core/match/strategy.h"

#include <memory>

namespace quotalab {

/// Jobs that no expression can tell apart, other than by how many cores and how much memory and disk they ask for.
struct Autocluster {
    SplitRequirements requirements;
    std::optional<double> constantRank;
};

struct MachinePlan {
    MachineClassId firstAlike; ///< It is the first class whose ad no expression can tell from this one's.
    SplitRequirements requirements;
    std::optional<double> constantRank;
};

/// Requests of one ranking put the same slots in the same order.
using RankingId = Id<struct RankingKind>;
/// A slot's Requirements and Rank, and a job's Requirements, give the same answer, sizes aside, for all requests of one
/// lane of a queue.
using LaneId = Id<struct LaneKind>;

/// How the requests rank the slots of some machines.
struct Rankings {
    Table<RequestId, RankingId> of;
    bool lastForACycle = false; ///< Otherwise they can change from one search to the next.
};

/// The clauses of PREEMPTION_REQUIREMENTS, by how often each must be evaluated. All of them must be true.
struct PreemptionClauses {
    std::vector<classad::Expression> all;
    // These are indexes in `all`.
    std::vector<std::size_t> perSearch; ///< They read nothing of the slot.
    std::vector<std::size_t> perClass;  ///< They read nothing of the job, and only what a class has in common.
    std::vector<std::size_t> perClassAndSearch;
    std::vector<std::size_t> perSlot;          ///< They read nothing of the job, and hold for a cycle.
    std::vector<std::size_t> perSlotAndSearch; ///< The rest are here.

    /// A clause such as `RemoteUserPrio > SubmitterUserPrio * 1.2` lets a search pass over whole stretches of offers.
    struct Threshold {
        classad::Expression ofSlot; ///< It is the same for a class all through a cycle.
        classad::Expression ofJob;  ///< It reads nothing of the slot.
        double sign = 1;            ///< The clause needs `sign * ofSlot >= sign * ofJob`.
    };
    std::optional<Threshold> threshold;
};

/// What can be known about matchmaking under one negotiator's settings before a run: which jobs and machines are alike,
/// and what each policy reads. It never changes, so runs and threads can share it.
struct MatchPlan {
    /// It is the plan of Settings::negotiatorAt() that index.
    MatchPlan(std::shared_ptr<const Catalogue> ads, const Settings& knobs, std::size_t negotiator, MatchStrategy how,
              Meter& meter);

    std::shared_ptr<const Catalogue> catalogue;
    NegotiatorSettings settings;
    StartdSettings startd;
    std::optional<classad::Expression> drainingStart; ///< Without it, a draining machine starts no job.
    GroupTree tree;
    Table<TurnId, classad::Value> turnNames; ///< They are the names of all negotiators' groups.
    TurnId firstTurn;                        ///< This is its own root's.
    MatchStrategy strategy;

    Table<MachineClassId, MachinePlan> machines;
    Table<BatchId, AutoclusterId> autoclusterOf;
    Table<AutoclusterId, Autocluster> autoclusters;
    Table<RequestId, LaneId> laneOf;
    /// No slot with fewer cores, or less memory or disk, matches the request.
    Table<RequestId, std::array<double, standardResources.size()>> leastSizeOf;

    /// Offers that agree on these, and on their kind and state, are one class.
    Inputs classInputs;
    Rankings onConstantRank; ///< These are for the machines whose Rank is a constant.
    Rankings onVariableRank;

    bool mayPreemptByPriority = false;
    PreemptionClauses preemption;
    /// Whether, within a class, PREEMPTION_RANK is highest for the oldest or the youngest claim or job.
    bool preemptionRankPeaksAtAnEnd = false;
    /// Whether the preemption policies read more of a class's members than their ages.
    bool preemptionTellsSlotsApart = false;
    bool readsLiveUsage = false;

    TurnId turnOf(GroupId group) const { return TurnId(firstTurn.index() + group.index()); }
    bool preemptsPslots() const { return settings.considerPreemption && settings.allowPslotPreemption; }
    bool isPlain() const { return strategy == MatchStrategy::EveryPair; }
    const MachinePlan& machineOf(const Slot& slot) const { return machines[slot.position.machineClass]; }
    const Autocluster& autocluster(RequestId request) const {
        return autoclusters[autoclusterOf[catalogue->requests[request].batch]];
    }
    /// Whether any job could take the slot from its holder. If not, no search need look at it.
    bool mayPreempt(const Slot& claimed) const;
};

} // namespace quotalab
