#pragma once

#include "core/promises/pool_sizes.h"

namespace quotalab::html {

/// Returns the markup of the scenario's matrix, and verifies what it is not given. It is empty if there are no
/// promises, and there is no value if the work is cancelled.
std::optional<std::string> promiseSection(const Scenario& scenario, const Progress& progress,
                                          const Matrix* knownMatrix = nullptr, const PoolSizes* knownSizes = nullptr);

} // namespace quotalab::html
