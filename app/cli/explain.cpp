#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/analysis/group_lookup.h"
#include "core/explanation/explanation.h"
#include "core/explanation/outlook.h"
#include "core/json/figures_json.h"
#include "core/json/json.h"
#include "core/json/outlook_json.h"
#include "core/scenario/experiments.h"
#include "core/scenario/limits.h"
#include "core/scenario/plain.h"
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

void printExplained(QJsonObject json, const Scenario& scenario) {
    json["assumptions"] = toJson(assumptionsOf(scenario));
    printJson(QJsonDocument(json));
}

ExitStatus explainGroup(const Call& call) {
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
        printExplained(toJson(explanation), *scenario);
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
    printAssumptions(assumptionsOf(*scenario), call.format);
    return ExitStatus::Success;
}

OutlookRequest outlookRequestOf(const Call& call) {
    OutlookRequest request{.submitter = call.text("submitter").value_or(""),
                           .cycle = call.integer("cycle", 0, limits::cycles - 1).value_or(0),
                           .cycles = call.integer("cycles", 1, limits::cycles),
                           .seeds = seedsOf(call, OutlookRequest().seeds)};
    if (call.text("submitter") == "") {
        throw WrongCall("--submitter needs a name.");
    }
    if (const std::optional<std::string> job = call.text("job")) {
        const std::size_t mark = job->rfind('#');
        request.schedd = mark == std::string::npos ? "" : job->substr(0, mark);
        request.job = readJobId(mark == std::string::npos ? *job : job->substr(mark + 1));
        if (!request.job) {
            throw WrongCall("--job takes an id such as 12.3, not \"" + *job + "\".");
        }
    }
    if (call.format == Format::Csv) {
        throw WrongCall("There is no CSV for a submitter or a job.");
    }
    return request;
}

ExitStatus explainJobs(const Call& call) {
    const std::string& path = call.arguments.front();
    const OutlookRequest request = outlookRequestOf(call);
    const std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario) {
        return ExitStatus::BadInput;
    }
    const Outcome<Outlook> outlook =
        withProgress("Simulating", [&](const Progress& progress) { return outlookOf(*scenario, request, progress); });
    if (!outlook.problems.empty() && outlook.problems.back().code == "unknown-subject") {
        throw WrongCall(outlook.problems.back().message);
    }
    report(locatedIn(path, outlook.problems));
    if (!outlook.value) {
        return ExitStatus::BadInput;
    }
    if (const std::string notice = experimentNotice(scenario->experiments.rules()); !notice.empty()) {
        printMessage(notice);
    }
    if (call.format == Format::Json) {
        printExplained(toJson(*outlook.value), *scenario);
        return ExitStatus::Success;
    }
    print(outlook.value->headline + "\n");
    for (const auto* paragraph : {&outlook.value->holdups, &outlook.value->expectations}) {
        print(paragraph->empty() ? "" : "\n");
        for (const std::string& sentence : *paragraph) {
            print(sentence + "\n");
        }
    }
    printAssumptions(assumptionsOf(*scenario), call.format);
    return ExitStatus::Success;
}

ExitStatus runExplain(const Call& call) {
    const bool isOfJobs = call.has("submitter") || call.has("job");
    if (isOfJobs == (call.arguments.size() > 1)) {
        throw WrongCall("Give either a group, or --submitter or --job.");
    }
    if (!isOfJobs && (call.has("seeds") || call.has("cycles"))) {
        throw WrongCall("--seeds and --cycles go with --submitter or --job.");
    }
    return isOfJobs ? explainJobs(call) : explainGroup(call);
}

} // namespace

Command explainCommand() {
    return {.name = "explain",
            .summary = "Says why a group holds what it holds, or why jobs wait and until when.",
            .arguments = "SCENARIO [GROUP]",
            .leastArguments = 1,
            .mostArguments = 2,
            .options = {{"cycle", "N", "Explains this cycle, counted from 0 (default: the last for a group, else 0)."},
                        {"submitter", "NAME", "Says what holds this submitter's jobs back, and when they will start."},
                        {"job", "ID", "Says so of one imported job, such as 12.3."},
                        {"seeds", "N", "Gives the start as a range over N seeds (default: 8)."},
                        {"cycles", "N", "Looks for the start up to this cycle (default: a day ahead)."}},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli explain pool.json cms.prod --cycle 10",
            .run = runExplain};
}

} // namespace quotalab::cli
