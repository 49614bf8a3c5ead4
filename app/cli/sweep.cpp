#include "core/analysis/sweep.h"

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/base/text.h"
#include "core/json/figures_json.h"
#include "core/json/json.h"
#include "core/prose/prose.h"
#include "core/scenario/experiments.h"
#include "core/scenario/limits.h"
#include "core/scenario/plain.h"
#include "core/scenario/scenario_check.h"

#include <QJsonDocument>

#include <algorithm>

namespace quotalab::cli {
namespace {

/// Of JSON and CSV, unless --points asks for more.
constexpr std::size_t usualFigures = 500'000;
constexpr std::size_t mostFigures = 25'000'000;
constexpr std::size_t tablePoints = 10;

SweepRequest requestOf(const Call& call) {
    const auto from = call.integer("from", 0, limits::amount);
    const auto to = call.integer("to", 0, limits::amount);
    if (!from || !to) {
        throw WrongCall("Give the range with --from and --to.");
    }
    if (*to < *from) {
        throw WrongCall("--to must not be below --from.");
    }
    if (call.has("quota") && call.has("demand")) {
        throw WrongCall("Give --quota or --demand, not both.");
    }
    const SweepAxis axis = call.has("quota")    ? SweepAxis::Quota
                           : call.has("demand") ? SweepAxis::Demand
                                                : SweepAxis::PoolSize;
    const std::int64_t step = call.integer("step", 1, limits::amount).value_or(1);
    if ((*to - *from) / step > mostSweepSteps) {
        throw WrongCall("A sweep can have at most " + prose::figure(mostSweepSteps) + " steps. Give a longer --step.");
    }
    return {axis, call.text("quota").value_or(call.text("demand").value_or("")), *from, *to, step};
}

std::size_t pointsFor(const Call& call, const Scenario& scenario) {
    const std::size_t groups = readSettings(scenario.config).settings.negotiator.groups.size() + 1;
    if (const auto asked = call.integer("points", 1, static_cast<std::int64_t>(mostFigures / groups))) {
        return static_cast<std::size_t>(*asked);
    }
    return call.format == Format::Table ? tablePoints : usualFigures / groups;
}

TextTable rowPerPoint(const Sweep& swept) {
    TextTable table{{{std::string(keyOf(swept.request.axis))}}};
    for (const SweptGroup& group : swept.groups) {
        table.columns.push_back({group.name});
    }
    for (std::size_t point = 0; point < swept.points.size(); ++point) {
        std::vector<Cell>& row = table.rows.emplace_back(1, static_cast<double>(swept.points[point]));
        for (const SweptGroup& group : swept.groups) {
            row.emplace_back(group.allocated[point]);
        }
    }
    return table;
}

TextTable rowPerGroup(const Sweep& swept) {
    TextTable table{{{"group"}}};
    for (const std::int64_t point : swept.points) {
        table.columns.push_back({std::to_string(point), 1});
    }
    for (const SweptGroup& group : swept.groups) {
        const auto addRow = [&](const std::string& label, const Series& allocated) {
            std::vector<Cell>& row = table.rows.emplace_back(1, label);
            row.insert(row.end(), allocated.begin(), allocated.end());
        };
        if (!group.subtree.empty() &&
            (std::ranges::max(group.subtree) > 0 || equalIgnoringCase(group.name, swept.request.group))) {
            addRow(group.name + " with subgroups", group.subtree);
        }
        if (group.demand > 0 || std::ranges::max(group.allocated) > 0) {
            addRow(prose::name(group.name), group.allocated);
        }
    }
    return table;
}

void printSweep(const Sweep& swept) {
    const SweepRequest& request = swept.request;
    const std::string axis = request.axis == SweepAxis::PoolSize
                                 ? "pool size"
                                 : "the " + std::string(keyOf(request.axis)) + " of " + prose::group(request.group);
    print("Allocation by " + axis + ", which is " + prose::figure(swept.today) + " in the scenario:\n\n");
    printTable(rowPerGroup(swept), Format::Table);
    print(swept.cliffs.empty() ? "\nNo cliffs.\n" : "\n");
    for (const Cliff& cliff : swept.cliffs) {
        print("Cliff at " + std::to_string(cliff.at) + ": the allocation of " +
              prose::group(swept.groups[cliff.group].name) + (cliff.change() < 0 ? " falls" : " rises") + " from " +
              prose::figure(cliff.before) + " to " + prose::figure(cliff.after) + ".\n");
    }
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::string>> starved;
    for (const StarvedRange& range : swept.starved) {
        starved[{range.from, range.to}].push_back(swept.groups[range.group].name);
    }
    print(starved.empty() ? "No group is starved.\n" : "");
    for (const auto& [range, groups] : starved) {
        print("Starved from " + std::to_string(range.first) + " to " + std::to_string(range.second) + ": " +
              prose::groups(groups) + ".\n");
    }
}

ExitStatus runSweep(const Call& call) {
    const std::string& path = call.arguments.front();
    SweepRequest request = requestOf(call);
    const std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario) {
        return ExitStatus::BadInput;
    }
    request.mostPoints = pointsFor(call, *scenario);
    const Outcome<Sweep> swept =
        withProgress("Sweeping", [&](const Progress& progress) { return sweep(*scenario, request, progress); });
    report(locatedIn(path, swept.problems));
    if (!swept.value) {
        return ExitStatus::BadInput;
    }
    if (const std::string notice = experimentNotice(swept.value->rules); !notice.empty()) {
        printMessage(notice);
    }
    const std::vector<std::string> assumptions = assumptionsOf(*scenario);
    if (call.format == Format::Json) {
        QJsonObject json = toJson(*swept.value);
        json["assumptions"] = toJson(assumptions);
        print(QJsonDocument(json).toJson(QJsonDocument::Compact).toStdString() + "\n");
    } else if (call.format == Format::Csv) {
        printTable(rowPerPoint(*swept.value), Format::Csv);
    } else {
        printSweep(*swept.value);
    }
    printAssumptions(assumptions, call.format);
    return ExitStatus::Success;
}

} // namespace

Command sweepCommand() {
    return {.name = "sweep",
            .summary = "Allocates the pool at every size in a range, and finds cliffs and starved ranges.",
            .arguments = "SCENARIO --from N --to M",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {{"from", "N", "The smallest size."},
                        {"to", "M", "The largest size."},
                        {"quota", "GROUP", "Varies this group's quota, in slots, instead of the pool's size."},
                        {"demand", "GROUP", "Varies this group's demand instead, with that of its subgroups."},
                        {"step", "N", "Examines every N-th size (default: 1)."},
                        {"points", "N", "Prints about this many of the sizes examined."}},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli sweep pool.json --from 2000 --to 5000",
            .run = runSweep};
}

} // namespace quotalab::cli
