#pragma once

#include <span>

namespace quotalab {

/// How one figure varies between runs that differ only in their seed.
struct Scatter {
    double least = 0;
    double mean = 0;
    double most = 0;
    /// Whether chance alone would put the mean so far from 0 less than once in 100 times, by Student's t-test. It is
    /// meant for differences between runs with the same seeds. One run alone never stands out.
    bool standsOut = false;

    bool operator==(const Scatter&) const = default;
};

/// There must be a value.
Scatter scatterOf(std::span<const double> values);

} // namespace quotalab
