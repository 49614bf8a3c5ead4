#pragma once

#include <cstddef>
#include <vector>

namespace quotalab {

/// A series has one entry a cycle, unless Result::cyclesPerEntry says otherwise.
using Series = std::vector<double>;

/// Both ends belong to it.
struct CycleSpan {
    std::size_t first = 0;
    std::size_t last = 0;

    std::size_t size() const { return last - first + 1; }
    bool contains(std::size_t cycle) const { return first <= cycle && cycle <= last; }
    bool operator==(const CycleSpan&) const = default;
};

} // namespace quotalab
