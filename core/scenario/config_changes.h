#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// The settings that come into force at a cycle. Those of the config itself are at 0.
using SettingsByCycle = std::map<std::int64_t, Settings>;

/// No value if the config, or one of its changes, has errors. A change's problems have its key and no file.
Outcome<SettingsByCycle> readSettingsByCycle(const Scenario& scenario);

} // namespace quotalab
