#include "core/negotiator/rounds.h"

#include "core/negotiator/group_order.h"
#include "core/negotiator/turn.h"
#include "core/negotiator/turn_limit.h"
#include "core/quota/allocation.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

class Rounds {
public:
    Rounds(Cycle& cycle, std::span<const SubmitterAd> ads, const Table<GroupId, GroupHistory>& histories)
        : m_cycle(cycle), m_settings(cycle.market.settings), m_tree(cycle.market.tree),
          m_accountant(cycle.market.accountant), m_trace(cycle.trace), m_shares(m_tree.size()), m_lists(m_tree.size()),
          m_held(m_tree.size()), m_exact(m_tree.size()),
          m_autoregroup(m_settings.negotiator.autoregroup ||
                        std::ranges::any_of(m_settings.negotiator.groups, &GroupSettings::autoregroup)),
          m_anySurplus(m_settings.negotiator.acceptSurplus ||
                       std::ranges::any_of(m_settings.negotiator.groups, &GroupSettings::acceptSurplus)) {
        giveQuotas(m_tree, m_shares, cycle.pool.size, m_settings.negotiator.allowOversubscription, cycle.rules);
        for (const GroupId group : m_tree.ids()) {
            m_shares[group].lastServed = histories[group].lastServed;
            m_shares[group].owed = histories[group].owed;
            if (m_trace != nullptr) {
                m_trace->quotas.add(m_shares[group].quota);
            }
        }
        enlist(ads);
    }

    const Shares& shares() const { return m_shares; }
    /// The allocations before their fractions were settled.
    const Table<GroupId, double>& exact() const { return m_exact; }

    void allocate(std::int64_t round) {
        m_round = round;
        allocateShares(m_tree, m_shares, m_cycle.rules);
        for (const GroupId group : m_tree.ids()) {
            m_exact[group] = m_shares[group].allocated;
            m_held[group] = m_accountant.usage(group);
        }
        settleFractions(m_tree, m_shares, m_settings.negotiator.useSlotWeights, m_cycle.rules);
        if (m_trace != nullptr) {
            traceAllocation();
        }
        if (m_autoregroup) {
            m_shares[GroupTree::root].allocated = m_shares[GroupTree::root].quota.own = m_cycle.pool.size;
        }
        for (const GroupId group : m_tree.ids()) {
            m_cycle.market.moment.quotas.grownTo(group) = m_shares[group].quota.own;
        }
    }

