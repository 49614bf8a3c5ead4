#pragma once

#include "core/base/problem.h"
#include "core/scenario/scenario.h"

#include <string_view>

namespace quotalab {

/// A scenario that comes back has passed checkScenario(). Its config may still have errors, so that it can be opened
/// and mended. `file` is the name that problems give.
Outcome<Scenario> parseScenario(std::string_view json, const std::string& file);
Outcome<Scenario> loadScenario(const std::string& path);

/// Whether the file is meant as a scenario, valid or not. Ads come as JSON too, so its name or its "format" decides.
bool isScenarioFile(const std::string& path);

std::string scenarioJson(const Scenario& scenario);
Problems saveScenario(const Scenario& scenario, const std::string& path);

} // namespace quotalab
