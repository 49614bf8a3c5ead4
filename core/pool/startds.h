#pragma once

#include "core/base/id_set.h"
#include "core/match/catalogue.h"

#include <limits>
#include <span>

namespace quotalab {

/// What a startd knows of a slot beyond its ad.
struct Occupancy {
    RequestId job{}; ///< It is not valid unless a job runs or is about to.
    /// What the slot waits for is due then. Its one event that counts has this number, and may be for earlier.
    double dueAt = 0;
    double eventAt = std::numeric_limits<double>::infinity();
    std::uint32_t eventNumber = 0;
    bool isBackfill = false; ///< The job was accepted while the machine was draining.
    double weight = 0;       ///< This is the slot's SlotWeight, as it was counted for the job.
    double firstRank = 0;    ///< This is the slot's Rank for the claim's first job.
};

/// The slots of all the pool's machines. It is a value, and it notes which slots change.
class Startds {
public:
    explicit Startds(std::size_t machineClasses) : m_machines(machineClasses) {}

    /// Adds an unclaimed machine after the last of its class.
    void addMachine(MachineClassId machineClass, const Resources& size, double now);
    /// The machine must have no dynamic slots left.
    void removeLastMachine(MachineClassId machineClass);
    /// Takes these resources from a partitionable slot, which must hold them, for a new dynamic slot.
    SlotId carve(SlotId parent, const Resources& size);
    /// Returns a dynamic slot's resources to its parent, and removes it.
    void dissolve(SlotId dynamic);

    /// Says that the slot will soon be looked at.
    void prefetch(SlotId id) const { m_entries.prefetch(id); }
    bool exists(SlotId id) const { return m_entries[id].exists; }
    const Slot& operator[](SlotId id) const { return m_entries[id].slot; }
    /// Returns the slot for a change to anything but its position and its size.
    Slot& edit(SlotId id);
    const Occupancy& occupancy(SlotId id) const { return m_entries[id].occupancy; }
    Occupancy& occupancy(SlotId id) { return m_entries[id].occupancy; }

    /// No id reaches this, and there are at most so many slots.
    std::size_t capacity() const { return m_entries.size(); }
    std::size_t machineCount(MachineClassId machineClass) const { return m_machines[machineClass].size(); }
    /// Returns the own slot of a machine, which is counted from 0 in its class.
    SlotId machine(MachineClassId machineClass, std::size_t number) const {
        return m_machines[machineClass][number].own;
    }
    /// Returns the own slot of the machine that this slot is part of.
    SlotId machineOf(SlotId id) const {
        return machine((*this)[id].position.machineClass, (*this)[id].position.machine);
    }
    std::span<const SlotId> dynamicSlotsOf(SlotId parent) const;
    std::vector<SlotId> inPoolOrder() const;

    /// Returns the slots that came, went or changed since the last call.
    std::vector<SlotId> takeChanged() { return m_changed.take(); }
    void markAllChanged();
    /// Lets new slots have the ids of those that are gone. The accountant must have dropped their match records.
    void recycleIds();

private:
    struct Entry {
        Slot slot;
        Occupancy occupancy{};
        bool exists = false;
    };
    struct Machine {
        SlotId own;
        std::uint32_t dynamicSlotsMade = 0;
        std::vector<SlotId> dynamicSlots{};
    };

    Machine& machineAt(PoolPosition position) { return m_machines[position.machineClass][position.machine]; }
    SlotId add(Slot slot);
    void remove(SlotId id);

    Table<SlotId, Entry> m_entries;
    Table<MachineClassId, std::vector<Machine>> m_machines;
    IdCollector<SlotId> m_changed;
    std::vector<SlotId> m_removed;
    std::vector<SlotId> m_free;
};

} // namespace quotalab
