#pragma once

#include "core/simulation/result.h"

namespace quotalab {

/// Adds a cycle that comes before none of them: to the last span if it follows on, or else as a new one.
inline void extend(std::vector<CycleSpan>& spans, std::size_t cycle) {
    if (spans.empty() || spans.back().last + 1 < cycle) {
        spans.push_back({cycle, cycle});
    }
    spans.back().last = cycle;
}

} // namespace quotalab
