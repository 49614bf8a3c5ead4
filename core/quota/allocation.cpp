#include "core/quota/allocation.h"

#include <cmath>

namespace quotalab {

void giveQuotas(const GroupTree& tree, Shares& shares, double poolSize, bool oversubscribed, AllocationRules rules) {
    // The continuous rule divides what a parent really gets, so it cannot promise more than that.
    const auto quotas = assignQuotas(tree, poolSize, oversubscribed && rules.surplus == SurplusRule::HTCondor,
                                     rules.remainders == RemainderRule::WholeSlot ? Portions::Whole : Portions::Exact);
    for (const GroupId group : tree.ids()) {
        shares[group].quota = quotas[group];
    }
}

void allocateShares(const GroupTree& tree, Shares& shares, AllocationRules rules) {
    if (rules.surplus == SurplusRule::Continuous) {
        shareContinuously(tree, shares);
    } else {
        shareQuotas(tree, shares, rules.remainders == RemainderRule::WholeSlot ? Portions::Whole : Portions::Exact);
    }
}

void settleFractions(const GroupTree& tree, Shares& shares, bool weighted, AllocationRules rules) {
    if (rules.remainders == RemainderRule::Carry) {
        dealToMostOwed(tree, shares);
    } else if (rules.remainders == RemainderRule::HTCondor && !weighted) {
        recoverRemainders(tree, shares);
    }
}

Table<GroupId, double> fairShares(const GroupTree& tree, double poolSize, const Table<GroupId, double>& demand) {
    Shares shares(tree.size());
    giveQuotas(tree, shares, poolSize, false, {});
    for (const GroupId group : tree.ids()) {
        shares[group].request = demand[group];
    }
    shareQuotas(tree, shares);
    Table<GroupId, double> fair(tree.size());
    for (const GroupId group : tree.ids()) {
        fair[group] = shares[group].allocated;
    }
    return fair;
}

} // namespace quotalab
