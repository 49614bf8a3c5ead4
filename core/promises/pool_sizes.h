#pragma once

#include "core/promises/verify.h"

namespace quotalab {

/// A range of pool sizes in cores. Both ends were tried.
struct SizeRange {
    double least = 0;
    double most = 0;

    bool operator==(const SizeRange&) const = default;
};

/// This says at which sizes of the pool each promise holds while every group is busy.
struct PoolSizes {
    SizeRange tried{};
    /// Each promise has the ranges in which it is kept, in ascending order, or no value if no size tests it.
    std::vector<std::optional<std::vector<SizeRange>>> kept{};
};

/// Simulates the pool from a quarter to twice its size, and narrows down where a promise begins to break. The matrix
/// must be that of this scenario. There is no value if the work is cancelled.
std::optional<PoolSizes> poolSizesOf(const Scenario& scenario, const Matrix& matrix, const Progress& progress = {});

} // namespace quotalab
