#pragma once

#include "core/solver/goal.h"

namespace quotalab {

/// Returns the promise with the round amount nearest to its own that these trials keep. There is none if it has no
/// amount, or nothing would be left of it. `index` is that of its readings.
std::optional<Promise> nearestKept(const Promise& promise, std::size_t index, std::span<const TrialReadings> trials);

} // namespace quotalab
