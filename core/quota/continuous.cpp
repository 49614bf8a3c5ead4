#include "core/quota/takers.h"

#include <algorithm>

namespace quotalab {
namespace {

/// What each subtree could take: all that it asks for or, if it accepts no surplus, at most its quota.
Table<GroupId, double> appetitesOf(const GroupTree& tree, const Shares& shares) {
    Table<GroupId, double> appetites(tree.size());
    for (std::size_t index = tree.size(); index-- > 0;) {
        const GroupId group(index);
        double& appetite = appetites[group];
        appetite += shares[group].request;
        if (!tree[group].settings.acceptSurplus) {
            appetite = std::min(appetite, shares[group].quota.subtree);
        }
        if (const GroupId parent = tree[group].parent; parent.valid()) {
            appetites[parent] += appetite;
        }
    }
    return appetites;
}

/// Static children get their quotas, and the dynamic ones and the node itself all the rest that they can take. Only
/// then do static children get more, and last those with no quota. No stake depends on `amount`, so nothing jumps.
void divide(const GroupTree& tree, Shares& shares, const Table<GroupId, double>& appetites, GroupId node,
            double amount) {
    std::vector<Taker> takers;
    double unclaimedFraction = 1;
    const auto isStatic = [&](const Taker& taker) {
        return taker.group != node && tree[taker.group].settings.quotaKind == QuotaKind::Static;
    };
    for (const GroupId child : tree[node].children) {
        const Taker& taker = takers.emplace_back(Taker{.group = child, .stake = tree[child].settings.quota});
        unclaimedFraction -= isStatic(taker) ? 0 : taker.stake;
    }
    takers.push_back({.group = node, .stake = unclaimedFraction > negligible ? unclaimedFraction : 0});

    const auto appetiteOf = [&](const Taker& taker) {
        return taker.group == node ? shares[node].request : appetites[taker.group];
    };
    const auto pour = [&](Stakes stakes, auto mostOf) {
        for (Taker& taker : takers) {
            taker.accepts = true;
            taker.need = std::min(appetiteOf(taker), mostOf(taker)) - taker.received;
        }
        double unused = 0;
        fill(takers, stakes, amount, unused);
    };
    constexpr double unlimited = std::numeric_limits<double>::infinity();
    pour(Stakes::ByQuota, [&](const Taker& taker) { return isStatic(taker) ? taker.stake : 0; });
    pour(Stakes::ByQuota, [&](const Taker& taker) { return isStatic(taker) ? 0 : unlimited; });
    pour(Stakes::ByQuota, [](const Taker&) { return unlimited; });
    pour(Stakes::Equal, [](const Taker&) { return unlimited; });

    handOver(takers, shares, node, [&](GroupId child, double part) { divide(tree, shares, appetites, child, part); });
}

} // namespace

void shareContinuously(const GroupTree& tree, Shares& shares) {
    for (Share& share : shares) {
        share.allocated = 0;
        share.unmet = share.request;
        share.dealtRemainder = false;
    }
    divide(tree, shares, appetitesOf(tree, shares), GroupTree::root, shares[GroupTree::root].quota.subtree);
}

} // namespace quotalab
