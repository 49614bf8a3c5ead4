#include "core/scenario/import.h"

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "core/scenario/scenario_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <filesystem>

namespace quotalab::cli {
namespace {

std::string scenarioPathOf(const Call& call) {
    std::string path = call.text("output").value_or("");
    if (path.empty()) {
        throw WrongCall("Name the scenario to write with -o SCENARIO.");
    }
    for (const std::string& input : call.arguments) {
        if (std::error_code missing; std::filesystem::equivalent(input, path, missing)) {
            throw WrongCall("-o would overwrite \"" + input + "\", which is one of the files to import.");
        }
    }
    return path;
}

void printImportSummary(const Import& import, const std::string& path, Format format) {
    if (format == Format::Json) {
        QJsonArray summary;
        for (const std::string& sentence : import.summary) {
            summary.append(QString::fromStdString(sentence));
        }
        printJson(QJsonDocument(QJsonObject{{QStringLiteral("scenario"), QString::fromStdString(path)},
                                            {QStringLiteral("summary"), summary}}));
        return;
    }
    for (const std::string& sentence : import.summary) {
        print(sentence + "\n");
    }
    print("Wrote " + path + ".\n");
}

ExitStatus runImport(const Call& call) {
    const std::string path = scenarioPathOf(call);
    Scenario blank;
    blank.config.localName = call.text("local-name").value_or("");
    const Outcome<Import> import = importFiles(call.arguments, blank, ProgressBar("Importing").progress());
    if (report(import.problems) != ExitStatus::Success || !import.value ||
        report(saveScenario(import.value->scenario, path)) != ExitStatus::Success) {
        return ExitStatus::BadInput;
    }
    printImportSummary(*import.value, path, call.format);
    return ExitStatus::Success;
}

} // namespace

Command importCommand() {
    return {.name = "import",
            .summary = "Builds a scenario from config files, condor_status -long and condor_q -long.",
            .arguments = "FILE... -o SCENARIO",
            .leastArguments = 1,
            .mostArguments = anyNumber,
            .options = {{"output", "SCENARIO", "The scenario file to write.", 'o'},
                        {"local-name", "NAME", "The negotiator's local name, for settings that start with NAME."}},
            .formats = {Format::Table, Format::Json},
            .example = "quotalab-cli import 50-groups.conf status.long q.long -o pool.json",
            .run = runImport};
}

} // namespace quotalab::cli
