#include "core/negotiator/slot_ads.h"

#include "core/accountant/six_decimals.h"
#include "core/match/fingerprint.h"

#include <cassert>
#include <cmath>

namespace quotalab {
namespace {

void widen(OfferClass::Period& period, double time) {
    period = {std::min(period.earliest, time), std::max(period.latest, time)};
}

} // namespace

void SlotAds::update(SlotId id, const Slot* slot, Matcher& matcher) {
    matcher.meter().tick();
    Ad& ad = m_ads.grownTo(id);
    withdraw(id);
    forgetEmptiedClasses();
    m_updated.insert(id);
    const Ad old = std::exchange(ad, {});
    if (const auto part = m_partsOfMachines.find(old.position); part != m_partsOfMachines.end() && part->second == id) {
        m_partsOfMachines.erase(part);
    }
    if (const SlotFacts facts = slot != nullptr ? matcher.factsOf(*slot) : SlotFacts{.visible = false}; facts.visible) {
        const std::int64_t slotCount = matcher.catalogue().isPartitionable(*slot) ? slot->resources.cpus : 1;
        ad = {.isVisible = true,
              .inPoolSize = facts.inPoolSize,
              .claimant = slot->claim.claimant,
              .position = slot->position,
              .slotCount = static_cast<std::int32_t>(slotCount),
              .weight = facts.weight};
        m_weightsAreWhole &= isWholeWeight(facts.weight);
        offer(id, *slot, matcher);
    }
    ad.wasDropped = old.wasDropped || slot == nullptr;
    m_lapse |= matcher.factsMayLapse();
    count(ad, 1);
    count(old, -1);
    if (old.isVisible != ad.isVisible || old.weight != ad.weight) {
        if (ad.isVisible) {
            ++m_slotsByWeight[ad.weight];
        }
        if (old.isVisible && --m_slotsByWeight[old.weight] == 0) {
            m_slotsByWeight.erase(old.weight);
        }
    }
}

/// Files the slot, unless no job could have it.
void SlotAds::offer(SlotId id, const Slot& slot, const Matcher& matcher) {
    const MatchPlan& plan = matcher.plan();
    if (slot.isClaimed() ? slot.isDraining || !plan.mayPreempt(slot) : slot.isDraining && !plan.drainingStart) {
        return;
    }
    // No change of state marks the end of retirement, so a real negotiator learns of it with the next regular ad.
    const double retiresAt = slot.retiresAt() + matcher.catalogue().regularAdDelay(plan.startd);
    const bool isSafe = slot.runsJob() && slot.retirementTime > 0 && retiresAt > matcher.now();
    if (isSafe) {
        if (std::optional<double>& next = m_nextReminders.grownTo(id); !next || retiresAt < *next) {
            next = retiresAt;
            m_reminders.push({retiresAt, id});
        }
    }
    if (!isSafe || plan.settings.considerEarlyPreemption) {
        file(id, slot, matcher);
    }
    if (!isSafe && plan.preemptsPslots() && matcher.catalogue().machineOf(slot).kind != SlotKind::Static) {
        m_partsOfMachines[slot.position] = id;
    }
}

std::vector<SlotId> SlotAds::takeRetired(double now) {
    std::vector<SlotId> due;
    for (; !m_reminders.empty() && m_reminders.top().time <= now; m_reminders.pop()) {
        due.push_back(m_reminders.top().slot);
        m_nextReminders[due.back()].reset();
    }
    return due;
}

void SlotAds::count(const Ad& ad, int times) {
    const auto addTo = [&](Totals& totals) {
        totals = {totals.weight + times * ad.weight, totals.slotCount + times * ad.slotCount};
    };
    if (ad.inPoolSize) {
        addTo(m_pool);
        if (!ad.claimant.valid()) {
            addTo(m_unclaimed);
        }
    }
}

void SlotAds::recount(std::span<const SlotId> inPoolOrder) {
    // A sum of fractions depends on its order, and its last bit can cost a group a slot.
    m_pool = m_unclaimed = {};
    for (const SlotId id : inPoolOrder) {
        count(m_ads[id], 1);
    }
}

PoolMeasure SlotAds::measure(bool useSlotWeights) const {
    return {.weight = m_pool.weight,
            .size = useSlotWeights ? m_pool.weight : m_pool.slotCount,
            .unclaimed = sixDecimals(useSlotWeights ? m_unclaimed.weight : m_unclaimed.slotCount),
            .lightest = m_slotsByWeight.empty() ? PoolMeasure().lightest : m_slotsByWeight.begin()->first};
}

void SlotAds::file(SlotId id, const Slot& slot, const Matcher& matcher) {
    Ad& ad = m_ads[id];
    const std::uint64_t key = Fingerprint(matcher.classKeyOf(slot)).add(ad.weight).value();
    const auto [entry, isNew] = m_classesByKey.try_emplace(key);
    if (isNew) {
        if (m_freeClasses.empty()) {
            m_freeClasses.push_back(m_classes.add({}));
        }
        entry->second = m_freeClasses.back();
        m_freeClasses.pop_back();
        m_classes[entry->second] = {.key = key, .weight = ad.weight, .sample = slot};
        m_shelves[shelfOf(slot.isClaimed(), matcher.plan().machineOf(slot).constantRank.has_value())].insert(
            entry->second);
    }
    ad.offerClass = entry->second;
    const Offer offer{id, slot.position, slot.stateSince, slot.activitySince};
    OfferClass& offers = m_classes[ad.offerClass];
    if (slot.isClaimed()) {
        closeGaps(offers);
        ad.place = static_cast<std::uint32_t>(offers.claimed.size());
        offers.claimed.push_back(offer);
        widen(offers.stateSince, slot.stateSince);
        widen(offers.activitySince, slot.activitySince);
    } else {
        offers.unclaimed.emplace_hint(offers.unclaimed.end(), slot.position, offer);
    }
    ++offers.size;
    ++m_offerCount;
}

void SlotAds::closeGaps(OfferClass& offers) {
    if (offers.claimed.size() <= 2 * offers.size) {
        return;
    }
    std::erase_if(offers.claimed, [](const Offer& offer) { return !offer.id.valid(); });
    offers.stateSince = offers.activitySince = {};
    for (std::uint32_t place = 0; place < offers.claimed.size(); ++place) {
        m_ads[offers.claimed[place].id].place = place;
        widen(offers.stateSince, offers.claimed[place].stateSince);
        widen(offers.activitySince, offers.claimed[place].activitySince);
    }
}

void SlotAds::withdraw(SlotId id) {
    const OfferClassId offerClass = std::exchange(m_ads[id].offerClass, {});
    if (!offerClass.valid()) {
        return;
    }
    OfferClass& offers = m_classes[offerClass];
    if (offers.sample.isClaimed()) {
        offers.claimed[m_ads[id].place].id = {};
    } else {
        offers.unclaimed.erase(m_ads[id].position);
    }
    --m_offerCount;
    if (--offers.size == 0) {
        m_emptiedClasses.push_back(offerClass);
    }
}

Slot SlotAds::adOf(SlotId id) const {
    const OfferClass& offers = classOf(id);
    Slot ad = offers.sample;
    (ad.isClaimed() ? offers.claimed[m_ads[id].place] : offers.unclaimed.at(m_ads[id].position)).applyTo(ad);
    return ad;
}

void SlotAds::withdrawAll() {
    for (const SlotId id : m_ads.ids()) {
        withdraw(id);
    }
}

void SlotAds::forgetEmptiedClasses() {
    for (const OfferClassId id : m_emptiedClasses) {
        m_classesByKey.erase(m_classes[id].key);
        for (IdSet<OfferClassId>& shelf : m_shelves) {
            shelf.erase(id);
        }
        m_freeClasses.push_back(id);
    }
    m_emptiedClasses.clear();
}

} // namespace quotalab
