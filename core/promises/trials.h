#pragma once

#include "core/config/settings.h"
#include "core/promises/verify.h"

#include <stop_token>

// A trial is one run of one situation with one seed. verify() and the solver both judge a config by these.
namespace quotalab {

struct Trial {
    std::size_t situation = 0; ///< It is an index in a list of situations.
    std::uint64_t seed = 0;

    auto operator<=>(const Trial&) const = default;
};

/// Returns the settings of a scenario that can be verified, or else why it cannot be.
Outcome<Settings> settingsToVerify(const Scenario& scenario);

/// Returns every situation's trials with so many seeds, from the one that is `skipped` after the scenario's own. One
/// that has no chance in it has the scenario's own seed alone, and so no trial if that is skipped.
std::vector<Trial> trialsOf(const Scenario& scenario, const Settings& settings, std::span<const Situation> situations,
                            std::size_t seeds, std::size_t skipped = 0);

/// Returns the scenario that a trial runs.
Scenario scenarioOfTrial(const Scenario& scenario, const Settings& settings, const Situation& situation,
                         std::uint64_t seed);

/// Runs a trial and judges these promises by it. Its problems name the situation. There is no value if the run is
/// refused or stopped.
Outcome<std::vector<Reading>> runTrial(const Scenario& scenario, const Settings& settings, const Situation& situation,
                                       std::uint64_t seed, std::span<const Promise> promises,
                                       const std::stop_token& stop);

/// Puts the readings of some trials together. The first readings of each are those of the scenario's promises. No
/// cell has a cause yet.
Matrix matrixOf(const Scenario& scenario, std::vector<Situation> situations, std::span<const Trial> trials,
                std::span<const std::vector<Reading>> readings);

} // namespace quotalab
