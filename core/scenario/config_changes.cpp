#include "core/scenario/config_changes.h"

#include "core/scenario/key_check.h"
#include "core/scenario/limits.h"

#include <algorithm>

namespace quotalab {

Outcome<SettingsByCycle> readSettingsByCycle(const Scenario& scenario) {
    SettingsReading reading = readSettings(scenario.config);
    SettingsByCycle settings{{0, std::move(reading.settings)}};
    Problems problems = reading.problems;
    Config config = scenario.config;
    const auto changes = std::min<std::size_t>(scenario.configChanges.size(), limits::configChanges);
    for (std::size_t index = 0; index < changes && !hasErrors(problems); ++index) {
        const ConfigChange& change = scenario.configChanges[index];
        // The blank line ends any line that was left to be continued.
        config.text += "\n\n";
        for (const std::string& line : change.lines) {
            config.text += line + "\n";
        }
        const Problems before = std::move(reading.problems);
        reading = readSettings(config);
        for (Problem problem : reading.problems) {
            if (std::ranges::find(before, problem) == before.end()) {
                problem.where = {.file = "", .key = KeyCheck::entryKey("config_changes", index)};
                problems.push_back(std::move(problem));
            }
        }
        settings[change.cycle] = std::move(reading.settings);
    }
    if (hasErrors(problems)) {
        return {{}, std::move(problems)};
    }
    return {std::move(settings), std::move(problems)};
}

} // namespace quotalab
