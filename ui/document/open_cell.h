#pragma once

#include "core/promises/verify.h"

#include <memory>

namespace quotalab {

/// OpenCell is a cell of a matrix, whose situation is simulated in place of the scenario as it is.
struct OpenCell {
    std::shared_ptr<const Matrix> matrix;
    std::size_t row = 0;
    std::size_t column = 0;

    const Promise& promise() const { return matrix->promises[row]; }
    const Situation& situation() const { return matrix->situations[column]; }
    const PromiseCell& cell() const { return matrix->cells[row][column]; }
};

} // namespace quotalab
