#include "core/pool/startds.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace quotalab {

void Startds::addMachine(MachineClassId machineClass, const Resources& size, double now) {
    const PoolPosition position{machineClass, static_cast<std::uint32_t>(machineCount(machineClass))};
    m_machines[machineClass].push_back(
        {add({.position = position, .resources = size, .stateSince = now, .activitySince = now})});
}

void Startds::removeLastMachine(MachineClassId machineClass) {
    assert(m_machines[machineClass].back().dynamicSlots.empty());
    remove(m_machines[machineClass].back().own);
    m_machines[machineClass].pop_back();
}

SlotId Startds::carve(SlotId parent, const Resources& size) {
    assert((*this)[parent].resources.holds(size));
    edit(parent).resources -= size;
    PoolPosition position = (*this)[parent].position;
    Machine& machine = machineAt(position);
    position.dynamic = ++machine.dynamicSlotsMade;
    return machine.dynamicSlots.emplace_back(
        add({.position = position, .isDraining = (*this)[parent].isDraining, .resources = size}));
}

void Startds::dissolve(SlotId dynamic) {
    Machine& machine = machineAt((*this)[dynamic].position);
    edit(machine.own).resources += (*this)[dynamic].resources;
    machine.dynamicSlots.erase(std::ranges::find(machine.dynamicSlots, dynamic));
    remove(dynamic);
}

Slot& Startds::edit(SlotId id) {
    Entry& entry = m_entries[id];
    m_changed.insert(id);
    return entry.slot;
}

std::span<const SlotId> Startds::dynamicSlotsOf(SlotId parent) const {
    const PoolPosition& position = (*this)[parent].position;
    return m_machines[position.machineClass][position.machine].dynamicSlots;
}

std::vector<SlotId> Startds::inPoolOrder() const {
    std::vector<SlotId> ids;
    ids.reserve(m_entries.size());
    for (const std::vector<Machine>& machines : m_machines) {
        for (const Machine& machine : machines) {
            ids.push_back(machine.own);
            ids.insert(ids.end(), machine.dynamicSlots.begin(), machine.dynamicSlots.end());
        }
    }
    return ids;
}

SlotId Startds::add(Slot slot) {
    if (m_free.empty()) {
        m_free.push_back(m_entries.add({}));
    }
    const SlotId id = m_free.back();
    m_free.pop_back();
    edit(id) = std::move(slot);
    m_entries[id].exists = true;
    return id;
}

void Startds::remove(SlotId id) {
    assert(!occupancy(id).job.valid());
    edit(id);
    m_entries[id].exists = false;
    occupancy(id) = {.eventNumber = occupancy(id).eventNumber + 1};
    m_removed.push_back(id);
}

void Startds::markAllChanged() {
    for (const SlotId id : inPoolOrder()) {
        edit(id);
    }
}

void Startds::recycleIds() {
    m_free.insert(m_free.end(), m_removed.begin(), m_removed.end());
    m_removed.clear();
}

} // namespace quotalab
