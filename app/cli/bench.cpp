#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/base/comma_separated.h"
#include "core/base/text.h"
#include "core/benchmark/benchmarks.h"
#include "core/benchmark/cost.h"
#include "core/benchmark/machine.h"
#include "core/scenario/scenario_check.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <cmath>

namespace quotalab::cli {
namespace {

std::string benchmarkNames() {
    return commaSeparated(benchmarks(), &Benchmark::name);
}

std::vector<Benchmark> chosenBenchmarks(const Call& call) {
    if (call.arguments.empty() && !call.has("scenario")) {
        return {benchmarks().begin(), benchmarks().end()};
    }
    std::vector<Benchmark> chosen;
    for (const std::string& name : call.arguments) {
        const auto found = std::ranges::find(benchmarks(), name, &Benchmark::name);
        if (found == benchmarks().end()) {
            throw WrongCall("\"" + name + "\" is none of the benchmarks: " + benchmarkNames() +
                            ". A file goes after --scenario.");
        }
        chosen.push_back(*found);
    }
    return chosen;
}

std::string strategyName(MatchStrategy strategy) {
    return strategy == MatchStrategy::Classes ? "classes" : "every-pair";
}

double perSecond(std::int64_t count, const RunProfile& profile) {
    return static_cast<double>(count) / profile.totalSeconds();
}

TextTable figureTable(const std::vector<Figure>& figures) {
    TextTable table{{{"figure"}, {"measured"}, {"unit"}, {"target"}}};
    for (const auto& [name, value, unit, target] : figures) {
        table.rows.push_back(
            {name, value, unit, target ? roundedText(*target) + (value <= *target ? ": met" : ": MISSED") : ""});
    }
    return table;
}

TextTable runTable(const std::vector<ProfiledRun>& runs) {
    TextTable table{{{"case"}, {"machines"}, {"matcher"}, {"ms a cycle", 3}}};
    for (const PhaseName& phase : phaseNames) {
        table.columns.push_back({std::string(phase.name), 3});
    }
    table.columns.insert(table.columns.end(), {{"evaluations", 0}, {"evaluations/s", 0}, {"matches/s", 0}});
    for (const auto& [name, machines, cycles, strategy, profile] : runs) {
        const double scale = 1000 / static_cast<double>(cycles);
        std::vector<Cell> row{name, static_cast<double>(machines), strategyName(strategy),
                              scale * profile.totalSeconds()};
        for (const PhaseName& phase : phaseNames) {
            row.emplace_back(scale * profile[phase.phase]);
        }
        row.insert(row.end(), {static_cast<double>(profile.evaluations), perSecond(profile.evaluations, profile),
                               perSecond(profile.matches, profile)});
        table.rows.push_back(std::move(row));
    }
    return table;
}

void printMeasurements(const std::string& heading, const Measurements& measured) {
    print("\n" + heading + "\n");
    if (!measured.figures.empty()) {
        printTable(figureTable(measured.figures), Format::Table);
    }
    if (!measured.runs.empty()) {
        printTable(runTable(measured.runs), Format::Table);
        print(std::string(evaluatorTimesNote) + "\n");
    }
}

QJsonObject figureJson(const Figure& figure) {
    QJsonObject json{{"name", figure.name.c_str()}, {"value", figure.value}, {"unit", figure.unit.c_str()}};
    if (figure.target) {
        json["target"] = *figure.target;
        json["met"] = figure.value <= *figure.target;
    }
    return json;
}

QJsonObject runJson(const ProfiledRun& run) {
    QJsonObject seconds;
    for (const PhaseName& phase : phaseNames) {
        seconds[std::string(phase.name).c_str()] = run.profile[phase.phase];
    }
    return {{"name", run.name.c_str()},
            {"machines", qint64{run.machines}},
            {"cycles", qint64{run.cycles}},
            {"matcher", strategyName(run.strategy).c_str()},
            {"seconds", run.profile.totalSeconds()},
            {"phase_seconds", seconds},
            {"evaluations", qint64{run.profile.evaluations}},
            {"matches", qint64{run.profile.matches}},
            {"evaluations_per_second", perSecond(run.profile.evaluations, run.profile)},
            {"matches_per_second", perSecond(run.profile.matches, run.profile)}};
}

QJsonDocument benchJson(const Machine& machine, const std::vector<Measurements>& all) {
    QJsonArray figures;
    QJsonArray runs;
    for (const Measurements& measured : all) {
        std::ranges::transform(measured.figures, std::back_inserter(figures), figureJson);
        std::ranges::transform(measured.runs, std::back_inserter(runs), runJson);
    }
    return QJsonDocument({{"machine", QJsonObject{{"processor", machine.processor.c_str()},
                                                  {"cores", machine.cores},
                                                  {"memory_bytes", qint64{machine.memoryBytes}},
                                                  {"system", machine.system.c_str()},
                                                  {"build", machine.build.c_str()}}},
                          {"figures", figures},
                          {"runs", runs},
                          {"note", std::string(evaluatorTimesNote).c_str()}});
}

std::optional<Measurements> profileFile(const std::string& path, const Call& call) {
    const std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario) {
        return {};
    }
    const MatchStrategy strategy = call.has("every-pair") ? MatchStrategy::EveryPair : MatchStrategy::Classes;
    const Outcome<ProfiledRun> run =
        withProgress("Simulating", [&](const Progress& progress) { return profileRun(*scenario, strategy, progress); });
    report(locatedIn(path, run.problems));
    return run.value ? std::optional(Measurements{{}, {*run.value}}) : std::nullopt;
}

ExitStatus runBench(const Call& call) {
    const std::vector<Benchmark> chosen = chosenBenchmarks(call);
    if (!call.has("scenario") && (call.has("cycles") || call.has("every-pair"))) {
        throw WrongCall("--cycles and --every-pair go with --scenario.");
    }
    const Machine machine = thisMachine();
    std::vector<Measurements> all;
    const auto add = [&](const std::string& heading, const Measurements& measured) {
        if (call.format == Format::Table && all.empty()) {
            print(machine.processor + ", " + counted(machine.cores, "core", "cores") + ", " +
                  roundedText(std::round(mebibytes(machine.memoryBytes) / 1024)) + " GiB; " + machine.system + "; " +
                  machine.build + "\n");
        }
        if (call.format == Format::Table) {
            printMeasurements(heading, measured);
        }
        all.push_back(measured);
    };
    if (const auto path = call.text("scenario")) {
        const std::optional<Measurements> measured = profileFile(*path, call);
        if (!measured) {
            return ExitStatus::BadInput;
        }
        add(*path, *measured);
    }
    for (const Benchmark& benchmark : chosen) {
        const Outcome<Measurements> measured =
            withProgress("Measuring " + std::string(benchmark.name), [&](const Progress& progress) {
                return runBenchmark(benchmark, {call.has("quick"), progress});
            });
        if (!measured.value) {
            report(measured.problems);
            return ExitStatus::BadInput;
        }
        add(std::string(benchmark.meaning) + (call.has("quick") ? " (cut short by --quick)" : ""), *measured.value);
    }
    if (call.format == Format::Json) {
        printJson(benchJson(machine, all));
    }
    return ExitStatus::Success;
}

} // namespace

Command benchCommand() {
    return {.name = "bench",
            .summary = "Measures Quotalab's own speed and memory on this machine.",
            .arguments = "[BENCHMARK...]",
            .mostArguments = anyNumber,
            .options = {{"quick", "", "Does a small part of the work. The benchmarks are: " + benchmarkNames() + "."},
                        {"scenario", "FILE", "Times the phases of this scenario instead."},
                        cyclesOption(),
                        {"every-pair", "", "Evaluates each of its requests against every slot, as HTCondor does."}},
            .formats = {Format::Table, Format::Json},
            .example = "quotalab-cli bench day sizing",
            .run = runBench};
}

} // namespace quotalab::cli
