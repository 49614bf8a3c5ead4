#include "core/match/slot_table.h"

#include "core/match/names.h"
#include "core/match/pairing.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Empty classes are kept up to this many, since most come back and their verdicts still hold.
constexpr std::size_t spareClasses = 2048;
/// A pool of such weights still sums to a whole number that a double holds.
constexpr double heaviestExact = 1e9;

template <typename Key, typename Row>
Key reuseOrAdd(Table<Key, Row>& table, std::vector<Key>& free) {
    if (free.empty()) {
        return table.add({});
    }
    const Key id = free.back();
    free.pop_back();
    return id;
}

} // namespace

SlotTable::SlotTable(const Catalogue& catalogue, const Settings& settings, const Classifier& classifier, Moment& moment)
    : m_catalogue(catalogue), m_settings(settings), m_classifier(classifier), m_moment(moment),
      m_machines(catalogue.machines.size()) {}

SlotId SlotTable::addMachine(MachineClassId machineClass) {
    std::vector<SlotId>& machines = m_machines[machineClass];
    const PoolPosition position{machineClass, static_cast<std::uint32_t>(machines.size())};
    return machines.emplace_back(
        add({position, m_catalogue.machines[machineClass].size, m_moment.now(), m_moment.now()}));
}

void SlotTable::removeLastMachine(MachineClassId machineClass) {
    remove(m_machines[machineClass].back());
    m_machines[machineClass].pop_back();
}

SlotId SlotTable::addDynamic(SlotId parent, Slot slot) {
    slot.position = m_slots[parent].slot.position;
    slot.position.dynamic = ++m_slots[parent].dynamicSlotsMade;
    const SlotId id = add(std::move(slot));
    m_slots[parent].dynamicSlots.push_back(id);
    return id;
}

void SlotTable::removeDynamic(SlotId id) {
    std::vector<SlotId>& siblings = m_slots[parentOf(id)].dynamicSlots;
    siblings.erase(std::ranges::find(siblings, id));
    remove(id);
}

SlotId SlotTable::parentOf(SlotId dynamic) const {
    const PoolPosition& position = m_slots[dynamic].slot.position;
    return m_machines[position.machineClass][position.machine];
}

void SlotTable::update(SlotId id, Slot slot) {
    unfile(id);
    m_slots[id].slot = std::move(slot);
    file(id);
}

void SlotTable::withdraw(SlotId id) {
    m_classes[classOf(id)].offers.erase(m_slots[id].slot.position);
}

SlotId SlotTable::add(Slot slot) {
    const SlotId id = reuseOrAdd(m_slots, m_freeSlots);
    m_slots[id] = {std::move(slot)};
    file(id);
    return id;
}

void SlotTable::remove(SlotId id) {
    unfile(id);
    m_slots[id].slotClass = {};
    m_changed.push_back(id);
    m_removed.push_back(id);
}

void SlotTable::markAllChanged() {
    forEachInPoolOrder([this](SlotId id) { m_changed.push_back(id); });
}

std::vector<SlotId> SlotTable::takeChanged() {
    // Only now may ids be reused, or a new slot would inherit an old one's match record.
    m_freeSlots.insert(m_freeSlots.end(), m_removed.begin(), m_removed.end());
    m_removed.clear();
    return std::exchange(m_changed, {});
}

void SlotTable::file(SlotId id) {
    m_moment.meter.tick();
    Entry& entry = m_slots[id];
    entry.slotClass = classFor(m_classifier.likenessOf(entry.slot));
    SlotClass& slotClass = m_classes[entry.slotClass];
    if (!m_inUse.contains(entry.slotClass)) {
        list(entry.slotClass);
    }
    ++slotClass.count;
    addToTotals(slotClass, 1);
    if (isOffered(entry.slot)) {
        m_revision += slotClass.offers.empty() ? 1 : 0;
        slotClass.offers.emplace_hint(slotClass.offers.end(), entry.slot.position, id);
    }
    m_changed.push_back(id);
}

void SlotTable::unfile(SlotId id) {
    withdraw(id);
    SlotClass& slotClass = m_classes[classOf(id)];
    addToTotals(slotClass, -1);
    if (--slotClass.count == 0) {
        m_emptied.push_back(classOf(id));
    }
}

void SlotTable::list(SlotClassId id) {
    SlotClass& slotClass = m_classes[id];
    refreshFacts(slotClass);
    m_inUse.insert(id);
    if (isOffered(slotClass.likeness)) {
        m_onOffer.insert(id);
    }
    if (slotClass.facts.value().visible) {
        ++m_totals.classesByWeight[slotClass.facts.value().weight];
    }
}

