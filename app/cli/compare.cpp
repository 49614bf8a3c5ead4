#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/analysis/comparison.h"
#include "core/analysis/figure_tables.h"
#include "core/json/figures_json.h"
#include "core/json/json.h"
#include "core/prose/prose.h"

#include <QJsonDocument>

namespace quotalab::cli {
namespace {

TextTable changeTable(const Comparison& comparison, Format format) {
    TextTable table{{{"group"}, {"before"}, {"after"}, {"change"}}};
    const std::vector<std::string> headings = scatterHeadings(comparison);
    if (format == Format::Csv && !headings.empty()) {
        table.columns.insert(table.columns.end(), {{"min_change"}, {"max_change"}, {"stands_out"}});
    } else {
        for (const std::string& heading : headings) {
            table.columns.push_back({.heading = heading, .hasFigures = true});
        }
    }
    const auto addRow = [&](const std::string& name, const BeforeAndAfter& usage) {
        std::vector<Cell> row{name, usage.before, usage.after, usage.change()};
        const std::vector<std::string> cells = scatterCells(FigureKind::Hours, usage);
        if (format == Format::Csv && usage.scatter) {
            row.insert(row.end(), {usage.scatter->least, usage.scatter->most, cells.back()});
        } else {
            row.insert(row.end(), cells.begin(), cells.end());
        }
        table.rows.push_back(std::move(row));
    };
    for (const GroupChange& change : comparison.groups) {
        addRow(format == Format::Csv ? change.group : prose::name(change.group), change.usage);
    }
    if (format == Format::Table) {
        addRow("(idle)", comparison.idle);
    }
    return table;
}

void printComparison(const Ensemble& ensemble, const prose::Unit& unit, const Call& call) {
    const Comparison& comparison = *ensemble.comparison;
    for (const std::string& caveat : comparison.caveats) {
        printMessage(caveat);
    }
    if (!comparison.isContested && !call.has("busy")) {
        printMessage("With --busy, every group gets an endless backlog.");
    }
    if (call.format == Format::Csv) {
        printTable(changeTable(comparison, Format::Csv), Format::Csv);
        return;
    }
    print(std::string("Mean usage") + (comparison.from > 0 ? " after the warm-up" : "") +
          ", the greatest gain first:\n\n");
    printTable(changeTable(comparison, Format::Table), Format::Table);
    print("\n" + comparison.figuresNote + "\n\n");
    printFigures(figureTable(comparison, unit), 2);
    print(ensemble.seeds > 1 ? "\n" + seedsNote(ensemble) + "\n" : "");
}

ExitStatus runCompare(const Call& call) {
    const std::size_t seeds = seedsOf(call);
    if (call.arguments.size() == 1 && !call.has("config")) {
        throw WrongCall("An argument is missing. Give a second scenario, or --config.");
    }
    std::optional<Scenario> baseline = openBaseline(call.arguments.front(), call);
    std::optional<Scenario> scenario = baseline ? openScenario(call.arguments.back(), call) : std::nullopt;
    if (!scenario) {
        return ExitStatus::BadInput;
    }
    shareWarmUp(*baseline, *scenario);
    const RunOptions options{.withSubmitters = false};
    const std::optional<Result> before = runScenario(*baseline, call.arguments.front(), options);
    const std::optional<Result> after = before ? runScenario(*scenario, call.arguments.back(), options) : std::nullopt;
    const std::optional<Ensemble> ensemble =
        after ? runSeeds({*scenario, *after}, FinishedRun{*baseline, *before}, seeds) : std::nullopt;
    if (!ensemble) {
        return ExitStatus::BadInput;
    }
    const std::vector<std::string> assumptions = assumptionsOf(*baseline, *scenario);
    if (call.format == Format::Json) {
        QJsonObject json = toJson(*ensemble->comparison);
        json["seeds"] = static_cast<qint64>(seeds);
        json["assumptions"] = toJson(assumptions);
        printJson(QJsonDocument(json));
    } else {
        printComparison(*ensemble, prose::Unit(readSettings(scenario->config).settings), call);
    }
    printAssumptions(assumptions, call.format);
    return ExitStatus::Success;
}

} // namespace

Command compareCommand() {
    return {.name = "compare",
            .summary = "Runs two scenarios, or one under two configs, and says who gains and who loses.",
            .arguments = "BASELINE [SCENARIO]",
            .leastArguments = 1,
            .mostArguments = 2,
            .options = {configOption(), cyclesOption(), seedsOption(), busyOption()},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli compare today.json proposed.json",
            .run = runCompare};
}

} // namespace quotalab::cli
