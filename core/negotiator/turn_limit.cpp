#include "core/negotiator/turn_limit.h"

#include <algorithm>

namespace quotalab {
namespace {

void capByAncestors(const Cycle& cycle, const Shares& shares, GroupId group, double held, TurnLimit& limit) {
    const GroupTree& tree = cycle.plan.tree;
    double extra = limit.capped - held;
    for (; group.valid(); group = tree[group].parent) {
        const GroupSettings& settings = tree[group].settings;
        if (settings.acceptSurplus) {
            continue;
        }
        double cap = settings.quotaKind == QuotaKind::Static ? settings.quota : shares[group].quota.subtree;
        if (cycle.rules.remainders == RemainderRule::Carry) {
            cap = std::ceil(cap - negligible);
        }
        if (const double room = std::max(0.0, cap - cycle.accountant.subtreeUsage(group)); room < extra) {
            extra = room;
            limit.cappedBy = group;
        }
    }
    limit.capped = extra + held;
}

} // namespace

TurnLimit limitOfTurn(const Cycle& cycle, const Shares& shares, GroupId group, double held, Pass pass) {
    const NegotiatorSettings& settings = cycle.plan.settings;
    const double target = std::max(shares[group].allocated, shares[group].quota.own);
    const double gap = std::max(0.0, target - held);
    if (gap > 0 && pass.widest == 0) {
        return {}; // HTCondor divides 0 by 0 here.
    }
    TurnLimit limit{target};
    if (gap > 0) {
        const bool even = cycle.rules.overlap == OverlapRule::Even && !pass.isLast();
        limit.capped = std::min(target, held + (even ? pass.opened : gap * (pass.opened / pass.widest)));
    }
    if (!settings.useSlotWeights) {
        limit.capped = std::floor(limit.capped);
    }
    if (settings.strictEnforceQuota) {
        capByAncestors(cycle, shares, group, held, limit);
    }
    // This is where a quota of 4.8 becomes 4, even with slot weights.
    limit.whole = std::trunc(limit.capped);
    return limit;
}

} // namespace quotalab
