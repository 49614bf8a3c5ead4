#pragma once

#include "core/validation/diagnosis.h"
#include "core/validation/pool_facts.h"

namespace quotalab {

/// All that is wrong with a config, errors first: the problems of its `reading`, and what HTCondor accepts but nobody
/// meant. With no pool, what depends on its size or its ads is left unsaid.
Diagnoses validate(const Config& config, const SettingsReading& reading, const PoolFacts* pool);

/// The scenario must have passed checkScenario().
Diagnoses validate(const Scenario& scenario);

Problems problemsOf(const Diagnoses& diagnoses);

} // namespace quotalab
