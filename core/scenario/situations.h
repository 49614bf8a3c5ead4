#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

namespace quotalab {

inline constexpr std::string_view asIsName = "as-is";

/// Returns the usual situations for the scenario's promises and then the user's own, also those that are switched off.
std::vector<Situation> allSituationsOf(const Scenario& scenario);
bool isSwitchedOff(const Situation& situation, const SituationChoices& choices);
/// Returns those that are to be tried.
std::vector<Situation> situationsOf(const Scenario& scenario);

/// Returns a sentence on what happens in it.
std::string describe(const Situation& situation);

/// Derives an ordinary scenario. The settings are those of its config, and its promises must have passed
/// checkPromisedNames(). The answer may be past a limit of checkScenario().
Scenario scenarioIn(const Situation& situation, Scenario scenario, const Settings& settings);

/// Whether its result can depend on its seed.
bool hasChance(const Scenario& scenario);

/// Returns how much of a resource the machines have at this time. An empty name stands for cores.
double poolTotalOf(const Scenario& scenario, const std::string& resource, Seconds time);

} // namespace quotalab
