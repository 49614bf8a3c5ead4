#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

// What an import supplies where it has no ads, so that a config has something to show at once.
namespace quotalab {

/// Enough machines for every quota, on which these jobs can run.
MachineClass plainPool(const Settings& settings, const std::vector<Batch>& jobs);

/// A backlog of one-core jobs for each group without subgroups, or for three users if there are no groups. Each could
/// fill the pool for the whole run.
std::vector<Batch> plainLoad(const Settings& settings, const Scenario& scenario);

} // namespace quotalab
