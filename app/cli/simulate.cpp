#include "core/simulation/simulate.h"

#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/text_table.h"
#include "core/scenario/limits.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/result_json.h"

#include <QString>

#include <numeric>

namespace quotalab::cli {
namespace {

double sumOf(const Series& series) {
    return std::accumulate(series.begin(), series.end(), 0.0);
}

double meanOf(const Series& series) {
    return sumOf(series) / static_cast<double>(series.size());
}

/// Each parent followed by its subtree, and the ungrouped users last.
void addGroupRows(const Result& result, const std::vector<std::vector<std::size_t>>& children, std::size_t index,
                  TextTable& table) {
    const GroupResult& group = result.groups[index];
    std::vector<Cell> row{index == 0 ? "Ungrouped users" : group.name,
                          group.quota.back(),
                          group.requested.back(),
                          group.allocated.back(),
                          group.usage.back(),
                          meanOf(group.usage)};
    if (index != 0) {
        table.rows.push_back(row);
    }
    for (const std::size_t child : children[index]) {
        addGroupRows(result, children, child, table);
    }
    if (index == 0) {
        table.rows.push_back(row);
    }
}

TextTable groupTable(const Result& result) {
    std::vector<std::vector<std::size_t>> children(result.groups.size());
    for (std::size_t index = 1; index < result.groups.size(); ++index) {
        children[result.groups[index].parent].push_back(index);
    }
    TextTable table{{{"group"}, {"quota"}, {"requested"}, {"allocated"}, {"usage"}, {"mean usage"}}};
    addGroupRows(result, children, 0, table);
    return table;
}

TextTable submitterTable(const Result& result) {
    TextTable table{{{"submitter"}, {"priority"}, {"usage"}, {"mean usage"}, {"all matches"}}};
    for (const SubmitterResult& submitter : result.submitters) {
        table.rows.push_back({submitter.name, submitter.priority.back(), submitter.usage.back(),
                              meanOf(submitter.usage), sumOf(submitter.matches)});
    }
    return table;
}

void printSummary(const Scenario& scenario, const Result& result) {
    if (!scenario.title.empty()) {
        print(scenario.title + "\n");
    }
    const std::size_t cycles = result.time.size();
    if (cycles == 0) {
        print("No cycles were run.\n");
        return;
    }
    print("After " + std::to_string(cycles) + (cycles == 1 ? " cycle" : " cycles") + ", in a pool of " +
          QString::number(result.poolSize.back(), 'g', 10).toStdString() +
          (result.weighted ? " by slot weight" : " slots") + ":\n\n");
    if (result.groups.size() > 1) {
        printTable(groupTable(result), Format::Table);
        print("\n");
    }
    printTable(submitterTable(result), Format::Table);
}

TextTable everyCycle(const Result& result) {
    TextTable table{
        {{"cycle"}, {"time"}, {"pool_size"}, {"group"}, {"quota"}, {"requested"}, {"allocated"}, {"usage"}}};
    for (std::size_t cycle = 0; cycle < result.time.size(); ++cycle) {
        for (const GroupResult& group : result.groups) {
            table.rows.push_back({static_cast<double>(cycle), result.time[cycle], result.poolSize[cycle], group.name,
                                  group.quota[cycle], group.requested[cycle], group.allocated[cycle],
                                  group.usage[cycle]});
        }
    }
    return table;
}

Outcome<Result> runWithProgress(const Scenario& scenario, const std::optional<std::string>& accountant) {
    ProgressBar bar("Simulating");
    const AccountantPlace place = !accountant               ? AccountantPlace::TemporaryFolder
                                  : *accountant == "memory" ? AccountantPlace::Memory
                                                            : AccountantPlace::Folder;
    return simulate(scenario,
                    {.accountant = place, .accountantFolder = accountant.value_or(""), .progress = bar.progress()});
}

ExitStatus runSimulate(const Call& call) {
    const std::string& path = call.arguments.front();
    const std::optional<std::int64_t> cycles = call.integer("cycles", 1, limits::cycles);
    if (call.text("accountant") == "") {
        throw WrongCall("--accountant needs a folder, or \"memory\".");
    }
    Outcome<Scenario> scenario = loadScenario(path);
    if (report(scenario.problems) != ExitStatus::Success) {
        return ExitStatus::BadInput;
    }
    scenario.value->cycles = cycles.value_or(scenario.value->cycles);

    const Outcome<Result> result = runWithProgress(*scenario.value, call.text("accountant"));
    if (report(locatedIn(path, result.problems)) != ExitStatus::Success || interrupted()) {
        return ExitStatus::BadInput;
    }
    switch (call.format) {
    case Format::Json:
        writeResultJson(*result.value, print);
        break;
    case Format::Csv:
        printTable(everyCycle(*result.value), Format::Csv);
        break;
    case Format::Table:
        printSummary(*scenario.value, *result.value);
        break;
    }
    return ExitStatus::Success;
}

} // namespace

Command simulateCommand() {
    return {.name = "simulate",
            .summary = "Runs a scenario's negotiation cycles.",
            .arguments = "SCENARIO",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {{"cycles", "N", "Runs this many cycles, in place of the scenario's."},
                        {"accountant", "DIR|memory",
                         "Keeps the accountant in DIR, and continues from one that is there. By default it is in a "
                         "temporary folder."}},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli simulate pool.json --cycles 240 --format json",
            .run = runSimulate};
}

} // namespace quotalab::cli
