#pragma once

#include "core/match/matcher.h"
#include "core/match/pairing.h"
#include "core/negotiator/queues.h"
#include "core/quota/rules.h"

namespace quotalab {

class ConcurrencyCounts;
struct NegotiationTrace;

/// What a schedd says of a submitter. It may be out of date.
struct SubmitterAd {
    SubmitterId submitter;
    std::int64_t idleJobs = 0;
    std::int64_t runningJobs = 0;
    double weightedIdleJobs = 0;
    double weightedRunningJobs = 0;
};

struct Match {
    SlotId slot;
    BatchId batch;
    Serving serving;
    double slotRank = 0;
    double cost = 0; ///< What the accountant charged.
    /// What a consumption policy has already taken off the slot.
    std::optional<Resources> consumed{};
};

/// What the negotiator works on. It owns none of it.
struct Market {
    const Settings& settings;
    const GroupTree& tree;
    const Catalogue& catalogue;
    const Classifier& classifier;
    Moment& moment;
    Accountant& accountant;
    SlotTable& slotTable;
    Matcher& matcher;
    Queues& queues;

    /// `job` may be null.
    Pairing pair(const Slot& slot, const classad::Ad* job) const { return {slot, job, catalogue, settings, moment}; }
};

/// The pool as a cycle finds it.
struct PoolMeasure {
    double weight = 0;
    double size = 0; ///< What the root receives.
    double lightest = std::numeric_limits<double>::max();
    /// The slots that might be matched. Once there are none, turns can change nothing and are left out.
    std::size_t offers = 0;
};

/// One cycle in progress.
struct Cycle {
    const Market& market;
    ConcurrencyCounts& concurrency;
    PoolMeasure pool;
    std::size_t offersLeft = 0;
    AllocationRules rules{};
    NegotiationTrace* trace = nullptr; ///< Null unless the cycle is to be explained.
    std::vector<Match> matches{};
};

} // namespace quotalab
