#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/analysis/group_lookup.h"
#include "core/explanation/explanation.h"
#include "core/json/json.h"
#include "core/scenario/limits.h"
#include "core/scenario/scenario_check.h"

#include <QJsonDocument>

namespace quotalab::cli {
namespace {

TextTable stepTable(const Explanation& explanation) {
    TextTable table{{{"step"}, {"change"}, {"total"}}};
    for (const Step& step : explanation.steps) {
        table.rows.push_back({std::string(labelOf(step.kind)), step.change, step.total});
    }
    return table;
}

ExitStatus runExplain(const Call& call) {
    const std::string& path = call.arguments.front();
    const auto asked = call.integer("cycle", 0, limits::cycles - 1);
    std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario) {
        return ExitStatus::BadInput;
    }
    const std::int64_t cycle = asked.value_or(std::max<std::int64_t>(0, scenario->cycles - 1));
    scenario->cycles = std::max(scenario->cycles, cycle + 1);
    const Outcome<CycleTrace> trace = withProgress("Simulating", [&](const Progress& progress) {
        return traceCycle(*scenario, static_cast<std::size_t>(cycle), progress);
    });
    report(locatedIn(path, trace.problems));
    if (!trace.value) {
        return ExitStatus::BadInput;
    }
    const Outcome<GroupId> group = groupNamed(trace.value->tree, call.arguments.back());
    if (!group.value) {
        throw WrongCall(group.problems.front().message);
    }

    const Explanation explanation = explain(*trace.value, *group.value);
    if (call.format == Format::Json) {
        printJson(QJsonDocument(toJson(explanation)));
    } else if (call.format == Format::Csv) {
        printTable(stepTable(explanation), Format::Csv);
    } else {
        print(explanation.headline + "\n\n");
        printTable(stepTable(explanation), Format::Table);
        print("\n");
        for (const std::string& sentence : explanation.sentences) {
            print(sentence + "\n");
        }
    }
    return ExitStatus::Success;
}

} // namespace

Command explainCommand() {
    return {.name = "explain",
            .summary = "Says why a group holds what it holds.",
            .arguments = "SCENARIO GROUP",
            .leastArguments = 2,
            .mostArguments = 2,
            .options = {{"cycle", "N", "Explains this cycle, counted from 0 (default: the last)."}},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli explain pool.json cms.prod --cycle 10",
            .run = runExplain};
}

} // namespace quotalab::cli
