#pragma once

#include "core/scenario/scenario.h"

namespace quotalab {

/// Returns what the scenario's config seems to mean on its pool: the quotas of the top groups and the static ones
/// below them, caps, groups that get only leftovers, and a full pool if groups may borrow. At most the 12 largest
/// groups get a floor, because each adds two situations. The scenario must have passed checkScenario().
std::vector<Promise> impliedPromises(const Scenario& scenario);

} // namespace quotalab
