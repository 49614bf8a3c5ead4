#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Holds the settings by the cycle at which they come into force. Those of the config itself are at 0.
using SettingsByCycle = std::map<std::int64_t, Settings>;

/// Reads the config and each of its changes. There is no value if one has errors. A change's problems have its key and
/// no file.
Outcome<SettingsByCycle> readSettingsByCycle(const Scenario& scenario);

/// With real timing, no negotiator's interval is below its NEGOTIATOR_CYCLE_DELAY. readSettingsByCycle() sees to this.
void followTiming(const Scenario& scenario, Settings& settings);
/// Warns if the cycles come faster than a real negotiator's could.
Problems warnOfIdealCycles(const NegotiatorSettings& settings);

} // namespace quotalab
