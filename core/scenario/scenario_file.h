#pragma once

#include "core/base/input_file.h"
#include "core/scenario/scenario.h"

#include <string_view>

namespace quotalab {

/// A scenario that comes back has passed checkScenario(). Its config may still have errors, so that it can be opened
/// and mended. `file` is the name that problems give.
Outcome<Scenario> parseScenario(std::string_view json, const std::string& file);
Outcome<Scenario> loadScenario(const InputFile& file);

/// Whether the file is meant as a scenario, valid or not. Ads come as JSON too, so its name or its "format" decides.
bool isScenarioFile(const InputFile& file);

/// Returns the scenario with the promises of a file of them in place of its own, and with that file's situations if it
/// has any. `file` is the name that problems give.
Outcome<Scenario> parsePromises(std::string_view json, const std::string& file, Scenario scenario);
Outcome<Scenario> loadPromises(const InputFile& file, Scenario scenario);
/// Returns such a file, of the scenario's promises and situations.
std::string promisesJson(const Scenario& scenario);

std::string scenarioJson(const Scenario& scenario);
Problems saveScenario(const Scenario& scenario, const std::string& path);

} // namespace quotalab
