#include "app/cli/commands.h"
#include "app/cli/findings.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/accountant/leveldb_store.h"
#include "core/analysis/figure_tables.h"
#include "core/json/figures_json.h"
#include "core/json/json.h"
#include "core/model/continuation.h"
#include "core/prose/prose.h"
#include "core/scenario/experiments.h"
#include "core/scenario/limits.h"
#include "core/scenario/plain.h"
#include "core/simulation/result_json.h"

#include <QJsonDocument>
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
    std::vector<Cell> row{prose::name(group.name), group.quota.back(), group.requested.back(),
                          group.allocated.back(),  group.usage.back(), meanOf(group.usage)};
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

TextTable submitterTable(const Result& result, std::int64_t cycles) {
    const auto allMatches = [&](const SubmitterResult& submitter) {
        const std::int64_t lacking = std::ssize(result.time) * result.cyclesPerEntry - cycles;
        return sumOf(submitter.matches) * static_cast<double>(result.cyclesPerEntry) -
               submitter.matches.back() * static_cast<double>(lacking);
    };
    TextTable table{{{"submitter"}, {"priority"}, {"usage"}, {"mean usage"}, {"all matches"}}};
    for (const SubmitterResult& submitter : result.submitters) {
        table.rows.push_back({submitter.name, submitter.priority.back(), submitter.usage.back(),
                              meanOf(submitter.usage), allMatches(submitter)});
    }
    return table;
}

void printSummary(const Scenario& scenario, const Result& result) {
    if (!scenario.title.empty()) {
        print(scenario.title + "\n");
    }
    print("After " + counted(scenario.cycles, "cycle", "cycles") + ", in a pool of " +
          QString::number(result.poolSize.back(), 'g', 10).toStdString() +
          (result.weighted ? " by slot weight" : " slots") + ":\n\n");
    if (result.groups.size() > 1) {
        printTable(groupTable(result), Format::Table);
        print("\n");
    }
    printTable(submitterTable(result, scenario.cycles), Format::Table);
}

TextTable everyCycle(const Result& result) {
    TextTable table{
        {{"cycle"}, {"time"}, {"pool_size"}, {"group"}, {"quota"}, {"requested"}, {"allocated"}, {"usage"}}};
    for (std::size_t cycle = 0; cycle < result.time.size(); ++cycle) {
        for (const GroupResult& group : result.groups) {
            table.rows.push_back({static_cast<double>(cycle) * static_cast<double>(result.cyclesPerEntry),
                                  result.time[cycle], result.poolSize[cycle], group.name, group.quota[cycle],
                                  group.requested[cycle], group.allocated[cycle], group.usage[cycle]});
        }
    }
    return table;
}

RunOptions optionsOf(const Call& call) {
    const std::optional<std::string> accountant = call.text("accountant");
    if (accountant == "") {
        throw WrongCall("--accountant needs a folder, or \"memory\".");
    }
    const AccountantPlace place = !accountant               ? AccountantPlace::TemporaryFolder
                                  : *accountant == "memory" ? AccountantPlace::Memory
                                                            : AccountantPlace::Folder;
    return {.accountant = place,
            .accountantFolder = accountant.value_or(""),
            .cyclesPerEntry = call.integer("mean-over", 1, limits::cycles).value_or(1)};
}

/// Adds the priorities that the run will start from, so that a trial of a fix differs from it in nothing else.
Scenario repeatable(Scenario scenario, const RunOptions& options) {
    if (options.accountant == AccountantPlace::Folder) {
        if (const auto stored = readAccountant(options.accountantFolder).value) {
            scenario.submitters = submittersContinuing(scenario, stored->accounts);
        }
    }
    return scenario;
}

ExitStatus runSimulate(const Call& call) {
    const std::string& path = call.arguments.front();
    RunOptions options = optionsOf(call);
    const std::size_t seeds = seedsOf(call);
    if (seeds > 1 && call.format == Format::Csv) {
        throw WrongCall("CSV has the cycles of one run. Give --seeds a table or JSON.");
    }
    const std::set<FindingKind> failing = failingKindsOf(call);
    const std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario) {
        return ExitStatus::BadInput;
    }
    const bool withFindings =
        !call.has("no-findings") && options.cyclesPerEntry == 1 && (call.format != Format::Csv || !failing.empty());
    options.withLedger = withFindings;
    const std::optional<Scenario> forTrials =
        withFindings || seeds > 1 ? std::optional(repeatable(*scenario, options)) : std::nullopt;
    const std::optional<Result> result = runScenario(*scenario, path, options);
    if (!result) {
        return ExitStatus::BadInput;
    }
    const std::optional<Study> study = withFindings ? studyWithProgress(*forTrials, *result, call) : std::nullopt;
    const std::optional<Ensemble> ensemble =
        interrupted() ? std::nullopt : runSeeds({forTrials ? *forTrials : *scenario, *result}, {}, seeds);
    if (!ensemble) {
        return ExitStatus::BadInput;
    }
    if (const std::string notice = experimentNotice(result->rules); !notice.empty()) {
        printMessage(notice);
    }
    if (result->cyclesPerEntry > 1) {
        printMessage("Each figure is the mean over " + std::to_string(result->cyclesPerEntry) +
                     " cycles. No findings were looked for, because they need every cycle.");
    }
    const std::vector<std::string> assumptions = assumptionsOf(*scenario);
    if (call.format == Format::Json) {
        std::map<std::string, std::string> more;
        more["assumptions"] = QJsonDocument(toJson(assumptions)).toJson(QJsonDocument::Compact).toStdString();
        const QJsonObject verdict{{"groups", toJson(ensemble->groups)}, {"seeds", static_cast<qint64>(seeds)}};
        more["verdict"] = QJsonDocument(result->ledger ? withLedger(verdict, *result) : verdict)
                              .toJson(QJsonDocument::Compact)
                              .toStdString();
        if (study) {
            const QJsonDocument findings(toJson(*study));
            more["findings"] = findings.toJson(QJsonDocument::Compact).toStdString();
        }
        writeResultJson(*result, print, more);
    } else if (call.format == Format::Csv) {
        printTable(everyCycle(*result), Format::Csv);
    } else {
        printSummary(*scenario, *result);
        print("\n" + figuresNote(*result) + (seeds > 1 ? " " + seedsNote(*ensemble) : "") + "\n\n");
        printFigures(figureTable(ensemble->groups, prose::Unit(readSettings(scenario->config).settings)));
        if (study) {
            print("\n");
            printStudy(*study, call);
        }
    }
    printAssumptions(assumptions, call.format);
    return study ? failOn(failing, *study) : ExitStatus::Success;
}

} // namespace

Command simulateCommand() {
    return {
        .name = "simulate",
        .summary = "Runs a scenario's negotiation cycles.",
        .arguments = "SCENARIO",
        .leastArguments = 1,
        .mostArguments = 1,
        .options = {configOption(),
                    cyclesOption(),
                    seedsOption(),
                    busyOption(),
                    {"accountant", "DIR|memory",
                     "Keeps the accountant in DIR, and continues from one that is there. By default it is in a "
                     "temporary folder."},
                    {"mean-over", "N", "Keeps one mean for every N cycles, so that a long run fits in memory."},
                    {"no-findings", "", "Does not look for problems or try fixes."},
                    allFixesOption(),
                    {"fail-on", "CODE|any", "Exits with 3 if there is a finding of this code. It may be repeated."}},
        .formats = {Format::Table, Format::Json, Format::Csv},
        .example = "quotalab-cli simulate pool.json --cycles 240 --format json",
        .run = runSimulate};
}

} // namespace quotalab::cli
