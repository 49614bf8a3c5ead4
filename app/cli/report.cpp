#include "core/report/report.h"

#include "app/cli/commands.h"
#include "app/cli/findings.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "core/base/files.h"

#include <filesystem>

namespace quotalab::cli {
namespace {

std::optional<Scenario> openInput(const std::string& path, const Call& call) {
    const auto output = call.text("output");
    if (std::error_code ignored; output && std::filesystem::equivalent(*output, path, ignored)) {
        throw WrongCall("The report would overwrite " + path + ". Give --output another file.");
    }
    std::optional<Scenario> scenario = openScenario(path, call);
    if (scenario) {
        scenario->cycles = std::max<std::int64_t>(1, scenario->cycles);
    }
    return scenario;
}

ExitStatus runReport(const Call& call) {
    const std::size_t seeds = seedsOf(call);
    const auto baselinePath = call.text("baseline");
    std::optional<Scenario> baseline = baselinePath ? openInput(*baselinePath, call) : std::nullopt;
    std::optional<Scenario> scenario = openInput(call.arguments.front(), call);
    if (!scenario || (baselinePath && !baseline)) {
        return ExitStatus::BadInput;
    }
    std::optional<Result> before;
    if (baseline) {
        shareWarmUp(*baseline, *scenario);
        before = runScenario(*baseline, *baselinePath, {.withSubmitters = false});
        if (!before) {
            return ExitStatus::BadInput;
        }
    }
    const std::optional<Result> result = runScenario(*scenario, call.arguments.front(), {.withLedger = true});
    const std::optional<Study> study = result ? studyWithProgress(*scenario, *result, call) : std::nullopt;
    const auto baselineRun = baseline ? std::optional(FinishedRun{*baseline, *before}) : std::nullopt;
    const std::optional<Ensemble> ensemble = study ? runSeeds({*scenario, *result}, baselineRun, seeds) : std::nullopt;
    if (!ensemble) {
        return ExitStatus::BadInput;
    }
    const std::optional<std::string> page = withProgress("Writing", [&](const Progress& progress) {
        return reportHtml(
            {*scenario, *result, *study, baseline ? &*baseline : nullptr, before ? &*before : nullptr, &*ensemble},
            progress);
    });
    if (!page) {
        return ExitStatus::BadInput;
    }
    if (const auto output = call.text("output")) {
        return report(writeFile(*output, *page));
    }
    print(*page);
    return ExitStatus::Success;
}

} // namespace

Command reportCommand() {
    return {.name = "report",
            .summary = "Writes one HTML page with the config's diff, the findings, the plots and the tree.",
            .arguments = "SCENARIO",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {{"output", "FILE", "Writes to FILE instead of standard output.", 'o'},
                        {"baseline", "SCENARIO", "Sets it against this scenario: the diff, and who gains and loses."},
                        cyclesOption(),
                        seedsOption(),
                        busyOption(),
                        allFixesOption()},
            .example = "quotalab-cli report proposed.json --baseline today.json -o report.html",
            .run = runReport};
}

} // namespace quotalab::cli
