#include "core/import/pool_assembly.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

void combine(SlotSize& into, const SlotSize& other, const auto& operation) {
    into.cpus = operation(into.cpus, other.cpus);
    into.memory = operation(into.memory, other.memory);
    into.disk = operation(into.disk, other.disk);
    for (const auto& [name, amount] : other.resources) {
        into.resources[name] = operation(into.resources[name], amount);
    }
}

/// The ads of one machine are not all of one instant, so what is left and what is carved may not add up to the total.
SlotSize fullSize(const SlotRecord& slot, const SlotSize& carved) {
    SlotSize size = slot.size;
    combine(size, carved, std::plus());
    combine(size, slot.total, [](std::int64_t sum, std::int64_t total) { return total > 0 ? total : sum; });
    combine(size, carved, std::ranges::max);
    return size;
}

/// Machines that agree in all of this are one class.
struct MachineKind {
    std::size_t shape = 0;
    SlotSize size;
    std::vector<std::size_t> devices;

    auto operator<=>(const MachineKind&) const = default;
};

/// Merges disk sizes, which differ a little from machine to machine. Sizes within a tenth of each other, with no job's
/// request between them, all count as the largest of them.
class DiskSizes {
public:
    void add(std::int64_t disk) { m_countsAs[disk] = disk; }

    void merge(const std::set<std::int64_t>& requests) {
        std::optional<std::int64_t> largest;
        for (auto& [disk, countsAs] : m_countsAs) {
            if (!largest || disk < *largest - *largest / 10 ||
                requests.upper_bound(disk) != requests.upper_bound(*largest)) {
                largest = disk;
            }
            countsAs = *largest;
        }
    }

    std::int64_t countsAs(std::int64_t disk) const { return m_countsAs.at(disk); }

private:
    std::map<std::int64_t, std::int64_t, std::greater<>> m_countsAs;
};

class PoolAssembly {
public:
    PoolAssembly(AdRecords& records, Scenario& scenario) : m_records(records), m_scenario(scenario) {}

    PlacedSlots build(bool keepSlotNames) && {
        m_scenario.machines.clear();
        m_scenario.events.clear();
        for (SlotRecord& slot : m_records.slotAds) {
            slot.shape = m_records.slotShapes.restored(slot.shape);
            m_slots[slot.name].record = &slot;
        }
        for (const SlotRecord& slot : m_records.slotAds) {
            findParent(slot);
        }
        std::vector<PlacedSlot*> machines;
        std::map<MachineKind, DiskSizes> disks;
        for (const SlotRecord& record : m_records.slotAds) {
            if (PlacedSlot& slot = m_slots[record.name]; slot.parent == nullptr) {
                machines.push_back(&slot);
                disks[kindOf(slot)].add(fullSize(record, slot.carved).disk);
            }
        }
        for (auto& [kind, sizes] : disks) {
            sizes.merge(m_records.diskRequests);
        }
        for (PlacedSlot* slot : machines) {
            MachineKind kind = kindOf(*slot);
            kind.size.disk = disks[kind].countsAs(fullSize(*slot->record, slot->carved).disk);
            addMachine(*slot, kind, keepSlotNames);
        }
        return std::move(m_slots);
    }

private:
    void findParent(const SlotRecord& slot) {
        if (!slot.dynamic) {
            return;
        }
        const auto parent = m_slots.find(parentNameOf(slot.name));
        if (parent == m_slots.end() || parent->second.record->dynamic ||
            m_records.slotShapes[parent->second.record->shape].slot == SlotKind::Static) {
            ++m_records.assumed["Dynamic slots taken as static, because their partitionable slot has no ad"];
            return;
        }
        m_slots[slot.name].parent = &parent->second;
        combine(parent->second.carved, slot.size, std::plus());
        std::ranges::copy(slot.devices, std::back_inserter(parent->second.carvedDevices));
    }

    static MachineKind kindOf(const PlacedSlot& slot) {
        MachineKind kind{slot.record->shape, fullSize(*slot.record, slot.carved), {}};
        kind.size.disk = 0;
        std::set<std::string_view> names;
        for (const std::vector<Device>* devices : {&slot.record->devices, &slot.carvedDevices}) {
            for (const Device& device : *devices) {
                if (names.insert(device.name).second) {
                    kind.devices.push_back(device.properties);
                }
            }
        }
        std::ranges::sort(kind.devices);
        return kind;
    }

    /// Writes lists such as AvailableGPUs. Each names every device, free or not, and the resource's count says how many
    /// are left.
    void listDevices(const MachineKind& kind, MachineClass& machines) const {
        AttributeTexts lists;
        for (const std::size_t index : kind.devices) {
            const DeviceShape& device = m_records.deviceShapes[index];
            std::string& list = lists["Available" + device.resource];
            list += (list.empty() ? "" : ", ") + device.ad;
        }
        for (const auto& [name, list] : lists) {
            machines.attributes[name] = "{ " + list + " }";
        }
    }

    void addMachine(PlacedSlot& slot, const MachineKind& kind, bool keepName) {
        const SlotRecord& record = *slot.record;
        const SlotSize& size = kind.size;
        if (size.cpus == 0) {
            ++m_records.leftOut["slots without a core"];
            return;
        }
        if (size.cpus > record.size.cpus + slot.carved.cpus) {
            ++m_records.assumed["Partitionable slots with cores taken as free, because their dynamic slots have no ad"];
        }
        const auto [entry, isNew] = m_classes.try_emplace(kind, m_scenario.machines.size());
        if (isNew) {
            MachineClass& machines = m_scenario.machines.emplace_back(m_records.slotShapes[record.shape]);
            takeSize(machines, size);
            listDevices(kind, machines);
            machines.name = std::to_string(size.cpus) + "-core";
            if (const int like = ++m_classesOfSize[size.cpus]; like > 1) {
                machines.name += "." + std::to_string(like);
            }
        }
        MachineClass& machines = m_scenario.machines[entry->second];
        slot.machineClass = entry->second;
        slot.machine = ++machines.count;
        if (record.draining) {
            machines.draining.push_back(slot.machine);
            ++m_records.assumed["Draining slots, which take jobs again once they are empty"];
        }
        if (keepName) {
            machines.slotNames.push_back(record.name);
        }
    }

    AdRecords& m_records;
    Scenario& m_scenario;
    PlacedSlots m_slots;
    std::map<MachineKind, std::size_t> m_classes;
    std::map<std::int64_t, int> m_classesOfSize;
};

} // namespace

PlacedSlots assemblePool(AdRecords& records, bool keepSlotNames, Scenario& scenario) {
    return PoolAssembly(records, scenario).build(keepSlotNames);
}

} // namespace quotalab
