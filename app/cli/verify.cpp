#include "app/cli/commands.h"
#include "app/cli/matrix_table.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/base/folder.h"
#include "core/json/figures_json.h"
#include "core/json/promises_json.h"
#include "core/promises/promise_words.h"
#include "core/scenario/plain.h"
#include "core/scenario/scenario_file.h"

#include <QJsonDocument>
#include <QUrl>

namespace quotalab::cli {
namespace {

/// Each file has the seed with which its situation's least margin was seen.
Problems writeSituations(const Scenario& scenario, const Matrix& matrix, const std::string& folder) {
    Problems problems = makeFolder(folder);
    for (std::size_t situation = 0; situation < matrix.situations.size() && problems.empty(); ++situation) {
        const auto tightest = std::ranges::min_element(matrix.cells, {}, [&](const std::vector<PromiseCell>& cells) {
            const Reading& reading = cells[situation].worst;
            return std::pair(reading.status == PromiseStatus::NotTested, reading.margin);
        });
        const auto promise = static_cast<std::size_t>(tightest - matrix.cells.begin());
        // A name is the user's own, and must not lead out of the folder.
        const QByteArray name = QUrl::toPercentEncoding(QString::fromStdString(matrix.situations[situation].name), ":");
        problems = saveScenario(scenarioOfCell(scenario, matrix, promise, situation),
                                folder + "/" + name.toStdString() + ".scenario.json");
    }
    return problems;
}

TextTable cellTable(const Matrix& matrix) {
    TextTable table{
        {{"promise"}, {"text"}, {"situation"}, {"status"}, {"value"}, {"needed"}, {"margin"}, {"cause_code"}}};
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        for (std::size_t situation = 0; situation < matrix.situations.size(); ++situation) {
            const PromiseCell& cell = matrix.cells[promise][situation];
            const auto ifTested = [&](double value) {
                return cell.worst.status == PromiseStatus::NotTested ? Cell("") : Cell(value);
            };
            table.rows.push_back({static_cast<double>(promise), sentenceOf(matrix.promises[promise]),
                                  matrix.situations[situation].name, nameOf(cell.worst.status),
                                  ifTested(cell.worst.value), ifTested(cell.worst.needed), ifTested(cell.worst.margin),
                                  cell.causeCode});
        }
    }
    return table;
}

void printVerdict(const Matrix& matrix, const PoolSizes& sizes) {
    print(summaryOf(matrix) + ".\n\n");
    TextTable table{{{"promise"}, {"verdict"}, {"kept in a busy pool of"}}};
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        table.rows.push_back(
            {numberedSentence(matrix.promises, promise), nameOf(matrix.statusOf(promise)), sizesText(sizes, promise)});
    }
    printTable(table, Format::Table);
    print("\n" + sizesNote(sizes) + "\n\n");
    printMatrix(matrix);
}

ExitStatus runVerify(const Call& call) {
    const std::string& path = call.arguments.front();
    const std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario) {
        return ExitStatus::BadInput;
    }
    const auto [matrix, problems] =
        withProgress("Verifying", [&](const Progress& progress) { return verify(*scenario, progress); });
    if (reportOfScenario(problems, path, call) != ExitStatus::Success || !matrix) {
        return ExitStatus::BadInput;
    }
    const std::optional<PoolSizes> sizes =
        withProgress("Trying pool sizes", [&, &matrix = matrix](const Progress& progress) {
            return poolSizesOf(*scenario, *matrix, progress);
        });
    const std::optional<std::string> folder = call.text("write-situations");
    if (!sizes || (folder && report(writeSituations(*scenario, *matrix, *folder)) != ExitStatus::Success)) {
        return ExitStatus::BadInput;
    }
    reportOfScenario(warnOfUntested(*matrix), path, call);
    const std::vector<std::string> assumptions = assumptionsOf(*scenario);
    if (call.format == Format::Json) {
        QJsonObject json = toJson(*matrix, *sizes);
        json["assumptions"] = toJson(assumptions);
        printJson(QJsonDocument(json));
    } else if (call.format == Format::Csv) {
        printTable(cellTable(*matrix), Format::Csv);
    } else {
        printVerdict(*matrix, *sizes);
    }
    printAssumptions(assumptions, call.format);
    return matrix->isKept() ? ExitStatus::Success : ExitStatus::Unmet;
}

} // namespace

Command verifyCommand() {
    return {.name = "verify",
            .summary = "Tests the promises in every situation, and exits with 3 if one breaks.",
            .arguments = "SCENARIO",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {promisesOption(),
                        configOption(),
                        {"write-situations", "DIR", "Also writes each situation there, as a scenario."}},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli verify snapshot.json --config config.d --promises promises.json",
            .run = runVerify};
}

} // namespace quotalab::cli
