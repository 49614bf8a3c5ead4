#pragma once

#include <cstdint>
#include <limits>
#include <map>

namespace quotalab {

/// Sums over the slots that the negotiator sees. They are adjusted as slots change, so those of fractions are not
/// exact to the last bit.
struct PoolTotals {
    // Of the slots that count for the pool's size.
    double weight = 0;
    double slotCount = 0; ///< A partitionable slot counts as its free cores.

    std::int64_t offers = 0;                       ///< Slots that are unclaimed, or might be preempted.
    std::map<double, std::size_t> classesByWeight; ///< Of SlotTable::classesInUse().

    double lightest() const {
        return classesByWeight.empty() ? std::numeric_limits<double>::max() : classesByWeight.begin()->first;
    }
};

} // namespace quotalab
