#pragma once

#include "core/scenario/scenario.h"

namespace quotalab {

/// The views that a step can name. The window maps them to its own.
enum class LessonView {
    Timeline,
    Fairness,
    PoolSize,
    Priorities,
    Waiting,
    Slots,
    Comparison,
    Accountant,
    Speed,
    LostWork,
    Hierarchy,
    Pool,
    Workload,
    Config,
    Why,
    Findings,
    Promises,
};

/// The one figure that a step is about. It is read from the run before the change, and from the run after it.
struct StepFigure {
    std::string label;
    std::string value;
};

/// A stretch of the run that a step points at. Its ends are expressions, in minutes.
struct TimeMark {
    std::string label;
    std::string from;
    std::string to;
};

/// A step's texts hold ClassAd expressions in braces, which stand for figures of a run. See step_outcome.h.
struct LessonStep {
    std::string text{};
    std::string question{}; ///< The class is to predict this before the change is made. It may be empty.
    std::string goal{};     ///< It makes the step an exercise, whose change is a solution that is kept out of sight.
    std::string hint{};
    std::string answer{};
    std::string changeLabel{};
    Scenario before{};
    Scenario after{};
    /// What the answer says and what the goal asks, as promises that the run after the change keeps.
    std::vector<Promise> claims{};
    std::optional<StepFigure> figure{};
    std::optional<TimeMark> mark{};

    LessonView view = LessonView::Timeline;
    std::size_t cycle = 0;
    std::string group{};   ///< It is to be selected, and may be empty.
    bool isVeiled = false; ///< Its view gives the answer away.

    bool hasChange() const { return before != after; }
};

/// A lesson is a scenario and the steps that a class takes through it. docs/lessons.md has the format.
struct Lesson {
    std::string title{};
    Scenario start{};                ///< This is the scenario before the first step's setup.
    std::vector<LessonStep> steps{}; ///< There is at least one.
    std::vector<std::string> recap{};
    std::string next{}; ///< This is the path of the lesson that follows, if one does.

    /// Returns the scenario as a step finds it, before its own setup.
    const Scenario& scenarioReaching(std::size_t step) const { return step == 0 ? start : steps[step - 1].after; }
};

} // namespace quotalab
