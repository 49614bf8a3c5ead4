#pragma once

#include "core/match/catalogue.h"

#include <map>

namespace quotalab {

/// Reads a list such as "a, b:2". An amount that is not positive counts as 1.
std::vector<LimitUse> parseConcurrencyLimits(std::string_view text);

/// How much of each concurrency limit is in use.
class ConcurrencyCounts {
public:
    /// Both must outlive it.
    ConcurrencyCounts(const ConcurrencyLimitSettings& settings, const Catalogue& catalogue);

    /// The slot is now claimed by this claimant, or by none if that is not valid.
    void setHolder(SlotId slot, ClaimantId claimant);
    /// Before a cycle: counts the claimed slots afresh.
    void recount();

    bool admits(ClaimantId claimant) const;
    void addMatch(ClaimantId claimant) { add(claimant, 1); }

private:
    double limitOf(const std::string& name) const;
    void add(ClaimantId claimant, double times);

    const ConcurrencyLimitSettings& m_settings;
    const Catalogue& m_catalogue;
    Table<SlotId, ClaimantId> m_holders;
    std::map<ClaimantId, std::int64_t> m_slotsHeld; ///< Only of claimants that have limits.
    std::map<std::string, double> m_inUse;
};

} // namespace quotalab
