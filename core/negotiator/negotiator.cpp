#include "core/negotiator/negotiator.h"

#include "core/negotiator/trace.h"
#include "core/negotiator/turn.h"

namespace quotalab {
namespace {

Table<GroupId, double> usageByGroup(const Market& market) {
    Table<GroupId, double> usage;
    for (const GroupId group : market.tree.ids()) {
        usage.add(market.accountant.usage(group));
    }
    return usage;
}

} // namespace

Negotiator::Negotiator(const Market& market, AllocationRules rules)
    : m_market(market), m_concurrency(market.settings.negotiator.concurrencyLimits, market.catalogue), m_rules(rules),
      m_histories(market.tree.size()) {}

CycleOutcome Negotiator::negotiate(std::span<const SubmitterAd> ads, NegotiationTrace* trace) {
    Moment& moment = m_market.moment;
    moment.meter.enter(Phase::Accounting);
    m_market.accountant.age(moment.now() - m_lastCycle.value_or(moment.now()));
    m_lastCycle = moment.now();
    reconcile();
    for (const SubmitterAd& ad : ads) {
        m_market.accountant.meet(ad.submitter);
    }

    const PoolMeasure pool = measurePool();
    Cycle cycle{m_market, m_concurrency, pool, pool.offers, m_rules, trace};
    if (trace != nullptr) {
        trace->heldBefore = usageByGroup(m_market);
    }
    Shares firstRound;
    moment.previousQuotas = moment.quotas;
    moment.setNegotiating(true);
    moment.meter.enter(Phase::Allocating);
    if (m_market.tree.hasGroups()) {
        firstRound = negotiateInRounds(cycle, ads, m_histories);
    } else {
        SubmitterList everyone;
        for (const SubmitterAd& ad : ads) {
            everyone.push_back(&ad);
        }
        takeTurn(cycle, everyone, {});
        if (trace != nullptr) {
            trace->turns.push_back({.group = GroupTree::root, .limit = pool.size, .matchCount = cycle.matches.size()});
        }
    }
    if (trace != nullptr) {
        trace->heldAfter = usageByGroup(m_market);
    }
    moment.setNegotiating(false);
    return {pool.size, std::move(firstRound), std::move(cycle.matches)};
}

void Negotiator::reconfigure(const Table<GroupId, GroupId>& newIds) {
    const GroupTree& tree = m_market.tree;
    m_histories = Table<GroupId, GroupHistory>(tree.size());
    const Table<GroupId, double> old = std::exchange(m_market.moment.quotas, {});
    if (old.size() == 0 || !tree.hasGroups()) {
        return;
    }
    m_market.moment.quotas = Table<GroupId, double>(tree.size());
    // Backwards, so that a group's own quota replaces those of descendants that are gone.
    for (std::size_t index = old.size(); index-- > 0;) {
        m_market.moment.quotas[newIds[GroupId(index)]] = old[GroupId(index)];
    }
}

void Negotiator::restart(bool matchRecordsSurvive) {
    m_market.moment.quotas = {};
    reconfigure({});
    if (!matchRecordsSurvive) {
        m_market.accountant.loseMatchRecords();
        m_market.slotTable.markAllChanged();
    }
}

/// Brings the match records into line with the slots. Only a slot that has changed can be out of line.
void Negotiator::reconcile() {
    SlotTable& table = m_market.slotTable;
    Accountant& accountant = m_market.accountant;
    accountant.dischargeParts();
    for (const SlotId slot : table.takeChanged()) {
        const bool claimed = table.exists(slot) && table[slot].claim && table.factsOf(slot).visible;
        const ClaimantId claimant = claimed ? table[slot].claim->claimant : ClaimantId();
        m_concurrency.setHolder(slot, claimant);
        if (claimed) {
            const SubmitterId submitter = m_market.catalogue.claimants[claimant].submitter;
            accountant.meet(submitter);
            accountant.charge(slot, submitter, table.factsOf(slot).weight);
        } else {
            accountant.discharge(slot);
        }
    }
    m_concurrency.recount();
}

PoolMeasure Negotiator::measurePool() const {
    const SlotTable& table = m_market.slotTable;
    const PoolTotals& totals = table.totals();
    PoolMeasure pool{
        .weight = totals.weight, .lightest = totals.lightest(), .offers = static_cast<std::size_t>(totals.offers)};
    if (!table.weightsAreSimple()) {
        // A sum of fractions depends on its order, and its last bit can cost a group a slot.
        pool.weight = 0;
        table.forEachInPoolOrder([&](SlotId slot) {
            const SlotFacts& facts = table.factsOf(slot);
            pool.weight += facts.visible && facts.inPoolSize ? facts.weight : 0;
        });
    }
    pool.size = m_market.settings.negotiator.useSlotWeights ? pool.weight : totals.slotCount;
    return pool;
}

} // namespace quotalab
