#pragma once

#include "core/quota/quotas.h"

#include <limits>

namespace quotalab {

/// A group's standing in one allocation round.
struct Share {
    // What the round starts from.
    GroupQuota quota{};
    double request = 0;
    double lastServed = -std::numeric_limits<double>::infinity();
    double owed = 0; ///< The fractions that it has lost in earlier cycles, less those that it has gained.

    // What it works out.
    double allocated = 0;
    double unmet = 0;
    double subtreeUnmet = 0; ///< Its own unmet request, and that of descendants which surplus can reach.
    double waitingSince = 0; ///< The earliest `lastServed` among those.
    bool dealtRemainder = false;
};

using Shares = Table<GroupId, Share>;

/// Gives each group the lesser of its request and its quota, then spreads the surplus. Surplus goes first to the
/// nearest relatives that accept it, in proportion to quota, and last, evenly, to those without quota.
void shareQuotas(const GroupTree& tree, Shares& shares, Portions portions = Portions::Exact);

/// In place of shareQuotas(), for SurplusRule::Continuous.
void shareContinuously(const GroupTree& tree, Shares& shares);

/// After shareQuotas(): rounds every allocation down, and deals out the whole slots that the fractions add up to,
/// to those that have waited longest.
void recoverRemainders(const GroupTree& tree, Shares& shares);

/// In place of recoverRemainders(), for RemainderRule::Carry.
void dealToMostOwed(const GroupTree& tree, Shares& shares);

} // namespace quotalab
