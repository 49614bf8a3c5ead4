#include "core/negotiator/candidates.h"

#include "core/negotiator/pslot_preemption.h"

#include <algorithm>
#include <ranges>

namespace quotalab {
namespace {

bool comesAfter(const Candidate& left, const Candidate& right) {
    const auto order = left.ranks <=> right.ranks;
    return order != 0 ? order < 0 : left.position > right.position;
}

/// Returns a bound on what the limit affords, with room for rounding.
double dearestWithin(const SubmitterLimit& limit) {
    constexpr double slack = 1e-9;
    return limit.mayOvershoot() ? std::numeric_limits<double>::max()
                                : limit.limit - limit.spent + slack * (1 + limit.limit + std::abs(limit.spent));
}

/// Has the ads show usage as it was when the search began, for as long as it lives.
class AsAtStartOfSearch {
public:
    explicit AsAtStartOfSearch(CycleFigures& figures) : m_figures(figures) { figures.showsStartOfSearch = true; }
    ~AsAtStartOfSearch() { m_figures.showsStartOfSearch = false; }

private:
    CycleFigures& m_figures;
};

} // namespace

Candidates::Candidates(Cycle& cycle, RequestId request, const SubmitterLimits& limits, bool rankOnly)
    : m_cycle(cycle), m_matcher(cycle.matcher), m_request(request), m_limitsAtStart(limits), m_limits(limits) {
    cycle.figures.beginSearch();
    for (const bool constantRank : {true, false}) {
        addClasses(OfferKind::PreemptByRank, constantRank);
        if (!rankOnly) {
            addClasses(OfferKind::Unclaimed, constantRank);
            addClasses(OfferKind::PreemptByPriority, constantRank);
        }
    }
    if (cycle.plan.preemptsPslots()) {
        addPartitionableSlots(rankOnly);
    }
    if (cycle.plan.isPlain()) {
        listAll();
    }
}

void Candidates::addClasses(OfferKind kind, bool constantRank) {
    const MatchPlan& plan = m_cycle.plan;
    const SlotAds& slotAds = m_cycle.slotAds;
    const std::vector<OfferClassId>& classes = slotAds.classes(kind != OfferKind::Unclaimed, constantRank);
    if (classes.empty() || (kind == OfferKind::PreemptByPriority &&
                            !(plan.mayPreemptByPriority && m_matcher.allowsPreemptionAtAll(m_request)))) {
        return;
    }
    m_threshold = kind == OfferKind::PreemptByPriority ? m_matcher.thresholdOf(m_request) : m_threshold;
    if (const Rankings& rankings = constantRank ? plan.onConstantRank : plan.onVariableRank; rankings.lastForACycle) {
        const std::uint64_t key =
            rankings.of[m_request].index() << 8U | static_cast<std::uint64_t>(kind) << 1U | (constantRank ? 1U : 0U);
        OfferList& list =
            m_cycle.offerLists.try_emplace(key, classes, kind, m_request, slotAds, m_matcher).first->second;
        pushNextOf(list, kind == OfferKind::Unclaimed ? list.firstUnrefused(m_request, slotAds, m_matcher) : 0, kind);
        return;
    }
    m_matcher.meter().tick(std::ssize(classes) / 8);
    for (const OfferClassId id : classes) {
        if (slotAds[id].size == 0 || !admits(slotAds[id].sample, kind)) {
            continue;
        }
        std::optional<RankedClass> ranked = rankClass(id, kind, m_request, slotAds, m_matcher);
        if (ranked && (kind != OfferKind::PreemptByPriority || !isRefusedForNow(*ranked))) {
            m_ownClasses.push_back(std::make_unique<RankedClass>(*ranked));
            push({.candidate = {ranked->ranks, ranked->position}, .ranked = m_ownClasses.back().get()});
        }
    }
}

void Candidates::addPartitionableSlots(bool rankOnly) {
    for (auto& [id, ad, kind, victims] : findPslotPreemptions(m_cycle, m_request, rankOnly)) {
        const double cost = m_matcher.catalogue().kindOf(ad) == SlotKind::Consumption
                                ? m_matcher.consumptionCost(m_request, ad)
                                : m_matcher.factsOf(ad).weight;
        if (kind == OfferKind::PreemptByPriority && !m_limits.all.affords(cost)) {
            m_wereLimited = true;
            continue;
        }
        Candidate candidate{m_matcher.ranks(m_request, ad, kind), ad.position, id, cost};
        candidate.ranks.preemption = m_matcher.preemptionRank(m_request, ad);
        candidate.victims = static_cast<std::uint32_t>(m_victims.size());
        m_victims.push_back(std::move(victims));
        push({.candidate = candidate});
    }
}

void Candidates::push(const Entry& entry) {
    m_heap.push_back(entry);
    std::ranges::push_heap(m_heap, comesAfter, &Entry::candidate);
}

void Candidates::pushNextOf(OfferList& list, std::size_t from, OfferKind kind) {
    // Once the limit is known to have ruled out an offer, there is no need to see the others that it rules out.
    const double dearest = !m_wereLimited ? std::numeric_limits<double>::max()
                           : kind == OfferKind::Unclaimed
                               ? dearestWithin(m_limits.unclaimed)
                               : std::max(dearestWithin(m_limits.unclaimed), dearestWithin(m_limits.all));
    const bool byPriority = kind == OfferKind::PreemptByPriority;
    const OfferList::Wanted wanted{m_cycle.plan.leastSizeOf[m_request], dearest, byPriority ? m_threshold : 0};
    std::size_t place = list.find(from, wanted);
    while (byPriority && place < list.size() && isRefusedForNow(list[place])) {
        place = list.find(place + 1, wanted);
    }
    m_matcher.meter().tick(static_cast<std::int64_t>(place - std::min(place, from)) / 256);
    if (place < list.size()) {
        RankedClass& ranked = list[place];
        push({.candidate = {ranked.ranks, ranked.position}, .ranked = &ranked, .list = &list, .place = place});
    }
}

/// Within a cycle, what these clauses say of a class changes only with usage.
bool Candidates::isRefusedForNow(RankedClass& ranked) {
    const CycleFigures& figures = m_cycle.figures;
    const std::pair usages(figures.usage(ranked.holder), figures.usage(figures.accountant.groupOf(ranked.holder)));
    if (usages != ranked.refusedAt &&
        m_matcher.allowsPreemption(m_cycle.plan.preemption.perClass, m_request, m_cycle.slotAds[ranked.id].sample)) {
        return false;
    }
    ranked.refusedAt = usages;
    return true;
}

bool Candidates::admits(const Slot& slot, OfferKind kind) {
    const bool isAllowed = kind != OfferKind::PreemptByPriority ||
                           (m_matcher.catalogue().incumbentOf(slot) != m_matcher.catalogue().submitterOf(m_request) &&
                            m_matcher.allowsPreemption(m_cycle.plan.preemption.perClassAndSearch, m_request, slot));
    return isAllowed && m_matcher.matches(m_request, slot);
}

void Candidates::open(const Entry& entry) {
    RankedClass& ranked = *entry.ranked;
    const OfferClass& offers = m_cycle.slotAds[ranked.id];
    const OfferKind kind = ranked.ranks.kind;
    const bool isSpent = offers.size == 0 || (ranked.victims && ranked.firstVictimLeft == ranked.victims->size());
    if (isSpent && entry.list != nullptr) {
        entry.list->drop(entry.place);
    }
    // A class that was ranked for this search alone was admitted before that.
    if (isSpent || (entry.list != nullptr && !admits(offers.sample, kind))) {
        return;
    }
    Entry member{.candidate = entry.candidate, .ranked = &ranked, .nextUnclaimed = offers.unclaimed.begin()};
    Candidate& candidate = member.candidate;
    candidate.consumes = m_matcher.catalogue().kindOf(offers.sample) == SlotKind::Consumption;
    candidate.cost = candidate.consumes ? m_matcher.consumptionCost(m_request, offers.sample) : offers.weight;
    const bool isAffordable =
        kind == OfferKind::PreemptByRank ||
        (kind == OfferKind::Unclaimed ? m_limitsAtStart.unclaimed : m_limitsAtStart.all).affords(candidate.cost);
    if (!moveToMember(member)) {
        return;
    }
    if (isAffordable) {
        push(member);
    } else {
        m_wereLimited = true;
    }
}

bool Candidates::moveToMember(Entry& entry) {
    RankedClass& ranked = *entry.ranked;
    if (ranked.ranks.kind == OfferKind::Unclaimed) {
        if (entry.nextUnclaimed == m_cycle.slotAds[ranked.id].unclaimed.end()) {
            return false;
        }
        entry.candidate.position = entry.nextUnclaimed->first;
        entry.candidate.slot = entry.nextUnclaimed++->second.id;
        return true;
    }
    if (!ranked.victims) {
        ranked.victims = rankVictims(ranked, m_request, m_cycle.slotAds, m_matcher);
        for (const Victim& victim : *ranked.victims | std::views::take(prefetchDistance)) {
            m_cycle.slotAds.prefetch(victim.id);
            m_cycle.accountant.prefetch(victim.id);
        }
    }
    const std::vector<Victim>& victims = *ranked.victims;
    const std::vector<std::size_t>& clauses = m_cycle.plan.preemption.perSlotAndSearch;
    for (entry.place = std::max(entry.place, ranked.firstVictimLeft); entry.place < victims.size();) {
        const SlotId later = soonAfter(victims, entry.place).id;
        m_cycle.slotAds.prefetch(later);
        m_cycle.accountant.prefetch(later);
        const Victim& victim = victims[entry.place++];
        if (!m_cycle.slotAds.isOnOffer(victim.id)) {
            ranked.firstVictimLeft += ranked.firstVictimLeft + 1 == entry.place ? 1 : 0;
        } else if (ranked.ranks.kind == OfferKind::PreemptByRank || clauses.empty() ||
                   m_matcher.allowsPreemption(clauses, m_request, m_cycle.slotAds.adOf(victim.id))) {
            entry.candidate.ranks.preemption = victim.rank;
            entry.candidate.position = victim.position;
            entry.candidate.slot = victim.id;
            return true;
        }
    }
    return false;
}

std::optional<Candidate> Candidates::takeFirst() {
    if (m_listed) {
        if (m_listed->empty()) {
            return std::nullopt;
        }
        const Candidate first = m_listed->front();
        m_listed->pop_front();
        return first;
    }
    const AsAtStartOfSearch frozen(m_cycle.figures);
    if (std::optional<Entry> rest = std::exchange(m_lastTaken, {});
        rest && rest->ranked != nullptr && moveToMember(*rest)) {
        if (m_heap.empty() || comesAfter(m_heap.front().candidate, rest->candidate)) {
            return (m_lastTaken = rest)->candidate;
        }
        push(*rest);
    }
    for (std::int64_t opened = 1; !m_heap.empty(); ++opened) {
        std::ranges::pop_heap(m_heap, comesAfter, &Entry::candidate);
        const Entry best = m_heap.back();
        m_heap.pop_back();
        if (best.isMember()) {
            m_lastTaken = best;
            return best.candidate;
        }
        m_matcher.meter().tick(opened % 8 == 0 ? 1 : 0);
        open(best);
        if (best.list != nullptr) {
            pushNextOf(*best.list, best.place + 1, best.candidate.ranks.kind);
        }
    }
    return std::nullopt;
}

std::optional<Candidate> Candidates::takeAffordable(const SubmitterLimits& limits) {
    m_limits = limits;
    while (const std::optional<Candidate> best = takeFirst()) {
        if (limits.unclaimed.affords(best->cost) ||
            (best->ranks.kind != OfferKind::Unclaimed && limits.all.affords(best->cost))) {
            return best;
        }
        // The rest of its class costs the same, and what is spent only grows.
        m_lastTaken.reset();
        m_wereLimited = true;
    }
    return std::nullopt;
}

void Candidates::listAll() {
    if (m_listed) {
        return;
    }
    std::deque<Candidate> all;
    while (const std::optional<Candidate> next = takeFirst()) {
        all.push_back(*next);
    }
    m_listed = std::move(all);
}

void Candidates::offerAgain(SlotId slot, const Slot& ad) {
    assert(m_listed);
    if (!m_cycle.slotAds.isOnOffer(slot) || !m_matcher.matches(m_request, ad)) {
        return;
    }
    const Candidate again{.ranks = m_matcher.ranks(m_request, ad, OfferKind::Unclaimed),
                          .position = ad.position,
                          .slot = slot,
                          .cost = m_matcher.consumptionCost(m_request, ad),
                          .consumes = true};
    // This is HTCondor's oddity: the slot moves back past those that it should come before.
    m_listed->insert(std::ranges::find_if(*m_listed, [&](const Candidate& next) { return !comesAfter(next, again); }),
                     again);
}

} // namespace quotalab
