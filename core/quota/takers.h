#pragma once

#include "core/quota/share.h"

namespace quotalab {

/// One who may be given spare slots at a node of the tree: a child for its subtree, or the node for its own jobs.
struct Taker {
    GroupId group;
    bool accepts = false;
    double need = 0;
    double stake = 0;
    double waitingSince = 0;
    double received = 0;

    bool inNeed() const { return accepts && need > 0; }
};

/// All the node's children, and last the node itself, which accepts whatever its own setting.
inline std::vector<Taker> takersAt(const GroupTree& tree, const Shares& shares, GroupId node) {
    std::vector<Taker> takers;
    takers.reserve(tree[node].children.size() + 1);
    for (const GroupId child : tree[node].children) {
        const Share& share = shares[child];
        takers.push_back(
            {child, tree[child].settings.acceptSurplus, share.subtreeUnmet, share.quota.subtree, share.waitingSince});
    }
    const Share& own = shares[node];
    takers.push_back({node, true, own.unmet, own.quota.own, own.lastServed});
    return takers;
}

enum class Stakes { ByQuota, Equal };

/// Pours `surplus` into the takers in proportion to their stakes, again and again as some of them fill up.
void fill(std::vector<Taker>& takers, Stakes stakes, double& surplus, double& subtreeUnmet);

/// Books what the node itself received, and lets each child pass its part on down. What a child leaves is dropped.
template <typename PassDown>
void handOver(const std::vector<Taker>& takers, Shares& shares, GroupId node, PassDown passDown) {
    for (const Taker& taker : takers) {
        if (taker.group == node) {
            shares[node].allocated += taker.received;
            shares[node].unmet -= taker.received;
        } else if (taker.received > 0) {
            passDown(taker.group, taker.received);
        }
    }
}

} // namespace quotalab
