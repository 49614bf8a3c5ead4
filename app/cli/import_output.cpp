#include "app/cli/import_output.h"

#include "app/cli/daemon_options.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/text_table.h"
#include "core/anonymous/anonymise.h"
#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/observed.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <filesystem>

namespace quotalab::cli {
namespace {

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

} // namespace

Option scenarioOutputOption() {
    return {"output", "SCENARIO", "The scenario file to write, or - for standard output.", 'o'};
}

Option anonymiseOption() {
    return {"anonymise", "", "Replaces the names of users and machines, and checks that the results stay."};
}

std::string scenarioPathOf(const Call& call, const std::vector<std::string>& inputs) {
    std::string path = call.text("output").value_or("");
    if (path.empty()) {
        throw WrongCall("Name the scenario to write with -o SCENARIO.");
    }
    for (const std::string& input : inputs) {
        if (std::error_code missing; std::filesystem::equivalent(input, path, missing)) {
            throw WrongCall("-o would overwrite \"" + input + "\", which is one of the files to import.");
        }
    }
    return path;
}

Outcome<Import> importArguments(const Call& call, HistoryUse history) {
    Scenario blank;
    blank.config = withDaemonOptions({}, call);
    const auto version = call.has("htcondor-version") ? std::optional(blank.config.version) : std::nullopt;
    return importFiles(call.arguments, blank, ProgressBar("Importing").progress(), history, {}, version);
}

ExitStatus saveImport(Outcome<Import> import, const std::string& path, const Call& call) {
    if (call.has("anonymise")) {
        import = anonymise(std::move(import), ProgressBar("Anonymising").progress());
    }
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

} // namespace quotalab::cli
