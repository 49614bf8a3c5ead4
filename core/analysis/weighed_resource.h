#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Quotas and plots count slot weight, and promises count a resource. This returns the resource that slot weight is
/// throughout the run, named as a promise names it, or no value if the weight is something else.
std::optional<std::string> weighedResource(const Scenario& scenario, const Settings& settings);

} // namespace quotalab
