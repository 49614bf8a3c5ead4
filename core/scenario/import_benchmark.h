#pragma once

#include "core/base/problem.h"

#include <cstdint>

namespace quotalab {

struct ImportFigures {
    std::int64_t ads = 0;
    std::int64_t bytes = 0; ///< Of the -long text.
    double cpuSeconds = 0;
    std::int64_t memoryBytes = 0; ///< How far the process's resident memory rose. 0 where the system does not say.
};

/// Writes the slot ads of a full pool of 32-core machines, at today's size, to a temporary file, and imports them.
Outcome<ImportFigures> benchmarkImport(std::int64_t ads);

} // namespace quotalab
