#include "core/negotiator/negotiator.h"

#include "core/negotiator/submitter_constraint.h"
#include "core/negotiator/turn.h"

namespace quotalab {
namespace {

Table<GroupId, double> usageByGroup(const Cycle& cycle) {
    Table<GroupId, double> usage;
    for (const GroupId group : cycle.plan.tree.ids()) {
        usage.add(cycle.accountant.usage(group));
    }
    return usage;
}

void negotiateWithoutGroups(Cycle& cycle, std::span<const SubmitterAd> ads) {
    SubmitterList everyone;
    for (const SubmitterAd& ad : ads) {
        everyone.push_back(&ad);
    }
    takeTurn(cycle, everyone, {});
    if (cycle.trace != nullptr) {
        cycle.trace->turns.push_back(
            {.group = GroupTree::root, .limit = cycle.pool.size, .matchCount = cycle.matches.size()});
    }
}

/// Has the matcher show the cycle's figures in the ads for as long as it lives.
class FiguresInAds {
public:
    explicit FiguresInAds(Cycle& cycle) : m_matcher(cycle.matcher) { m_matcher.setCycle(&cycle.figures); }
    ~FiguresInAds() { m_matcher.setCycle(nullptr); }

private:
    Matcher& m_matcher;
};

} // namespace

Negotiator::Negotiator(const MatchPlan& plan, Accountant accountant, AllocationRules rules)
    : m_plan(&plan), m_rules(rules), m_accountant(std::move(accountant)), m_concurrency(plan),
      m_histories(plan.tree.size()) {}

CycleOutcome Negotiator::negotiate(std::vector<SubmitterAd> ads, Queues& queues, Matcher& matcher, bool withTrace) {
    assert(&matcher.plan() == m_plan);
    matcher.meter().enter(Phase::Accounting);
    m_accountant.age(matcher.now() - m_lastCycle.value_or(matcher.now()));
    m_lastCycle = matcher.now();
    m_nextCycleAt = matcher.now() + static_cast<double>(m_plan->settings.interval);
    reconcile();
    if (m_plan->settings.submitterConstraint) {
        std::erase_if(ads, [&](const SubmitterAd& ad) { return !passesSubmitterConstraint(ad, matcher); });
    }
    for (const SubmitterAd& ad : ads) {
        m_accountant.meet(ad.submitter);
    }

    matcher.meter().enter(Phase::Allocating);
    std::optional<NegotiationTrace> notes = withTrace ? std::optional(NegotiationTrace()) : std::nullopt;
    NegotiationTrace* trace = notes ? &*notes : nullptr;
    Cycle cycle{*m_plan, matcher, m_accountant, m_slotAds, m_concurrency, queues, m_rules, pool(), trace};
    cycle.figures.previousQuotas = std::move(m_quotas);
    cycle.matches.reserve(m_matchesExpected);
    const FiguresInAds shown(cycle);
    if (trace != nullptr) {
        trace->heldBefore = usageByGroup(cycle);
    }
    Shares firstRound;
    if (m_plan->tree.hasGroups()) {
        firstRound = negotiateInRounds(cycle, ads, m_histories);
    } else {
        negotiateWithoutGroups(cycle, ads);
    }
    if (trace != nullptr) {
        trace->heldAfter = usageByGroup(cycle);
    }
    m_matchesExpected = cycle.matches.size() + cycle.matches.size() / 4;
    m_quotas = std::move(cycle.figures.quotas);
    return {0,
            cycle.pool.size,
            std::move(firstRound),
            std::move(cycle.matches),
            m_accountant.takeMatchChanges(),
            std::move(ads),
            std::move(notes)};
}

void Negotiator::reschedule(double now) {
    const double earliest = m_lastCycle ? *m_lastCycle + static_cast<double>(m_plan->settings.cycleDelay) : now;
    // Two cycles never share an instant, or a batch that materializes late would have them follow without end.
    m_nextCycleAt = std::min(m_nextCycleAt, std::max({now, earliest, m_lastCycle.value_or(now - 1) + 1}));
}

void Negotiator::reconfigure(const MatchPlan& plan, double now) {
    m_nextCycleAt = now;
    const GroupTree& oldTree = std::exchange(m_plan, &plan)->tree;
    m_accountant.reconfigure(plan.settings, plan.tree);
    m_concurrency.reconfigure(plan);
    m_slotAds.withdrawAll();
    m_histories = Table<GroupId, GroupHistory>(plan.tree.size());
    const Table<GroupId, double> old = std::exchange(m_quotas, {});
    if (old.size() == 0 || !plan.tree.hasGroups()) {
        return;
    }
    m_quotas = Table<GroupId, double>(plan.tree.size());
    // It goes backwards, so that a group's own quota replaces those of descendants that are gone.
    for (std::size_t index = old.size(); index-- > 0;) {
        m_quotas[plan.tree.deepestOn(oldTree[GroupId(index)].settings.name)] = old[GroupId(index)];
    }
}

void Negotiator::restart(bool matchRecordsSurvive) {
    m_quotas = {};
    m_histories = Table<GroupId, GroupHistory>(m_plan->tree.size());
    m_accountant.recountGroups();
    if (!matchRecordsSurvive) {
        m_accountant.loseMatchRecords();
    }
}

/// Brings the match records into line with the slots. Only a slot whose ad has changed can be out of line.
void Negotiator::reconcile() {
    m_accountant.dischargeParts();
    const auto submitterOf = [&](ClaimantId claimant) {
        return claimant.valid() ? m_plan->catalogue->claimants[claimant].submitter : SubmitterId();
    };
    // Usage stops at zero, which a group can reach early after a reconfig. So, as in HTCondor, removals come first.
    const std::vector<SlotId> updated = m_slotAds.takeUpdated();
    for (const SlotId slot : updated) {
        const auto [claimant, weight] = m_slotAds.holdingOf(slot);
        m_concurrency.setHolder(slot, claimant);
        if (m_slotAds.takeWasDropped(slot) || m_accountant.chargedFor(slot) != submitterOf(claimant)) {
            m_accountant.discharge(slot);
        }
    }
    for (const SlotId slot : updated) {
        if (const auto [claimant, weight] = m_slotAds.holdingOf(slot); claimant.valid()) {
            m_accountant.meet(submitterOf(claimant));
            m_accountant.charge(slot, submitterOf(claimant), weight);
        }
    }
    m_concurrency.recount();
}

} // namespace quotalab
