#pragma once

#include "core/base/meter.h"
#include "core/config/settings.h"
#include "core/match/catalogue.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Makes the ads of the scenario's machines and jobs. The scenario must have passed checkScenario().
Catalogue catalogueOf(const Scenario& scenario, const Settings& settings, Meter& meter);

/// Whether catalogueOf() gives the same under both.
bool giveTheSameAds(const Settings& one, const Settings& other);

/// Returns the amounts in the order of the catalogue's other resources.
std::vector<std::int64_t> otherAmounts(const ResourceAmounts& amounts, const Catalogue& catalogue);

} // namespace quotalab