void SlotTable::unlist(SlotClassId id) {
    m_inUse.erase(id);
    m_onOffer.erase(id);
    if (const SlotFacts& facts = m_classes[id].facts.value();
        facts.visible && --m_totals.classesByWeight[facts.weight] == 0) {
        m_totals.classesByWeight.erase(facts.weight);
    }
}

void SlotTable::addToTotals(const SlotClass& slotClass, std::int64_t members) {
    const Slot& slot = slotClass.likeness;
    const SlotFacts& facts = slotClass.facts.value();
    if (facts.visible && isOffered(slot)) {
        m_totals.offers += members;
    }
    if (facts.visible && facts.inPoolSize) {
        m_totals.weight += static_cast<double>(members) * facts.weight;
        m_totals.slotCount +=
            static_cast<double>(members * (m_catalogue.isPartitionable(slot) ? slot.resources.cpus : 1));
    }
}

SlotClassId SlotTable::classFor(Slot likeness) {
    const auto [entry, isNew] = m_byLikeness.try_emplace(std::move(likeness));
    if (isNew) {
        entry->second = reuseOrAdd(m_classes, m_freeClasses);
        m_classes[entry->second].likeness = entry->first;
        m_classes[entry->second].generation = ++m_generations;
    }
    return entry->second;
}

SlotFacts SlotTable::evaluateFacts(const Slot& slot, Lifetime& lifetime) const {
    Pairing alone(slot, nullptr, m_catalogue, m_settings, m_moment);
    const auto passes = [&](const std::optional<classad::Expression>& constraint) {
        return !constraint || alone.evaluate(*constraint).isTrue();
    };
    SlotFacts facts;
    facts.advertisedWeight = usableWeight(alone.ofSlot(names::slotWeight));
    facts.weight = m_settings.negotiator.useSlotWeights ? facts.advertisedWeight : 1;
    facts.visible = passes(m_settings.negotiator.slotConstraint);
    facts.inPoolSize = passes(m_settings.negotiator.poolSizeConstraint);
    lifetime = std::max(lifetime, alone.lifetime());
    return facts;
}

void SlotTable::refreshFacts(SlotClass& slotClass) {
    if (slotClass.facts.holds(m_moment)) {
        return;
    }
    Lifetime lifetime = m_classifier.keepsResults() ? Lifetime::Run : Lifetime::Moment;
    const SlotFacts facts = evaluateFacts(slotClass.likeness, lifetime);
    slotClass.facts.set(facts, lifetime, m_moment);
    m_factsCanLapse |= lifetime != Lifetime::Run;
    m_weightsAreWhole &=
        facts.advertisedWeight == std::floor(facts.advertisedWeight) && facts.advertisedWeight <= heaviestExact;
}

void SlotTable::reclassify(const Table<GroupId, GroupId>& newIds) {
    m_classes = {};
    m_freeClasses.clear();
    m_byLikeness.clear();
    m_emptied.clear();
    forgetListing();
    forEachInPoolOrder([&](SlotId id) {
        if (std::optional<Claim>& claim = m_slots[id].slot.claim) {
            claim->negotiatingGroup = newIds[claim->negotiatingGroup];
        }
        file(id);
    });
}

void SlotTable::refresh() {
    for (const SlotClassId id : std::exchange(m_emptied, {})) {
        if (m_classes[id].count == 0 && m_inUse.contains(id)) {
            unlist(id);
        }
    }
    if (m_factsCanLapse) {
        const std::vector<SlotClassId> inUse = classesInUse();
        forgetListing();
        for (const SlotClassId id : inUse) {
            list(id);
            addToTotals(m_classes[id], static_cast<std::int64_t>(m_classes[id].count));
        }
        markAllChanged();
    }
    if (m_byLikeness.size() > 2 * classesInUse().size() + spareClasses) {
        forgetEmptyClasses();
    }
}

void SlotTable::forgetListing() {
    m_inUse = m_onOffer = {};
    m_totals = {};
    ++m_revision;
}

void SlotTable::forgetEmptyClasses() {
    for (const SlotClassId id : m_classes.ids()) {
        SlotClass& slotClass = m_classes[id];
        if (slotClass.generation != 0 && !m_inUse.contains(id)) {
            m_byLikeness.erase(slotClass.likeness);
            slotClass = {};
            m_freeClasses.push_back(id);
        }
    }
}

double usableWeight(const classad::Value& weight) {
    const double number = weight.number().value_or(1);
    return number >= 0 && std::isfinite(number) ? number : 1;
}

} // namespace quotalab
