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

struct RunOfFile {
    Scenario scenario;
    Result result;
};

std::optional<RunOfFile> runFile(const std::string& path, const Call& call) {
    const auto output = call.text("output");
    if (std::error_code ignored; output && std::filesystem::equivalent(*output, path, ignored)) {
        throw WrongCall("The report would overwrite " + path + ". Give --output another file.");
    }
    std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario) {
        return {};
    }
    scenario->cycles = std::max<std::int64_t>(1, scenario->cycles);
    std::optional<Result> result = runScenario(*scenario, path, {.countsWork = true});
    return result ? std::optional(RunOfFile{std::move(*scenario), std::move(*result)}) : std::nullopt;
}

ExitStatus runReport(const Call& call) {
    const auto baselinePath = call.text("baseline");
    const std::optional<RunOfFile> baseline = baselinePath ? runFile(*baselinePath, call) : std::nullopt;
    if (baselinePath && !baseline) {
        return ExitStatus::BadInput;
    }
    const std::optional<RunOfFile> run = runFile(call.arguments.front(), call);
    const std::optional<Study> study = run ? studyWithProgress(run->scenario, run->result, call) : std::nullopt;
    if (!study) {
        return ExitStatus::BadInput;
    }
    const std::optional<std::string> page = withProgress("Writing", [&](const Progress& progress) {
        return reportHtml({run->scenario, run->result, *study, baseline ? &baseline->scenario : nullptr,
                           baseline ? &baseline->result : nullptr},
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
                        allFixesOption()},
            .example = "quotalab-cli report proposed.json --baseline today.json -o report.html",
            .run = runReport};
}

} // namespace quotalab::cli
