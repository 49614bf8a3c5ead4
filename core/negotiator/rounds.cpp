#include "core/negotiator/rounds.h"

#include "core/negotiator/group_order.h"
#include "core/negotiator/turn.h"

#include <algorithm>

namespace quotalab {
namespace {

class Rounds {
public:
    Rounds(Cycle& cycle, std::span<const SubmitterAd> ads, const Table<GroupId, double>& lastServed)
        : m_cycle(cycle), m_settings(cycle.market.settings), m_tree(cycle.market.tree),
          m_accountant(cycle.market.accountant), m_shares(m_tree.size()), m_lists(m_tree.size()), m_held(m_tree.size()),
          m_autoregroup(m_settings.autoregroup || std::ranges::any_of(m_settings.groups, &GroupSettings::autoregroup)),
          m_anySurplus(m_settings.acceptSurplus ||
                       std::ranges::any_of(m_settings.groups, &GroupSettings::acceptSurplus)) {
        const auto quotas = assignQuotas(m_tree, cycle.pool.size, m_settings.allowOversubscription);
        for (const GroupId group : m_tree.ids()) {
            m_shares[group].quota = quotas[group];
            m_shares[group].lastServed = lastServed[group];
        }
        enlist(ads);
    }

    const Shares& shares() const { return m_shares; }

    void allocate() {
        shareQuotas(m_tree, m_shares);
        if (!m_settings.useSlotWeights) {
            recoverRemainders(m_tree, m_shares);
        }
        if (m_autoregroup) {
            m_shares[GroupTree::root].allocated = m_shares[GroupTree::root].quota.own = m_cycle.pool.size;
        }
        for (const GroupId group : m_tree.ids()) {
            m_held[group] = m_accountant.usage(group);
            m_cycle.market.moment.quotas.grownTo(group) = m_shares[group].quota.own;
        }
    }

    /// In passes, each of which lets the widest gap close by the round-robin rate and the others in proportion.
    void giveTurns() {
        if (!anythingToMatch()) {
            return;
        }
        const auto order = orderGroups(m_settings.groupSort, m_shares, m_autoregroup, m_cycle.market.moment);
        double widest = 0;
        for (const GroupId group : m_tree.ids()) {
            const Share& share = m_shares[group];
            widest = std::max(widest, (m_anySurplus ? share.allocated : share.quota.own) - m_held[group]);
        }
        double opened = 0;
        do {
            opened = std::min(opened + m_settings.roundRobinRate, widest);
            for (const GroupId group : order) {
                giveTurn(group, opened, widest);
            }
        } while (opened < widest && anythingToMatch());
    }

    /// A group that did not use its allocation asks only for what it has, so that others get the rest.
    /// Returns whether another round is needed.
    bool reviseRequests() {
        double used = 0;
        double allocated = 0;
        for (const GroupId group : m_tree.ids()) {
            Share& share = m_shares[group];
            const double usage = m_accountant.usage(group);
            share.request = usage < share.allocated ? usage : share.unmet + share.allocated;
            used += std::min(usage, share.allocated);
            allocated += share.allocated;
        }
        return used < allocated;
    }

private:
    bool anythingToMatch() const {
        return m_cycle.offersLeft > 0 && !std::ranges::all_of(m_lists, &SubmitterList::empty);
    }

    void enlist(std::span<const SubmitterAd> ads) {
        for (const SubmitterAd& ad : ads) {
            const GroupId group = m_accountant.groupOf(ad.submitter);
            m_lists[group].push_back(&ad);
            m_shares[group].request += m_settings.useWeightedDemand ? ad.weightedIdleJobs + ad.weightedRunningJobs
                                                                    : static_cast<double>(ad.idleJobs + ad.runningJobs);
        }
        SubmitterList& rootList = m_lists[GroupTree::root];
        for (const GroupId group : m_tree.ids()) {
            if (group != GroupTree::root && m_tree[group].settings.autoregroup) {
                rootList.insert(rootList.end(), m_lists[group].begin(), m_lists[group].end());
            }
        }
    }

    void giveTurn(GroupId group, double opened, double widest) {
        const Share& share = m_shares[group];
        const double held = m_held[group];
        if (share.allocated <= 0 || m_lists[group].empty() ||
            (!m_settings.considerPreemption && held >= share.allocated)) {
            return;
        }
        const bool regrouped = m_autoregroup && group == GroupTree::root;
        takeTurn(m_cycle, m_lists[group], {regrouped ? GroupId() : group, limitOf(group, opened, widest), regrouped});
    }

    double limitOf(GroupId group, double opened, double widest) const {
        const double held = m_held[group];
        const double target = std::max(m_shares[group].allocated, m_shares[group].quota.own);
        const double gap = std::max(0.0, target - held);
        if (gap > 0 && widest == 0) {
            return 0; // HTCondor divides 0 by 0 here
        }
        double limit = gap > 0 ? std::min(target, held + gap * (opened / widest)) : target;
        if (!m_settings.useSlotWeights) {
            limit = std::floor(limit);
        }
        if (m_settings.strictEnforceQuota) {
            limit = cappedByAncestors(group, limit - held) + held;
        }
        // Even with slot weights: this is where a quota of 4.8 becomes 4.
        return std::trunc(limit);
    }

    double cappedByAncestors(GroupId group, double extra) const {
        for (; group.valid(); group = m_tree[group].parent) {
            const GroupSettings& settings = m_tree[group].settings;
            if (!settings.acceptSurplus) {
                const double cap =
                    settings.quotaKind == QuotaKind::Static ? settings.quota : m_shares[group].quota.subtree;
                extra = std::min(extra, std::max(0.0, cap - m_accountant.subtreeUsage(group)));
            }
        }
        return extra;
    }

    Cycle& m_cycle;
    const Settings& m_settings;
    const GroupTree& m_tree;
    const Accountant& m_accountant;
    Shares m_shares;
    Table<GroupId, SubmitterList> m_lists;
    Table<GroupId, double> m_held; ///< Usage at the start of the round.
    bool m_autoregroup;
    bool m_anySurplus;
};

} // namespace

Shares negotiateInRounds(Cycle& cycle, std::span<const SubmitterAd> ads, Table<GroupId, double>& lastServed) {
    Rounds rounds(cycle, ads, lastServed);
    Shares first;
    for (std::int64_t round = 0; round < cycle.market.settings.maxAllocationRounds; ++round) {
        rounds.allocate();
        if (round == 0) {
            first = rounds.shares();
        }
        rounds.giveTurns();
        if (!rounds.reviseRequests()) {
            break;
        }
    }
    for (const GroupId group : lastServed.ids()) {
        const Share& share = rounds.shares()[group];
        if (share.dealtRemainder || share.request <= 0) {
            lastServed[group] = cycle.market.moment.now();
        }
    }
    return first;
}

} // namespace quotalab
