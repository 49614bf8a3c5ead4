#pragma once

#include "core/import/assembly.h"

namespace quotalab {

/// What was read, left out and assumed to make this scenario, a sentence each.
std::vector<std::string> summaryOf(const Snapshot& snapshot, LoadSource load, const Scenario& scenario);

/// Describes the pool, as in "32 cores in 1 machine class".
std::string poolInWords(const Scenario& scenario);

} // namespace quotalab
