#pragma once

#include "core/config/settings.h"
#include "core/match/catalogue.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// "<group>.<user>@<domain>", or "<user>@<domain>" with no group.
std::string submitterName(const Batch& batch, const Settings& settings);

/// The scenario's machines and jobs as ads, and its submitters.
struct ScenarioAds {
    Catalogue catalogue;
    /// In scenario order: that of their first batches.
    Table<SubmitterId, std::string> submitters;
    Table<BatchId, SubmitterId> owners;
    /// What one idle job adds to its submitter's WeightedIdleJobs.
    Table<BatchId, double> idleWeights;
};

/// The scenario must have passed checkScenario().
ScenarioAds adsOf(const Scenario& scenario, const Settings& settings);

/// The amounts in the order of the catalogue's other resources.
std::vector<std::int64_t> otherAmounts(const ResourceAmounts& amounts, const Catalogue& catalogue);

} // namespace quotalab
