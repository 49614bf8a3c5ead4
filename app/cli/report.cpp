#include "core/report/report.h"

#include "app/cli/commands.h"
#include "app/cli/findings.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "core/base/files.h"

namespace quotalab::cli {
namespace {

ExitStatus runReport(const Call& call) {
    const std::size_t seeds = seedsOf(call);
    const std::string& path = call.arguments.front();
    const auto baselinePath = call.has("config") ? call.text("baseline").value_or(path) : call.text("baseline");
    refuseToOverwrite({path, baselinePath.value_or(path)}, call, "The report");
    std::optional<Scenario> baseline = baselinePath ? openBaseline(*baselinePath, call) : std::nullopt;
    std::optional<Scenario> scenario = openScenario(path, call);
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
    const std::optional<Result> result = runScenario(*scenario, path, {.withLedger = true});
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
            .summary =
                "Writes one HTML page with the promises, the config's diff, the findings, the plots and the tree.",
            .arguments = "SCENARIO",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {{"output", "FILE", "Writes to FILE instead of standard output.", 'o'},
                        {"baseline", "SCENARIO", "Sets it against this scenario: the diff, and who gains and loses."},
                        configOption(),
                        promisesOption(),
                        cyclesOption(),
                        seedsOption(),
                        busyOption(),
                        allFixesOption()},
            .example = "quotalab-cli report proposed.json --baseline today.json -o report.html",
            .run = runReport};
}

} // namespace quotalab::cli