    void giveTurns() {
        while (makePasses() == Passes::Pruned) {
            allocate(m_round);
        }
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
    enum class Passes { Done, Pruned };

    bool anythingToMatch() const {
        return m_cycle.offersLeft > 0 && !std::ranges::all_of(m_lists, &SubmitterList::empty);
    }

    void enlist(std::span<const SubmitterAd> ads) {
        for (const SubmitterAd& ad : ads) {
            const GroupId group = m_accountant.groupOf(ad.submitter);
            m_lists[group].push_back(&ad);
            m_shares[group].request += m_settings.negotiator.useWeightedDemand
                                           ? ad.weightedIdleJobs + ad.weightedRunningJobs
                                           : static_cast<double>(ad.idleJobs + ad.runningJobs);
        }
        SubmitterList& rootList = m_lists[GroupTree::root];
        for (const GroupId group : m_tree.ids()) {
            if (group != GroupTree::root && m_tree[group].settings.autoregroup) {
                rootList.insert(rootList.end(), m_lists[group].begin(), m_lists[group].end());
            }
        }
    }

    /// Each pass lets the widest gap close by the round-robin rate, and the others in proportion.
    Passes makePasses() {
        if (!anythingToMatch() && m_trace == nullptr) {
            return Passes::Done;
        }
        auto order = orderGroups(m_settings.negotiator.groupSort, m_shares, m_autoregroup, m_cycle.market.moment);
        if (m_cycle.rules.remainders == RemainderRule::Carry) {
            // Oversubscribed quotas allocate slots that do not exist, and then only going first repays a debt.
            std::ranges::stable_sort(order.begin(), order.end() - (m_autoregroup ? 1 : 0), std::greater(),
                                     [&](GroupId group) { return wholePart(std::max(0.0, m_shares[group].owed)); });
        }
        if (m_trace != nullptr) {
            m_trace->rounds.back().order = order;
        }
        Pass pass;
        for (const GroupId group : m_tree.ids()) {
            const Share& share = m_shares[group];
            pass.widest = std::max(pass.widest, (m_anySurplus ? share.allocated : share.quota.own) - m_held[group]);
        }
        do {
            pass.opened = std::min(pass.opened + m_settings.negotiator.roundRobinRate, pass.widest);
            for (const GroupId group : order) {
                giveTurn(group, pass);
            }
            if (m_cycle.rules.overlap == OverlapRule::Prune && anythingToMatch() && pruneRefused()) {
                return Passes::Pruned;
            }
        } while (!pass.isLast() && anythingToMatch());
        return Passes::Done;
    }

    /// Returns whether a group with nobody left to serve gave up some of its allocation.
    bool pruneRefused() {
        bool pruned = false;
        for (const GroupId group : m_tree.ids()) {
            Share& share = m_shares[group];
            const double usage = m_accountant.usage(group);
            if (m_lists[group].empty() && usage < std::min(share.allocated, share.request)) {
                share.request = usage;
                pruned = true;
            }
        }
        return pruned;
    }

    void giveTurn(GroupId group, Pass pass) {
        const Share& share = m_shares[group];
        const double held = m_held[group];
        if (m_trace != nullptr) {
            m_trace->rounds.back().standings[group].limit =
                limitOfTurn(m_cycle, m_shares, group, held, {pass.widest, pass.widest});
        }
        if (m_cycle.offersLeft == 0 || share.allocated <= 0 || m_lists[group].empty() ||
            (!m_settings.negotiator.considerPreemption && held >= share.allocated)) {
            return;
        }
        const bool regrouped = m_autoregroup && group == GroupTree::root;
        const double limit = limitOfTurn(m_cycle, m_shares, group, held, pass).whole;
        const std::size_t before = m_cycle.matches.size();
        takeTurn(m_cycle, m_lists[group], {regrouped ? GroupId() : group, limit, regrouped});
        if (const std::size_t made = m_cycle.matches.size() - before;
            m_trace != nullptr && (made > 0 || pass.isLast())) {
            m_trace->turns.push_back({m_round, group, regrouped, limit, before, made});
        }
    }

    void traceAllocation() {
        RoundTrace& round = m_trace->rounds.emplace_back(RoundTrace{m_round});
        for (const GroupId group : m_tree.ids()) {
            round.standings.add({m_shares[group].request, m_exact[group], m_shares[group].allocated, m_held[group]});
        }
    }

    Cycle& m_cycle;
    const Settings& m_settings;
    const GroupTree& m_tree;
    const Accountant& m_accountant;
    NegotiationTrace* m_trace;
    Shares m_shares;
    Table<GroupId, SubmitterList> m_lists;
    Table<GroupId, double> m_held; ///< Usage at the start of the round.
    Table<GroupId, double> m_exact;
    std::int64_t m_round = 0;
    bool m_autoregroup;
    bool m_anySurplus;
};

} // namespace

Shares negotiateInRounds(Cycle& cycle, std::span<const SubmitterAd> ads, Table<GroupId, GroupHistory>& histories) {
    Rounds rounds(cycle, ads, histories);
    Shares first;
    Table<GroupId, double> firstExact;
    for (std::int64_t round = 0; round < cycle.market.settings.negotiator.maxAllocationRounds; ++round) {
        rounds.allocate(round);
        if (round == 0) {
            first = rounds.shares();
            firstExact = rounds.exact();
        }
        rounds.giveTurns();
        if (!rounds.reviseRequests()) {
            break;
        }
    }
    for (const GroupId group : histories.ids()) {
        const Share& share = rounds.shares()[group];
        if (share.dealtRemainder || share.request <= 0) {
            histories[group].lastServed = cycle.market.moment.now();
        }
        // A larger gap is no matter of rounding.
        if (const double lost = firstExact[group] - cycle.market.accountant.usage(group); std::abs(lost) < 1) {
            histories[group].owed += lost;
        }
    }
    return first;
}

} // namespace quotalab
