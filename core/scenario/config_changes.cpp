#include "core/scenario/config_changes.h"

#include "core/scenario/key_check.h"
#include "core/scenario/limits.h"

#include <algorithm>

namespace quotalab {

void followTiming(const Scenario& scenario, Settings& settings) {
    const auto follow = [&](NegotiatorSettings& negotiator) {
        negotiator.interval = std::max(negotiator.interval, scenario.timing ? negotiator.cycleDelay : 0);
    };
    follow(settings.negotiator);
    std::ranges::for_each(settings.otherNegotiators, follow);
}

Problems warnOfIdealCycles(const NegotiatorSettings& settings) {
    if (settings.interval >= settings.cycleDelay) {
        return {};
    }
    return {{Severity::Warning,
             "cycles-too-close",
             {.file = "", .key = "timing"},
             "Cycles are simulated " + std::to_string(settings.interval) + " s apart, but a real negotiator waits " +
                 std::to_string(settings.cycleDelay) +
                 " s (NEGOTIATOR_CYCLE_DELAY). Give the scenario real timing, or lower that knob too."}};
}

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
    for (auto& [cycle, inForce] : settings) {
        followTiming(scenario, inForce);
    }
    append(problems, warnOfIdealCycles(settings.at(0).negotiator));
    return {std::move(settings), std::move(problems)};
}

} // namespace quotalab
