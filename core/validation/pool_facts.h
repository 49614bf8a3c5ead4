#pragma once

#include "core/base/problem.h"
#include "core/config/settings.h"
#include "core/scenario/scenario.h"

#include <map>
#include <set>

namespace quotalab {

/// Attribute names as they are spelled, by their lower case.
using AttributeNames = std::map<std::string, std::string>;

/// PoolFacts holds what validation needs of a scenario besides its config. It is gathered once, so that checking an
/// edit of the config never walks a large pool.
struct PoolFacts {
    /// The jobs that name one group.
    struct Demand {
        std::size_t firstBatch = 0;
        double cores = 0;
        double jobs = 0;
    };

    double cores = 0;
    double slotCount = 0;                 ///< As the negotiator counts without slot weights.
    std::map<std::string, Demand> demand; ///< By the group as the jobs spell it. Empty for none.
    AttributeNames attributes;            ///< That some slot or job has.
    std::set<std::string> schedds;        ///< In lower case, with and without what follows an "@".
    std::map<SlotKind, std::string> firstClassOfKind;
    bool hasRealTiming = false;
    Problems problems; ///< Warnings that no config can change.

    double poolSize(const Settings& settings) const { return settings.negotiator.useSlotWeights ? cores : slotCount; }
};

/// The scenario must have passed checkScenario().
PoolFacts factsOf(const Scenario& scenario);

} // namespace quotalab
