#include "core/negotiator/candidates.h"

#include <algorithm>

namespace quotalab {
namespace {

constexpr auto comesAfter = [](const Candidate& left, const Candidate& right) {
    const auto order = left.prospect.ranks <=> right.prospect.ranks;
    return order != 0 ? order < 0 : left.position > right.position;
};

bool isClaimed(const Prospect& prospect) {
    return prospect.ranks.kind != OfferKind::Unclaimed;
}

} // namespace

Candidates::Candidates(const Market& market, BatchId batch, const Budgets& budgets, bool rankOnly)
    : m_market(market), m_batch(batch) {
    if (rankOnly && !market.classifier.mayPreempt()) {
        return;
    }
    std::vector<Prospect> eligible;
    for (const Prospect& prospect :
         rankOnly ? market.matcher.prospectsByRank(batch) : market.matcher.prospects(batch)) {
        if (isEligible(prospect, budgets)) {
            eligible.push_back(prospect);
        }
    }
    // offerAgain() leaves the candidates out of order, which only a plain list can follow.
    m_listed = std::ranges::any_of(eligible, &Prospect::consumes);
    for (const Prospect& prospect : eligible) {
        if (m_listed || (isClaimed(prospect) && market.classifier.preemptionRankIsLive())) {
            appendMembers(prospect);
        } else {
            pushClass(prospect);
        }
    }
    if (m_listed) {
        std::ranges::sort(m_queue, comesAfter);
    }
}

bool Candidates::isEligible(const Prospect& prospect, const Budgets& budgets) {
    const SlotClass& slotClass = m_market.slotTable[prospect.slotClass];
    if (slotClass.offers.empty()) {
        return false;
    }
    if (prospect.ranks.kind == OfferKind::PreemptByRank) {
        return true;
    }
    if (isClaimed(prospect)) {
        const SubmitterId holder = m_market.catalogue.claimants[slotClass.likeness.claim->claimant].submitter;
        if (holder == m_market.queues.ownerOf(m_batch) ||
            !m_market.matcher.mayPreemptByPriority(m_batch, prospect.slotClass)) {
            return false;
        }
    }
    const bool affordable = (isClaimed(prospect) ? budgets.all : budgets.unclaimed).affords(prospect.cost);
    m_limitedByAllowance |= !affordable;
    return affordable;
}

void Candidates::pushClass(const Prospect& prospect) {
    const auto& offers = m_market.slotTable[prospect.slotClass].offers;
    if (offers.empty()) {
        return;
    }
    Candidate& added = m_queue.emplace_back(Candidate{prospect, offers.begin()->first, offers.begin()->second, true});
    if (isClaimed(prospect)) {
        // Ahead of any real rank, so that every class that ties so far is opened before a slot is picked.
        added.prospect.ranks.preemption = std::numeric_limits<float>::infinity();
    }
    std::ranges::push_heap(m_queue, comesAfter);
}

void Candidates::appendMembers(const Prospect& prospect) {
    for (const auto& [position, slot] : m_market.slotTable[prospect.slotClass].offers) {
        Candidate& added = m_queue.emplace_back(Candidate{prospect, position, slot});
        if (isClaimed(prospect)) {
            added.prospect.ranks.preemption = m_market.matcher.preemptionRank(m_batch, slot);
        }
        if (!m_listed) {
            std::ranges::push_heap(m_queue, comesAfter);
        }
    }
}

std::optional<Candidate> Candidates::pop() {
    if (const auto resume = std::exchange(m_resume, std::nullopt)) {
        pushClass(*resume);
    }
    while (!m_queue.empty()) {
        if (!m_listed) {
            std::ranges::pop_heap(m_queue, comesAfter);
        }
        const Candidate best = m_queue.back();
        m_queue.pop_back();
        if (!best.wholeClass || !isClaimed(best.prospect)) {
            return best;
        }
        appendMembers(best.prospect);
    }
    return std::nullopt;
}

std::optional<Candidate> Candidates::takeFirst() {
    const std::optional<Candidate> best = pop();
    if (best && best->wholeClass) {
        m_resume = best->prospect;
    }
    return best;
}

std::optional<Candidate> Candidates::takeAffordable(const Budgets& budgets) {
    while (const std::optional<Candidate> best = takeFirst()) {
        const Prospect& prospect = best->prospect;
        if (budgets.unclaimed.affords(prospect.cost) || (isClaimed(prospect) && budgets.all.affords(prospect.cost))) {
            return best;
        }
        // The rest of its class costs the same, and what is spent only grows.
        m_resume.reset();
        m_limitedByAllowance = true;
    }
    return std::nullopt;
}

void Candidates::offerAgain(SlotId slot) {
    const auto prospect = m_market.matcher.prospect(m_batch, m_market.slotTable.classOf(slot));
    if (!prospect) {
        return;
    }
    const Candidate again{*prospect, m_market.slotTable[slot].position, slot};
    // HTCondor's oddity: the slot moves back past those that it should come before.
    const auto stop =
        std::find_if(m_queue.rbegin(), m_queue.rend(), [&](const Candidate& next) { return !comesAfter(next, again); });
    m_queue.insert(stop.base(), again);
}

} // namespace quotalab
