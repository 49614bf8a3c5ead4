#include "core/import/import.h"

#include "app/cli/commands.h"
#include "app/cli/daemon_options.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/text_table.h"
#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/observed.h"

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

/// Empty while the config has errors.
std::vector<ObservedRow> observedRowsOf(const Scenario& scenario) {
    const auto [settings, problems] = readSettings(scenario.config);
    return hasErrors(problems) ? std::vector<ObservedRow>() : compareWithObserved(scenario, settings);
}

QJsonArray observedJson(const std::vector<ObservedRow>& rows) {
    QJsonArray list;
    for (const ObservedRow& row : rows) {
        for (std::size_t index = 0; index < row.figures.size(); ++index) {
            if (const FigurePair& figure = row.figures[index]; figure.real) {
                list.append(QJsonObject{{"group", QString::fromStdString(row.group)},
                                        {"figure", observedFigureNames[index]},
                                        {"real", *figure.real},
                                        {"simulated", figure.simulated ? *figure.simulated : QJsonValue()},
                                        {"differs", figure.differs()}});
            }
        }
    }
    return list;
}

TextTable observedTable(const std::vector<ObservedRow>& rows) {
    TextTable table{{{"real / simulated"}}};
    for (const char* name : observedFigureNames) {
        table.columns.push_back({name});
    }
    for (const ObservedRow& row : rows) {
        std::vector<Cell>& cells = table.rows.emplace_back(1, row.group);
        for (const FigurePair& figure : row.figures) {
            cells.emplace_back(figure.text());
        }
    }
    return table;
}

void printImportAsJson(const Import& import, const Problems& problems, const std::string& path) {
    QJsonArray summary;
    for (const std::string& sentence : import.summary) {
        summary.append(QString::fromStdString(sentence));
    }
    QJsonArray warnings;
    for (const Problem& problem : problems) {
        warnings.append(QString::fromStdString(describe(problem)));
    }
    printJson(QJsonDocument(QJsonObject{{"scenario", QString::fromStdString(path)},
                                        {"summary", summary},
                                        {"warnings", warnings},
                                        {"observed", observedJson(observedRowsOf(import.scenario))}}));
}

void printImportSummary(const Import& import, const std::string& path) {
    for (const std::string& sentence : import.summary) {
        print(sentence + "\n");
    }
    if (const std::vector<ObservedRow> rows = observedRowsOf(import.scenario); !rows.empty()) {
        print("\n");
        printTable(observedTable(rows), Format::Table);
        print(verdictOn(rows) + "\n\n");
    }
    print("Wrote " + path + ".\n");
}

ExitStatus runImport(const Call& call) {
    const std::string path = scenarioPathOf(call);
    Scenario blank;
    blank.config = withDaemonOptions({}, call);
    const auto version = call.has("htcondor-version") ? std::optional(blank.config.version) : std::nullopt;
    const Outcome<Import> import =
        importFiles(call.arguments, blank, ProgressBar("Importing").progress(),
                    call.has("replay") ? HistoryUse::Replay : HistoryUse::Automatic, {}, version);
    if (report(import.problems) != ExitStatus::Success || !import.value ||
        report(saveScenario(import.value->scenario, path)) != ExitStatus::Success) {
        return ExitStatus::BadInput;
    }
    if (namesStandardOutput(path)) {
        std::ranges::for_each(import.value->summary, printMessage);
    } else if (call.format == Format::Json) {
        printImportAsJson(*import.value, import.problems, path);
    } else {
        printImportSummary(*import.value, path);
    }
    return ExitStatus::Success;
}

} // namespace

Command importCommand() {
    return {.name = "import",
            .summary = "Builds a scenario from config files, ads, history and the accountant's state.",
            .arguments = "FILE... -o SCENARIO",
            .leastArguments = 1,
            .mostArguments = anyNumber,
            .options = {{"output", "SCENARIO", "The scenario file to write, or - for standard output.", 'o'},
                        localNameOption(),
                        negotiatorsOption(),
                        versionOption("the ads', else " + HTCondorVersion().text()),
                        {"replay", "", "Replays the history even if there is a queue."}},
            .formats = {Format::Table, Format::Json},
            .example = "quotalab-cli import 50-groups.conf status.long q.long -o pool.json",
            .run = runImport};
}

} // namespace quotalab::cli
