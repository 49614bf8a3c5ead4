#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/analysis/comparison.h"
#include "core/json/json.h"
#include "core/prose/prose.h"

#include <QJsonDocument>

namespace quotalab::cli {
namespace {

TextTable changeTable(const Comparison& comparison, Format format) {
    TextTable table{{{"group"}, {"before"}, {"after"}, {"change"}}};
    for (const GroupChange& change : comparison.groups) {
        table.rows.push_back({format == Format::Csv ? change.group : prose::name(change.group), change.usage.before,
                              change.usage.after, change.usage.change()});
    }
    if (format == Format::Table) {
        table.rows.push_back({"(idle)", comparison.idle.before, comparison.idle.after, comparison.idle.change()});
    }
    return table;
}

ExitStatus runCompare(const Call& call) {
    std::vector<Result> results;
    for (const std::string& path : call.arguments) {
        const std::optional<Scenario> scenario = openScenario(path, call);
        std::optional<Result> result =
            scenario ? runScenario(*scenario, path, {.withSubmitters = false}) : std::nullopt;
        if (!result) {
            return ExitStatus::BadInput;
        }
        results.push_back(std::move(*result));
    }
    const Comparison comparison = compare(results.front(), results.back());
    if (call.format == Format::Json) {
        printJson(QJsonDocument(toJson(comparison)));
        return ExitStatus::Success;
    }
    for (const std::string& caveat : comparison.caveats) {
        printMessage(caveat);
    }
    if (call.format == Format::Table) {
        print("Mean usage, the greatest gain first:\n\n");
    }
    printTable(changeTable(comparison, call.format), call.format);
    return ExitStatus::Success;
}

} // namespace

Command compareCommand() {
    return {.name = "compare",
            .summary = "Runs two scenarios, and says who gains and who loses.",
            .arguments = "BASELINE SCENARIO",
            .leastArguments = 2,
            .mostArguments = 2,
            .options = {cyclesOption()},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli compare today.json proposed.json",
            .run = runCompare};
}

} // namespace quotalab::cli
