#pragma once

#include "core/base/progress.h"
#include "ui/lessons/lesson.h"

#include <QStringList>

#include <optional>

// A lesson states no result of its own. Its figures come from runFiguresOf(), and its claims are judged as promises.
namespace quotalab {

/// The expressions that stand in braces in a text.
QStringList figuresIn(const QString& text);

/// StepOutcome is a step's texts with their figures filled in.
struct StepOutcome {
    QString text;
    QString question;
    QString answer;
    /// The claims that are not true, and the figures that have no value.
    QStringList failures;
};

/// The text and the question speak of the step's first scenario, the answer and the claims of `changed`. No value if
/// either cannot be run, or if it is cancelled.
std::optional<StepOutcome> playStep(const LessonStep& step, const Scenario& changed, const Progress& progress = {});

} // namespace quotalab
