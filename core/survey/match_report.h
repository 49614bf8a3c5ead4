#pragma once

#include "core/config/settings.h"
#include "core/match/side.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// A condition that keeps a batch off some slots.
struct Obstacle {
    Side side = Side::Job; ///< Whose condition it is.
    std::string attribute; ///< Where it stands, such as Requirements, Start or a knob.
    std::string clause;
    std::int64_t ruledOut = 0;
    std::int64_t ruledOutAlone = 0; ///< Startds that would match but for it.
    std::int64_t undefinedOn = 0;   ///< Startds on which it is undefined, which often means a misspelt attribute.

    bool operator==(const Obstacle&) const = default;
};

struct MatchReport {
    std::int64_t slotCount = 0;
    std::int64_t matching = 0;
    std::int64_t matchingUnclaimed = 0;
    std::vector<Obstacle> obstacles; ///< The one that rules out most comes first.
};

/// Sets a batch against the slots that the run starts with, with the clock at the batch's submission. The scenario
/// must have passed checkScenario().
MatchReport reportMatches(const Scenario& scenario, const Settings& settings, std::size_t batch);

} // namespace quotalab
