#pragma once

#include "core/base/progress.h"
#include "core/scenario/scenario.h"

namespace quotalab::html {

/// Verifies the scenario, and returns the markup of its matrix. It is empty if there are no promises, and there is no
/// value if the work is cancelled.
std::optional<std::string> promiseSection(const Scenario& scenario, const Progress& progress);

} // namespace quotalab::html
