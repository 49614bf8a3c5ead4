#pragma once

#include "core/negotiator/concurrency.h"
#include "core/negotiator/offer_list.h"
#include "core/negotiator/queues.h"
#include "core/quota/rules.h"

namespace quotalab {

struct NegotiationTrace;

/// What a schedd says of one of its queues. It may be out of date.
struct SubmitterAd {
    QueueId queue;
    SubmitterId submitter;
    std::int64_t idleJobs = 0;
    std::int64_t runningJobs = 0;
    double weightedIdleJobs = 0;
    double weightedRunningJobs = 0;
    /// HTCondor breaks ties between submitters by the second at which their ads came, modulo a prime.
    std::int64_t tieBreak = 0;
};

struct Match {
    SlotId slot;
    RequestId request;
    Serving serving;
    TurnId turn;
    double slotRank = 0;
    double cost = 0; ///< The accountant charged this.
    /// A consumption policy has taken its part off the slot's ad, which stays on offer.
    bool isConsumed = false;
    bool isPartitionable = false;
    OfferKind kind = OfferKind::Unclaimed;
    std::int64_t freeCpus = 0;     ///< The slot's ad had so many.
    std::vector<SlotId> victims{}; ///< These dynamic slots of a partitionable one must make room.
};

/// One negotiation cycle in progress. Only the negotiator's own files see it.
struct Cycle {
    const MatchPlan& plan;
    Matcher& matcher;
    Accountant& accountant;
    SlotAds& slotAds;
    ConcurrencyCounts& concurrency;
    Queues& queues;
    AllocationRules rules;
    PoolMeasure pool;
    NegotiationTrace* trace = nullptr; ///< It is null unless the cycle is to be explained.

    CycleFigures figures{accountant};
    std::unordered_map<std::uint64_t, OfferList> offerLists{}; ///< Searches make them as they need them.
    std::vector<Match> matches{};
    /// As in HTCondor, a dynamic slot that one search has counted on is lost to all later ones, matched or not.
    std::set<SlotId> spentVictims{};

    /// Once there are none, turns can change nothing and are left out.
    bool hasOffers() const { return slotAds.offerCount() > 0; }
};

} // namespace quotalab
