#pragma once

#include "core/quota/rules.h"
#include "core/quota/share.h"

// The steps from a pool's size to each group's allocation, under HTCondor's rules or experimental ones.
namespace quotalab {

/// Fills in every share's quota.
void giveQuotas(const GroupTree& tree, Shares& shares, double poolSize, bool oversubscribed, AllocationRules rules);

/// From quotas and requests to allocations, which may still have fractions.
void allocateShares(const GroupTree& tree, Shares& shares, AllocationRules rules);

/// Turns fractions into whole slots. HTCondor does that only without slot weights.
void settleFractions(const GroupTree& tree, Shares& shares, bool weighted, AllocationRules rules);

/// What its quota and demand earn each group, to the exact fraction. Quotas are never oversubscribed here, so no slot
/// counts twice.
Table<GroupId, double> fairShares(const GroupTree& tree, double poolSize, const Table<GroupId, double>& demand);

} // namespace quotalab
