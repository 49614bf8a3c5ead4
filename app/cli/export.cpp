#include "core/config/export.h"

#include "app/cli/commands.h"
#include "app/cli/daemon_options.h"
#include "app/cli/output.h"
#include "core/base/files.h"
#include "core/scenario/experiments.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"
#include "core/validation/validate.h"

#include <filesystem>

namespace quotalab::cli {
namespace {

ExitStatus runExport(const Call& call) {
    const std::string& path = call.arguments.front();
    const auto output = call.text("output");
    if (std::error_code ignored; output && std::filesystem::equivalent(*output, path, ignored)) {
        throw WrongCall("The config would overwrite the scenario. Give --output another file.");
    }
    Outcome<Scenario> scenario = loadScenario(path);
    report(scenario.problems);
    if (!scenario.value) {
        return ExitStatus::BadInput;
    }
    scenario.value->config = withDaemonOptions(scenario.value->config, call);
    const Outcome<Export> exported = exportConfig(scenario.value->config);
    report(locatedIn(path, exported.value ? problemsOf(validate(*scenario.value)) : exported.problems));
    report(locatedIn(path, warnOfExperiments(scenario.value->experiments.rules())));
    if (!exported.value) {
        return ExitStatus::BadInput;
    }
    if (call.has("diff")) {
        print(exported.value->diff);
    } else if (!output) {
        print(exported.value->text);
    }
    if (output && report(writeFile(*output, exported.value->text)) != ExitStatus::Success) {
        return ExitStatus::BadInput;
    }
    if (output && !call.has("diff") && exported.value->kind != ExportKind::NewFile) {
        printMessage(exported.value->diff.empty() ? "Nothing differs from what was imported." : exported.value->diff);
    }
    for (const std::string& note : exported.value->notes) {
        printMessage(note);
    }
    return ExitStatus::Success;
}

} // namespace

Command exportCommand() {
    return {.name = "export",
            .summary = "Writes a scenario's HTCondor config, unless it has errors.",
            .arguments = "SCENARIO",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {{"output", "FILE", "Writes to FILE instead of standard output.", 'o'},
                        {"diff", "", "Prints what differs from the imported config, in place of the config."},
                        versionOption("the scenario's")},
            .example = "quotalab-cli export pool.json -o 50-groups.conf",
            .run = runExport};
}

} // namespace quotalab::cli
