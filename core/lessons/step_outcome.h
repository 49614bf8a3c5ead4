#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/lessons/lesson.h"
#include "core/simulation/result.h"

#include <memory>

// A lesson states no result of its own. Its figures come from runFiguresOf(), and its claims are judged as promises.
namespace quotalab {

/// Returns the expressions that stand in braces in a text.
std::vector<std::string> figuresIn(const std::string& text);

/// How one claim stands in a run.
struct ClaimOutcome {
    std::string sentence;
    std::string evidence; ///< It is what the run gave, such as "usage.a is 3".
    bool isKept = false;
    bool isCondition = false; ///< Its sentence is then an expression, and not English.
};

struct MarkedCycles {
    std::string label;
    CycleSpan cycles;

    bool operator==(const MarkedCycles&) const = default;
};

/// A step's texts with their figures filled in, and its claims judged.
struct StepOutcome {
    // These speak of the step's first scenario.
    std::string text{};
    std::string question{};
    std::string goal{};
    std::string hint{};
    std::string figureBefore{};
    bool isKeptBefore = false; ///< Its claims hold even without a change.
    // These speak of the changed one.
    std::string answer{};
    std::string figureAfter{};
    std::optional<MarkedCycles> mark{};
    std::vector<ClaimOutcome> claims{};

    /// These name the figures that have no value, each under its key within the step.
    Problems missingFigures{};
    std::shared_ptr<const Result> resultBefore{};
    std::shared_ptr<const Result> resultAfter{};

    bool isKept() const;
};

/// Runs the step's first scenario and `changed`. There is no value if either is refused, or if the work is cancelled.
Outcome<StepOutcome> playStep(const LessonStep& step, const Scenario& changed, const Progress& progress = {});

/// Returns a problem of some promises as that of a step's claims.
Problem ofClaims(Problem problem);

} // namespace quotalab
