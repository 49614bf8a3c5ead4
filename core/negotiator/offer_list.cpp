#include "core/negotiator/offer_list.h"

#include <algorithm>

namespace quotalab {
namespace {

/// With this, a search need not rank the members of a class until none of another is sure to come before them.
float highestPreemptionRank(const OfferClass& offers, RequestId request, Matcher& matcher) {
    const MatchPlan& plan = matcher.plan();
    if (!plan.preemptionRankPeaksAtAnEnd) {
        return std::numeric_limits<float>::infinity();
    }
    // The rank reads only one of the two times.
    Slot oldest = offers.sample;
    oldest.stateSince = offers.stateSince.earliest;
    oldest.activitySince = offers.activitySince.earliest;
    Slot youngest = offers.sample;
    youngest.stateSince = offers.stateSince.latest;
    youngest.activitySince = offers.activitySince.latest;
    return std::max(matcher.preemptionRank(request, oldest), matcher.preemptionRank(request, youngest));
}

} // namespace

std::optional<RankedClass> rankClass(OfferClassId id, OfferKind kind, RequestId request, const SlotAds& slotAds,
                                     Matcher& matcher) {
    const OfferClass& offers = slotAds[id];
    if (offers.size == 0 || matcher.offerKind(request, offers.sample) != kind) {
        return std::nullopt;
    }
    RankedClass ranked{matcher.ranks(request, offers.sample, kind), {MachineClassId(0)}, id};
    if (kind == OfferKind::Unclaimed) {
        ranked.position = offers.unclaimed.begin()->first;
    } else {
        ranked.holder = matcher.catalogue().incumbentOf(offers.sample);
        ranked.ranks.preemption = highestPreemptionRank(offers, request, matcher);
    }
    return ranked;
}

std::vector<Victim> rankVictims(const RankedClass& ranked, RequestId request, const SlotAds& slotAds,
                                Matcher& matcher) {
    const MatchPlan& plan = matcher.plan();
    const OfferClass& offers = slotAds[ranked.id];
    matcher.meter().tick(std::ssize(offers.claimed) / 32);
    std::vector<Victim> victims;
    Slot member = offers.sample;
    const Offer* judged = nullptr;
    bool isAllowed = false;
    float rank = lowestRank;
    for (const Offer& offer : offers.claimed) {
        if (!offer.id.valid()) {
            continue;
        }
        // Slots that were claimed in one cycle lie together, and mostly need only one judging.
        if (judged == nullptr || plan.preemptionTellsSlotsApart || offer.stateSince != judged->stateSince ||
            offer.activitySince != judged->activitySince) {
            judged = &offer;
            offer.applyTo(member);
            isAllowed = ranked.ranks.kind == OfferKind::PreemptByRank ||
                        matcher.allowsPreemption(plan.preemption.perSlot, request, member);
            rank = isAllowed ? matcher.preemptionRank(request, member) : lowestRank;
        }
        if (isAllowed) {
            victims.reserve(offers.size);
            victims.push_back({rank, offer.position, offer.id});
        }
    }
    std::ranges::sort(victims, [](const Victim& left, const Victim& right) {
        return left.rank != right.rank ? left.rank > right.rank : left.position < right.position;
    });
    return victims;
}

OfferList::OfferList(const std::vector<OfferClassId>& classes, OfferKind kind, RequestId request,
                     const SlotAds& slotAds, Matcher& matcher) {
    matcher.meter().tick(std::ssize(classes) / 8);
    for (const OfferClassId id : classes) {
        if (std::optional<RankedClass> ranked = rankClass(id, kind, request, slotAds, matcher)) {
            m_classes.push_back(std::move(*ranked));
        }
    }
    std::ranges::sort(m_classes, [](const RankedClass& left, const RankedClass& right) {
        const auto order = left.ranks <=> right.ranks;
        return order != 0 ? order > 0 : left.position < right.position;
    });
    m_sizes = decltype(m_sizes)(size());
    for (std::size_t place = 0; place < size(); ++place) {
        const OfferClass& offers = slotAds[m_classes[place].id];
        const Slot& slot = offers.sample;
        // A limit does not rule out preemption by rank, and what a consumption policy costs depends on the job.
        const bool costsItsWeight =
            kind != OfferKind::PreemptByRank && matcher.catalogue().kindOf(slot) != SlotKind::Consumption;
        m_sizes.set(place, {static_cast<double>(slot.resources.cpus), static_cast<double>(slot.resources.memory),
                            static_cast<double>(slot.resources.disk),
                            costsItsWeight ? -offers.weight : std::numeric_limits<double>::infinity(),
                            kind == OfferKind::PreemptByPriority ? matcher.thresholdLevelOf(slot) : 0});
    }
}

std::size_t OfferList::firstUnrefused(RequestId request, const SlotAds& slotAds, Matcher& matcher) {
    const Request& asked = matcher.catalogue().requests[request];
    std::size_t& place = m_firstUnrefused[{matcher.plan().autoclusterOf[asked.batch], asked.size}];
    const auto isOfNoUse = [&](const OfferClass& offers) {
        return offers.size == 0 || matcher.refusesAllLike(request, offers.sample);
    };
    while (place < size() && isOfNoUse(slotAds[m_classes[place].id])) {
        ++place;
    }
    return place;
}

} // namespace quotalab
