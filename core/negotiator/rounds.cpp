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
        : m_cycle(cycle), m_settings(cycle.plan.settings), m_tree(cycle.plan.tree), m_accountant(cycle.accountant),
          m_trace(cycle.trace), m_shares(m_tree.size()), m_lists(m_tree.size()), m_held(m_tree.size()),
          m_exact(m_tree.size()),
          m_autoregroup(m_settings.autoregroup || std::ranges::any_of(m_settings.groups, &GroupSettings::autoregroup)),
          m_anySurplus(m_settings.acceptSurplus ||
                       std::ranges::any_of(m_settings.groups, &GroupSettings::acceptSurplus)) {
        giveQuotas(m_tree, m_shares, cycle.pool.size, m_settings.allowOversubscription, cycle.rules);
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
    /// Returns the allocations before their fractions were settled.
    const Table<GroupId, double>& exact() const { return m_exact; }

    void allocate(std::int64_t round) {
        m_round = round;
        m_cycle.matcher.meter().tick(1 + std::ssize(m_tree) / 8);
        allocateShares(m_tree, m_shares, m_cycle.rules);
        for (const GroupId group : m_tree.ids()) {
            m_exact[group] = m_shares[group].allocated;
            m_held[group] = m_accountant.usage(group);
        }
        settleFractions(m_tree, m_shares, m_settings.useSlotWeights, m_cycle.rules);
        if (m_trace != nullptr) {
            traceAllocation();
        }
        if (m_autoregroup) {
            m_shares[GroupTree::root].allocated = m_shares[GroupTree::root].quota.own = m_cycle.pool.size;
        }
        for (const GroupId group : m_tree.ids()) {
            m_cycle.figures.quotas.grownTo(group) = m_shares[group].quota.own;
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

    bool anythingToMatch() const { return m_cycle.hasOffers() && !std::ranges::all_of(m_lists, &SubmitterList::empty); }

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

    /// Each pass lets the widest gap close by the round-robin rate, and the others in proportion.
    Passes makePasses() {
        if (!anythingToMatch() && m_trace == nullptr) {
            return Passes::Done;
        }
        auto order = orderGroups(m_cycle, m_shares, m_round, m_autoregroup);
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
        int idlePasses = 0;
        do {
            if (idlePasses >= 2) {
                skipIdlePasses(pass);
            }
            m_cycle.matcher.meter().tick(1 + std::ssize(order) / 32);
            pass.opened = std::min(pass.opened + m_settings.roundRobinRate, pass.widest);
            const std::size_t changesBefore = m_changes;
            for (const GroupId group : order) {
                giveTurn(group, pass);
            }
            idlePasses = m_changes == changesBefore ? idlePasses + 1 : 0;
            if (m_cycle.rules.overlap == OverlapRule::Prune && anythingToMatch() && pruneRefused()) {
                return Passes::Pruned;
            }
        } while (!pass.isLast() && anythingToMatch());
        return Passes::Done;
    }

    /// Two passes in a row have changed nothing, so neither will any other until it gives some group another limit.
    /// This moves on to just before that one.
    void skipIdlePasses(Pass& pass) const {
        const double rate = m_settings.roundRobinRate;
        const auto isAlike = [&](double passesAhead) {
            const Pass other{std::min(pass.opened + passesAhead * rate, pass.widest), pass.widest};
            m_cycle.matcher.meter().tick(1 + std::ssize(m_tree) / 32);
            for (const GroupId group : m_tree.ids()) {
                if (hasTurn(group) && usefulLimit(group, other) != usefulLimit(group, pass)) {
                    return false;
                }
            }
            return !other.isLast();
        };
        double ahead = 1;
        if (!isAlike(-1)) {
            return;
        }
        while (isAlike(2 * ahead)) {
            ahead *= 2;
        }
        // HTCondor adds the rate pass by pass, which can round differently. It would hardly finish more of them.
        constexpr double mostAdded = 4096;
        if (ahead > mostAdded) {
            pass.opened += (ahead - 1) * rate;
        }
        for (int added = 1; ahead <= mostAdded && added < ahead; ++added) {
            pass.opened += rate;
        }
    }

    /// A limit far beyond what the pool has is no different from any other such.
    double usefulLimit(GroupId group, Pass pass) const {
        return std::min(limitOfTurn(m_cycle, m_shares, group, m_held[group], pass).whole,
                        2 * (m_cycle.pool.weight + m_accountant.usage(group) + 1));
    }

    bool hasTurn(GroupId group) const {
        const double allocated = m_shares[group].allocated;
        return allocated > 0 && !m_lists[group].empty() && (m_settings.considerPreemption || m_held[group] < allocated);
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
        const double held = m_held[group];
        if (m_trace != nullptr) {
            m_trace->rounds.back().standings[group].limit =
                limitOfTurn(m_cycle, m_shares, group, held, {pass.widest, pass.widest});
        }
        if (!m_cycle.hasOffers() || !hasTurn(group)) {
            return;
        }
        const bool regrouped = m_autoregroup && group == GroupTree::root;
        const double limit = limitOfTurn(m_cycle, m_shares, group, held, pass).whole;
        const std::size_t before = m_cycle.matches.size();
        const std::size_t listed = m_lists[group].size();
        takeTurn(m_cycle, m_lists[group], {regrouped ? GroupId() : group, limit, regrouped});
        const std::size_t made = m_cycle.matches.size() - before;
        m_changes += made + listed - m_lists[group].size();
        if (m_trace != nullptr && (made > 0 || pass.isLast())) {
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
    const NegotiatorSettings& m_settings;
    const GroupTree& m_tree;
    const Accountant& m_accountant;
    NegotiationTrace* m_trace;
    Shares m_shares;
    Table<GroupId, SubmitterList> m_lists;
    Table<GroupId, double> m_held; ///< This is the usage at the start of the round.
    Table<GroupId, double> m_exact;
    std::int64_t m_round = 0;
    std::size_t m_changes = 0; ///< It counts the matches, and the submitters that were removed from a list.
    bool m_autoregroup;
    bool m_anySurplus;
};

} // namespace

Shares negotiateInRounds(Cycle& cycle, std::span<const SubmitterAd> ads, Table<GroupId, GroupHistory>& histories) {
    Rounds rounds(cycle, ads, histories);
    Shares first;
    Table<GroupId, double> firstExact;
    for (std::int64_t round = 0; round < cycle.plan.settings.maxAllocationRounds; ++round) {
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
            histories[group].lastServed = cycle.matcher.now();
        }
        // A larger gap is no matter of rounding.
        if (const double lost = firstExact[group] - cycle.accountant.usage(group); std::abs(lost) < 1) {
            histories[group].owed += lost;
        }
    }
    return first;
}

} // namespace quotalab
