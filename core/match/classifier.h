#pragma once

#include "core/match/live_attributes.h"
#include "core/match/strategy.h"

namespace quotalab {

class Reach;

/// Works out, before a run, what its expressions can read, and so which slots and which jobs are alike.
class Classifier {
public:
    /// `claimsRankAsTheirSlots` promises that no claim at the start has a CurrentRank of its own.
    Classifier(const Catalogue& catalogue, const Settings& settings, MatchStrategy strategy,
               bool claimsRankAsTheirSlots);

    /// The slot with all that cannot be read blanked out. Slots with equal likenesses are one class.
    Slot likenessOf(const Slot& slot) const;

    JobClassId classOf(BatchId batch) const { return m_jobClasses[batch]; }
    std::size_t jobClassCount() const { return m_jobClassCount; }

    bool keepsResults() const { return m_strategy == MatchStrategy::Classes; }
    /// Where neither holds, claimed slots need never be looked at.
    bool mayPreempt() const { return m_mayPreemptByRank || m_mayPreemptByPriority; }
    bool mayPreemptByPriority() const { return m_mayPreemptByPriority; }
    /// Whether PREEMPTION_RANK can change from one match to the next.
    bool preemptionRankIsLive() const { return m_preemptionRankIsLive; }

private:
    /// Which parts of a slot tell its class.
    struct Parts {
        bool machine = false;
        bool identity = false;
        bool holder = false;
        bool stateSince = false;
        bool activitySince = false;
        bool turn = false;
        /// For each machine class, the first that reads the same. Empty where `machine` holds.
        Table<MachineClassId, MachineClassId> alike{};
    };

    static Parts partsIn(const Reach& reach, const Catalogue& catalogue);
    void classifyJobs(const Catalogue& catalogue, const Reach& reach);

    MatchStrategy m_strategy;
    bool m_mayPreemptByRank = false;
    bool m_mayPreemptByPriority = false;
    bool m_preemptionRankIsLive = false;
    Parts m_unclaimedParts;
    Parts m_claimedParts;
    Table<BatchId, JobClassId> m_jobClasses;
    std::size_t m_jobClassCount = 0;
};

} // namespace quotalab
