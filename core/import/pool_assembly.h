#pragma once

#include "core/import/ad_records.h"

#include <optional>

namespace quotalab {

/// Where a slot's ad has gone in the scenario.
struct PlacedSlot {
    const SlotRecord* record = nullptr;
    const PlacedSlot* parent = nullptr;
    SlotSize carved;
    std::vector<Device> carvedDevices;
    std::size_t machineClass = 0;
    std::int64_t machine = 0;
    std::optional<std::size_t> batch; ///< That of the job ad which runs here.
    std::size_t job = 0;              ///< That job's position in its batch, in the order of the queue.
};

/// The placed slots by name. They point into the records, which must outlive them.
using PlacedSlots = std::unordered_map<std::string_view, PlacedSlot>;

/// Makes the recorded slots the scenario's machine classes, with dynamic slots returned to their parents.
PlacedSlots assemblePool(AdRecords& records, bool keepSlotNames, Scenario& scenario);

void takeSize(auto& sized, const SlotSize& size) {
    sized.cpus = size.cpus;
    sized.memory = size.memory;
    sized.disk = size.disk;
    sized.resources = size.resources;
}

} // namespace quotalab
