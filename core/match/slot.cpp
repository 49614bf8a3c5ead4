#include "core/match/slot.h"

#include <QHashFunctions>

#include <algorithm>
#include <functional>

namespace quotalab {

bool Resources::holds(const Resources& part) const {
    return cpus >= part.cpus && memory >= part.memory && disk >= part.disk &&
           std::ranges::equal(others, part.others, std::greater_equal());
}

Resources& Resources::operator+=(const Resources& part) {
    cpus += part.cpus;
    memory += part.memory;
    disk += part.disk;
    std::ranges::transform(others, part.others, others.begin(), std::plus());
    return *this;
}

Resources& Resources::operator-=(const Resources& part) {
    cpus -= part.cpus;
    memory -= part.memory;
    disk -= part.disk;
    std::ranges::transform(others, part.others, others.begin(), std::minus());
    return *this;
}

std::size_t Slot::Hash::operator()(const Slot& slot) const {
    const auto& [machineClass, machine, dynamic] = slot.position;
    const auto& [cpus, memory, disk, others] = slot.resources;
    const Claim claim = slot.claim.value_or(Claim{});
    return qHashMulti(qHashRange(others.begin(), others.end()), machineClass.index(), machine, dynamic, cpus, memory,
                      disk, claim.claimant.index(), claim.currentRank, slot.stateSince, slot.activitySince);
}

} // namespace quotalab
