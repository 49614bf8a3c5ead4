#pragma once

#include "core/match/match_plan.h"

#include <map>

namespace quotalab {

/// Reads a list such as "a, b:2". An amount that is not positive counts as 1.
std::vector<LimitUse> parseConcurrencyLimits(std::string_view text);

/// Counts how much of each concurrency limit is in use.
class ConcurrencyCounts {
public:
    /// The plan must outlive it and its copies, or last until reconfigure().
    explicit ConcurrencyCounts(const MatchPlan& plan) : m_plan(&plan) {}
    void reconfigure(const MatchPlan& plan) { m_plan = &plan; }

    /// The slot is now claimed by this claimant, or by none if that is not valid.
    void setHolder(SlotId slot, ClaimantId claimant);
    /// Counts the claimed slots afresh, which forgets the matches of the last cycle.
    void recount();

    bool admits(ClaimantId claimant) const;
    void addMatch(ClaimantId claimant) { add(claimant, 1); }

private:
    double limitOf(const std::string& name) const;
    void add(ClaimantId claimant, double times);

    const MatchPlan* m_plan;
    Table<SlotId, ClaimantId> m_holders;
    std::map<ClaimantId, std::int64_t> m_slotsHeld; ///< It has only the claimants that have limits.
    std::map<std::string, double> m_inUse;
};

} // namespace quotalab
