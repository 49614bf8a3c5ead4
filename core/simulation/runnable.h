#pragma once

#include "core/scenario/config_changes.h"

namespace quotalab {

/// The scenario's settings, unless it or its config has errors, or a run would pass a limit.
Outcome<SettingsByCycle> settingsToRun(const Scenario& scenario);

} // namespace quotalab
