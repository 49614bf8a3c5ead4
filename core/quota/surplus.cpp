#include "core/quota/takers.h"

#include <algorithm>

namespace quotalab {

void fill(std::vector<Taker>& takers, Stakes stakes, double& surplus, double& subtreeUnmet) {
    const auto stakeOf = [stakes](const Taker& taker) { return stakes == Stakes::ByQuota ? taker.stake : 1.0; };
    while (surplus > 0) {
        double totalStake = 0;
        for (const Taker& taker : takers) {
            totalStake += taker.inNeed() ? stakeOf(taker) : 0;
        }
        if (totalStake <= 0) {
            return;
        }
        bool someoneFilled = false;
        double given = 0;
        for (Taker& taker : takers) {
            if (taker.inNeed()) {
                const double portion = surplus * (stakeOf(taker) / totalStake);
                const double amount = std::min(taker.need, portion);
                someoneFilled |= portion > taker.need;
                taker.received += amount;
                taker.need -= amount;
                given += amount;
            }
        }
        surplus -= given;
        subtreeUnmet -= given;
        if (!someoneFilled || surplus < 0) {
            surplus = 0;
        }
    }
}

namespace {

/// Returns the fractions that it took back.
double keepWholeSlots(std::vector<Taker>& takers) {
    double fractions = 0;
    for (Taker& taker : takers) {
        fractions += taker.received - wholePart(taker.received);
        taker.received = wholePart(taker.received);
    }
    return fractions;
}

/// Returns what is left.
double spread(const GroupTree& tree, Shares& shares, GroupId node, double surplus, Portions portions) {
    if (surplus <= 0) {
        return 0;
    }
    double& subtreeUnmet = shares[node].subtreeUnmet;
    if (subtreeUnmet <= 0) {
        return surplus;
    }
    std::vector<Taker> takers = takersAt(tree, shares, node);
    if (surplus >= subtreeUnmet) {
        for (Taker& taker : takers) {
            taker.received = taker.inNeed() ? taker.need : 0;
        }
        surplus -= subtreeUnmet;
        subtreeUnmet = 0;
    } else {
        fill(takers, Stakes::ByQuota, surplus, subtreeUnmet);
        fill(takers, Stakes::Equal, surplus, subtreeUnmet);
    }
    if (portions == Portions::Whole) {
        const double fractions = keepWholeSlots(takers);
        surplus += fractions;
        subtreeUnmet += fractions;
    }
    handOver(takers, shares, node,
             [&](GroupId child, double amount) { spread(tree, shares, child, amount, portions); });
    return surplus;
}

/// Returns the surplus that the subtree has no use for.
double shareSubtree(const GroupTree& tree, Shares& shares, GroupId node, Portions portions) {
    Share& share = shares[node];
    share.allocated = std::min(share.request, share.quota.own);
    share.unmet = share.request - share.allocated;
    share.subtreeUnmet = share.unmet;
    share.dealtRemainder = false;
    double surplus = share.quota.own - share.allocated;
    for (const GroupId child : tree[node].children) {
        surplus += shareSubtree(tree, shares, child, portions);
        if (tree[child].settings.acceptSurplus) {
            share.subtreeUnmet += shares[child].subtreeUnmet;
        }
    }
    return tree[node].children.empty() ? surplus : spread(tree, shares, node, surplus, portions);
}

} // namespace

void shareQuotas(const GroupTree& tree, Shares& shares, Portions portions) {
    shareSubtree(tree, shares, GroupTree::root, portions);
}

} // namespace quotalab
