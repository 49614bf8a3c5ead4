#pragma once

#include "ui/lessons/text_sheet.h"

// These say what the class may see of a step by now, for the strip and the slide alike. The session must have a lesson.
namespace quotalab {

class LessonSession;
struct ScenarioChanges;

Paragraphs operator+(Paragraphs first, const Paragraphs& second);

/// Returns the lesson's title, and how far it has come.
QString placeInLesson(const LessonSession& session);
/// Returns the label of the button that reveals the answer, which never hints at it.
QString revealLabel(const LessonSession& session);

/// Returns "30 → ?" before a change and "30 → 60" after it, for example. It is empty if the step has no figure.
QString figureOfStep(const LessonSession& session);

Paragraphs textOfStep(const LessonSession& session);
/// Returns what was changed unasked as the step began.
Paragraphs setupOfStep(const LessonSession& session);
/// Returns the question or the goal.
Paragraphs taskOfStep(const LessonSession& session);
/// Returns how the goal stands, the hint, and the answer.
Paragraphs resultOfStep(const LessonSession& session);
/// Returns the step's change or, while that is an exercise's secret, the class's own.
Paragraphs changeOfStep(const LessonSession& session);
Paragraphs recapOf(const LessonSession& session);

/// Returns nothing, not even the caption, if nothing changes.
Paragraphs paragraphsOf(const QString& caption, const ScenarioChanges& changes);

} // namespace quotalab
