#include "app/cli/commands.h"
#include "app/cli/matrix_table.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "core/base/text.h"
#include "core/config/knobs.h"
#include "core/json/figures_json.h"
#include "core/json/promises_json.h"
#include "core/promises/promise_words.h"
#include "core/scenario/plain.h"
#include "core/scenario/scenario_file.h"
#include "core/solver/answer_words.h"

#include <QJsonDocument>

namespace quotalab::cli {
namespace {

SolveOptions solveOptionsOf(const Call& call) {
    constexpr std::int64_t oneWeek = 604'800;
    SolveOptions options{
        .keep = call.words("keep"), .mayPreempt = !call.has("no-preemption"), .mayDrain = !call.has("no-draining")};
    for (const std::string& knob : options.keep) {
        if (!knob.ends_with('*') && config::knobUsedBy(knob).knob == nullptr) {
            throw WrongCall("--keep takes knobs that bear on negotiation, and \"" + knob + "\" is none of those.");
        }
    }
    if (const auto seconds = call.integer("time-limit", 1, oneWeek)) {
        options.timeLimit = std::chrono::seconds(*seconds);
    }
    return options;
}

Outcome<Answer> solveWithProgress(const Scenario& scenario, SolveOptions options) {
    ProgressBar bar("Solving");
    options.progress = bar.progress();
    options.afterStep = [&](const SolveStatus& status) {
        bar.setLabel(status.stage + ", " + std::to_string(status.promisesKept) + " of " +
                     std::to_string(scenario.promises.size()) + " kept");
    };
    return solve(scenario, options);
}

void printSolution(const Solution& solution, const std::vector<Promise>& promises) {
    for (const ChangedKnob& change : solution.changes) {
        const std::string reason = reasonFor(change, promises);
        print((reason.empty() ? "" : "    # " + reason + "\n") + "    " + change.line() + "\n");
    }
    print(describe(solution.waste) + "\n");
}

void printConflict(const Answer& answer, const std::vector<Promise>& promises) {
    if (!answer.conflict.promises.empty()) {
        print(answer.conflict.promises.size() > 1 ? "\nThese promises conflict:\n"
                                                  : "\nThis promise is out of reach:\n");
        for (const std::size_t promise : answer.conflict.promises) {
            print("    " + numberedSentence(promises, promise) + "\n");
        }
        print(answer.conflict.reason + "\n");
    }
    print(answer.nearest.empty() ? "" : "\nThe compromise below keeps these instead:\n");
    for (std::size_t index = 0; index < answer.nearest.size(); ++index) {
        if (const std::optional<Promise>& nearest = answer.nearest[index]; nearest != promises[index]) {
            print("    [" + std::to_string(index) + "] " + (nearest ? sentenceOf(*nearest) : "nothing of it") + "\n");
        }
    }
}

void printAnswer(const Answer& answer, const std::vector<Promise>& promises, std::size_t chosen) {
    print(summaryOf(answer) + "\n");
    printConflict(answer, promises);
    for (std::size_t index = 0; index < answer.solutions.size(); ++index) {
        const std::string choice =
            index == chosen ? " (written)" : " (--choice " + std::to_string(index + 1) + " writes it)";
        print("\n" + answer.solutions[index].title + (answer.solutions.size() > 1 ? choice : "") + ":\n");
        printSolution(answer.solutions[index], promises);
    }
    print("\n");
    for (std::size_t promise = 0; promise < promises.size(); ++promise) {
        print(numberedSentence(promises, promise) + "\n");
    }
    print("\n");
    printMatrix(answer.solutions[chosen].matrix);
}

ExitStatus runSolve(const Call& call) {
    const std::string& path = call.arguments.front();
    const std::string output = call.text("output").value_or("");
    if (output.empty() || output == "-") {
        throw WrongCall("Name the scenario to write with -o FILE.");
    }
    refuseToOverwrite({}, call, "The scenario");
    const SolveOptions options = solveOptionsOf(call);
    const auto wanted = static_cast<std::size_t>(call.integer("choice", 1, 2).value_or(1) - 1);
    std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario) {
        return ExitStatus::BadInput;
    }
    auto [answer, problems] = solveWithProgress(*scenario, options);
    if (reportOfScenario(problems, path, call) != ExitStatus::Success || !answer) {
        if (!hasErrors(problems)) {
            printMessage("The search was stopped before it had tried a config.");
        }
        return ExitStatus::BadInput;
    }
    const std::size_t chosen = std::min(wanted, answer->solutions.size() - 1);
    if (chosen != wanted) {
        printMessage("There is no second choice, so the only one is written.");
    }
    scenario->config = answer->solutions[chosen].config;
    if (report(saveScenario(*scenario, output)) != ExitStatus::Success) {
        return ExitStatus::BadInput;
    }
    reportOfScenario(warnOfUntested(answer->solutions[chosen].matrix), path, call);
    const std::vector<std::string> assumptions = assumptionsOf(*scenario);
    if (call.format == Format::Json) {
        std::swap(answer->solutions.front(), answer->solutions[chosen]);
        QJsonObject json = toJson(*answer);
        json["assumptions"] = toJson(assumptions);
        printJson(QJsonDocument(json));
    } else {
        printAnswer(*answer, scenario->promises, chosen);
    }
    printAssumptions(assumptions, call.format);
    return answer->isKept() ? ExitStatus::Success : ExitStatus::Unmet;
}

} // namespace

Command solveCommand() {
    return {
        .name = "solve",
        .summary = "Finds a config that keeps the promises, or names those that conflict.",
        .arguments = "SCENARIO -o SCENARIO",
        .leastArguments = 1,
        .mostArguments = 1,
        .options = {{"output", "FILE", "Writes the scenario with the new config, or with the best compromise.", 'o'},
                    promisesOption(),
                    configOption(),
                    {"keep", "KNOB...", "Leaves these knobs as they are. A * at the end stands for any rest."},
                    {"no-preemption", "", "Does not turn on preemption."},
                    {"no-draining", "", "Does not turn on draining."},
                    {"choice", "N", "Where two configs are offered, writes this one (default: 1)."},
                    {"time-limit", "SECONDS", "Stops after so long with the best so far, as Ctrl-C does."}},
        .formats = {Format::Table, Format::Json},
        .example = "quotalab-cli solve pool.json --promises promises.json -o solved.json",
        .run = runSolve};
}

} // namespace quotalab::cli
