#include "core/lessons/lesson_check.h"

#include "core/lessons/lesson_file.h"
#include "core/lessons/step_outcome.h"
#include "core/scenario/key_check.h"
#include "core/scenario/promise_check.h"
#include "core/validation/validate.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Returns the problems that `scenario` has and `earlier` had not, under the key that brought them in.
Problems configProblems(const Scenario& scenario, const Scenario* earlier, const std::string& key) {
    const Problems known = earlier != nullptr ? problemsOf(validate(*earlier)) : Problems();
    Problems problems;
    for (Problem& problem : problemsOf(validate(scenario))) {
        const bool counts = problem.severity == Severity::Error || problem.code == "misspelt-knob";
        if (counts && std::ranges::count(known, problem.message, &Problem::message) == 0) {
            const int line = earlier != nullptr ? 0 : problem.where.line;
            problem.where = {{}, 0, line > 0 ? key + ", line " + std::to_string(line) : key};
            problems.push_back(std::move(problem));
        }
    }
    return problems;
}

void checkClaims(const LessonStep& step, const StepOutcome& outcome, Problems& problems) {
    const KeyCheck check(problems, "");
    const bool isExercise = !step.goal.empty();
    if (outcome.isKeptBefore && !step.claims.empty() && (isExercise || step.hasChange())) {
        check.warn("claims", "claims-already-kept",
                   "The claims hold before any change, so they cannot tell when the class has made it.");
    }
    if (isExercise && !step.hasChange()) {
        check.warn("change", "no-solution", "The exercise has no change, so nothing shows that its goal can be met.");
        return;
    }
    for (std::size_t index = 0; index < outcome.claims.size(); ++index) {
        if (const ClaimOutcome& claim = outcome.claims[index]; !claim.isKept) {
            check.fail(KeyCheck::entryKey("claims", index), "claim-not-kept",
                       "The run does not bear out \"" + claim.sentence + "\"" +
                           (claim.evidence.empty() ? "." : ": " + claim.evidence + ".") +
                           (step.hasChange() ? "" : R"( If the class is to make it true, give the step a "goal".)"));
        }
    }
}

Problems stepProblems(const LessonStep& step, const Scenario& reached) {
    Problems problems = configProblems(step.before, &reached, "setup");
    append(problems, configProblems(step.after, &step.before, "change"));
    Scenario claimed = step.after;
    claimed.promises = step.claims;
    claimed.situations = {};
    for (Problem& problem : checkPromisedNames(claimed, readSettings(claimed.config).settings)) {
        problems.push_back(ofClaims(std::move(problem)));
    }
    if (hasErrors(problems)) {
        return problems;
    }
    auto [outcome, refusals] = playStep(step, step.after);
    if (!outcome) {
        for (Problem& refusal : refusals) {
            if (refusal.severity == Severity::Error) {
                problems.push_back({Severity::Error, refusal.code, {}, "It cannot be run. " + refusal.message});
            }
        }
        return problems;
    }
    const auto isIn = [&](const Scenario& scenario) {
        const std::vector<GroupSettings> groups = readSettings(scenario.config).settings.negotiator.groups;
        return std::ranges::count(groups, step.group, &GroupSettings::name) > 0;
    };
    if (!step.group.empty() && !isIn(step.before) && !isIn(step.after)) {
        KeyCheck(problems, "").fail("group", "unknown-group", "The config has no group \"" + step.group + "\".");
    }
    append(problems, outcome->missingFigures);
    checkClaims(step, *outcome, problems);
    return problems;
}

} // namespace

Problems checkLesson(const Lesson& lesson) {
    Problems problems = configProblems(lesson.start, nullptr, "scenario.config");
    const bool canStart = !hasErrors(problems);
    for (std::size_t index = 0; canStart && index < lesson.steps.size(); ++index) {
        for (Problem& problem : stepProblems(lesson.steps[index], lesson.scenarioReaching(index))) {
            problems.push_back(inStep(index, std::move(problem)));
        }
    }
    if (!lesson.next.empty()) {
        if (const Outcome<Lesson> next = loadLesson(lesson.next); !next.value) {
            KeyCheck(problems, "")
                .fail("next", "no-next-lesson", "The next lesson does not open: " + describe(next.problems.front()));
        }
    }
    return problems;
}

} // namespace quotalab
