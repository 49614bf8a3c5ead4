#include "core/quota/takers.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace quotalab {
namespace {

/// Longest wait first, then larger stake, then larger need. Past 16 entries std::sort reorders ties, and the real
/// negotiator's results depend on how, so it must be std::sort, on the takers and the others alike.
void sortForDealing(std::vector<Taker>& takers) {
    std::sort(takers.begin(), takers.end(), [](const Taker& left, const Taker& right) {
        return std::tie(left.waitingSince, right.stake, right.need) <
               std::tie(right.waitingSince, left.stake, left.need);
    });
}

/// Returns what is left.
double deal(const GroupTree& tree, Shares& shares, GroupId node, double spare) {
    double& subtreeUnmet = shares[node].subtreeUnmet;
    if (subtreeUnmet <= 0 || spare < 1) {
        return spare;
    }
    std::vector<Taker> takers = takersAt(tree, shares, node);
    sortForDealing(takers);
    while (spare >= 1 && subtreeUnmet > 0) {
        const auto inNeed = std::ranges::count_if(takers, &Taker::inNeed);
        if (inNeed == 0) {
            break;
        }
        const double portion = std::max(1.0, std::floor(spare / static_cast<double>(inNeed)));
        for (Taker& taker : takers) {
            if (!taker.inNeed()) {
                continue;
            }
            const double amount = std::min(taker.need, portion);
            taker.received += amount;
            taker.need -= amount;
            spare -= amount;
            subtreeUnmet -= amount;
            shares[taker.group].dealtRemainder = true;
            if (spare < portion) {
                break;
            }
        }
    }
    handOver(takers, shares, node, [&](GroupId child, double amount) { deal(tree, shares, child, amount); });
    return spare;
}

/// Returns the fractions that the subtree could not deal out.
double recoverSubtree(const GroupTree& tree, Shares& shares, GroupId node) {
    Share& share = shares[node];
    double spare = share.allocated - std::floor(share.allocated);
    share.allocated = std::floor(0.5 + (share.allocated - spare));
    share.unmet = std::floor(0.5 + (share.unmet + spare));
    share.subtreeUnmet = share.unmet;
    share.waitingSince = share.unmet > 0 ? share.lastServed : std::numeric_limits<double>::infinity();
    for (const GroupId child : tree[node].children) {
        spare += recoverSubtree(tree, shares, child);
        const Share& below = shares[child];
        if (tree[child].settings.acceptSurplus) {
            share.subtreeUnmet += below.subtreeUnmet;
            if (below.subtreeUnmet > 0) {
                share.waitingSince = std::min(share.waitingSince, below.waitingSince);
            }
        }
    }
    return tree[node].children.empty() ? spare : deal(tree, shares, node, spare);
}

} // namespace

void recoverRemainders(const GroupTree& tree, Shares& shares) {
    recoverSubtree(tree, shares, GroupTree::root);
}

} // namespace quotalab
