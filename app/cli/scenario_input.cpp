#include "app/cli/scenario_input.h"

#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "core/scenario/limits.h"
#include "core/scenario/plain.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"

#include <algorithm>

namespace quotalab::cli {

std::optional<Scenario> openScenario(const std::string& path, const Call& call) {
    const std::optional<std::int64_t> cycles = call.integer("cycles", 1, INT64_MAX);
    Outcome<Scenario> scenario = loadScenario(path);
    if (report(scenario.problems) != ExitStatus::Success) {
        return {};
    }
    scenario.value->cycles = cycles.value_or(scenario.value->cycles);
    if (call.has("busy")) {
        std::ranges::move(plainLoad(readSettings(scenario.value->config).settings, *scenario.value),
                          std::back_inserter(scenario.value->jobs));
    }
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

std::size_t seedsOf(const Call& call, std::size_t byDefault) {
    const std::optional<std::int64_t> seeds = call.integer("seeds", 1, limits::seeds);
    return seeds ? static_cast<std::size_t>(*seeds) : byDefault;
}

std::optional<Ensemble> runSeeds(const FinishedRun& run, const std::optional<FinishedRun>& baseline,
                                 std::size_t seeds) {
    Outcome<Ensemble> ensemble = withProgress(
        "Running seeds", [&](const Progress& progress) { return runEnsemble(run, baseline, seeds, progress); });
    report(ensemble.problems);
    return interrupted() ? std::nullopt : std::move(ensemble.value);
}

void shareWarmUp(Scenario& baseline, Scenario& scenario) {
    // A warm-up that is out of range must stay with its own file, to be reported there.
    if (std::min(baseline.warmUp, scenario.warmUp) >= 0 &&
        std::max(baseline.warmUp, scenario.warmUp) <= limits::seconds) {
        baseline.warmUp = scenario.warmUp = std::max(baseline.warmUp, scenario.warmUp);
    }
}

void printAssumptions(const std::vector<std::string>& assumptions, Format format) {
    print(format == Format::Table && !assumptions.empty() ? "\n" : "");
    for (const std::string& sentence : assumptions) {
        if (format == Format::Table) {
            print(sentence + "\n");
        } else if (format == Format::Csv) {
            printMessage(sentence);
        }
    }
}

} // namespace quotalab::cli
