#include "app/cli/scenario_input.h"

#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"

namespace quotalab::cli {

std::optional<Scenario> openScenario(const std::string& path, const Call& call) {
    const std::optional<std::int64_t> cycles = call.integer("cycles", 1, INT64_MAX);
    Outcome<Scenario> scenario = loadScenario(path);
    if (report(scenario.problems) != ExitStatus::Success) {
        return {};
    }
    scenario.value->cycles = cycles.value_or(scenario.value->cycles);
    return std::move(scenario.value);
}

std::optional<Result> runScenario(const Scenario& scenario, const std::string& path, RunOptions options) {
    Outcome<Result> result = withProgress("Simulating", [&](const Progress& progress) {
        options.progress = progress;
        return simulate(scenario, options);
    });
    if (report(locatedIn(path, result.problems)) != ExitStatus::Success || interrupted()) {
        return {};
    }
    return std::move(result.value);
}

} // namespace quotalab::cli
