#pragma once

#include "core/backtest/stretch.h"
#include "core/config/settings.h"

namespace quotalab {

/// A stretch of a history as an ordinary scenario.
struct Replay {
    Scenario scenario;
    /// For each of History::fates that was in the queue during the stretch, this has its index in Scenario::jobs.
    std::vector<std::optional<std::size_t>> batches;
    /// Jobs held so many cores at the start for which the machines have no room. They start as idle jobs.
    std::int64_t unseatedCores = 0;
};

/// The jobs that ran when the stretch began hold their slots, those that waited wait, and the others arrive when they
/// were submitted. Each runs as long as it did, but the simulation alone decides when it starts.
/// The history must have passed checkHistory(), and the settings are those of its config.
Replay replayOf(const History& history, const Stretch& stretch, const Settings& settings);

} // namespace quotalab
