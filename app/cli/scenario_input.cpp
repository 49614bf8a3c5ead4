#include "app/cli/scenario_input.h"

#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "core/config/config_loader.h"
#include "core/config/deployed.h"
#include "core/scenario/limits.h"
#include "core/scenario/plain.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"

#include <algorithm>
#include <filesystem>

namespace quotalab::cli {
namespace {

bool takeConfig(Scenario& scenario, const InputFiles& files) {
    auto [config, problems] = ConfigLoader(files).load(scenario.config);
    if (report(problems) != ExitStatus::Success) {
        return false;
    }
    scenario.config = config::withDeployedKnobs(std::move(*config), scenario.config);
    followGroups(scenario);
    return true;
}

} // namespace

std::optional<Scenario> openScenario(const std::string& path, const Call& call) {
    const std::optional<std::int64_t> cycles = call.integer("cycles", 1, INT64_MAX);
    Outcome<Scenario> scenario = loadScenario(call.input(path));
    if (report(scenario.problems) != ExitStatus::Success) {
        return {};
    }
    if (call.has("config") && !takeConfig(*scenario.value, call.inputs(call.texts("config")))) {
        return {};
    }
    if (const auto promises = call.text("promises")) {
        scenario = loadPromises(call.input(*promises), std::move(*scenario.value));
        if (report(scenario.problems) != ExitStatus::Success) {
            return {};
        }
    }
    scenario.value->cycles = cycles.value_or(scenario.value->cycles);
    if (call.has("busy")) {
        std::ranges::move(plainLoad(readSettings(scenario.value->config).settings, *scenario.value),
                          std::back_inserter(scenario.value->jobs));
    }
    return std::move(scenario.value);
}

std::optional<Scenario> openBaseline(const std::string& path, Call call) {
    call.options.erase("config");
    call.options.erase("promises");
    return openScenario(path, call);
}

ExitStatus reportOfScenario(Problems problems, const std::string& path, const Call& call) {
    for (Problem& problem : problems) {
        if (Location& where = problem.where; where.key.starts_with("promises") || where.key.starts_with("situations")) {
            where.file = call.text("promises").value_or(path);
        }
    }
    return report(locatedIn(path, std::move(problems)));
}

void refuseToOverwrite(const std::vector<std::string>& inputs, const Call& call, const std::string& what,
                       const std::string& option) {
    const std::optional<std::string> output = call.text(option);
    for (const std::vector<std::string>& paths : {inputs, call.texts("config"), call.texts("promises")}) {
        for (const std::string& path : paths) {
            if (std::error_code ignored; output && std::filesystem::equivalent(*output, path, ignored)) {
                throw WrongCall(std::string(what).append(" would overwrite ").append(path) + ". Give --" + option +
                                " another file.");
            }
        }
    }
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
