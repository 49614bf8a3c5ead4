#include "ui/lessons/step_paragraphs.h"

#include "ui/common/wording.h"
#include "ui/lessons/lesson_session.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Returns one of the step's texts with its figures, or as it was written if the step cannot be run.
QString filledText(const LessonSession& session, std::string StepOutcome::* filled, const std::string& written) {
    const Outcome<StepOutcome>& step = session.written();
    const Outcome<StepOutcome>& outcome = step.value ? step : session.now();
    return toQString(outcome.value ? *outcome.value.*filled : hasErrors(step.problems) ? written : std::string());
}

Paragraphs refusalOf(const QString& form, const Problems& problems) {
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    return error == problems.end() ? Paragraphs()
                                   : Paragraphs{{form.arg(toQString(error->message)), Paragraph::Style::Harm}};
}

/// Returns what the lesson's author must mend.
Paragraphs mistakesOf(const LessonSession& session) {
    const Outcome<StepOutcome>& written = session.written();
    if (!written.value) {
        return refusalOf(QObject::tr("This step cannot be run. %1"), written.problems);
    }
    QStringList failures;
    for (const ClaimOutcome& claim : written.value->claims) {
        if (!claim.isKept && session.step().hasChange() && session.isAnswered()) {
            failures.append(toQString(claim.sentence));
        }
    }
    if (!failures.isEmpty()) {
        return {{QObject::tr("This step has a mistake. The run does not bear out: %1").arg(failures.join("; ")),
                 Paragraph::Style::Harm}};
    }
    return session.isExercise() ? Paragraphs()
                                : refusalOf(QObject::tr("This step has a mistake. %1"), written.value->missingFigures);
}

Paragraphs statusOfGoal(const LessonSession& session) {
    const std::optional<StepOutcome>& now = session.now().value;
    if (!now) {
        return refusalOf(QObject::tr("The scenario does not run as it is now. %1"), session.now().problems);
    }
    if (session.isGoalMet()) {
        return {{QObject::tr("✓ The goal is met."), Paragraph::Style::Good}};
    }
    const auto kept = std::ranges::count_if(now->claims, &ClaimOutcome::isKept);
    Paragraphs status{{kept > 0
                           ? QObject::tr("Not met yet: %1 of %2 conditions hold.").arg(kept).arg(now->claims.size())
                           : QObject::tr("Not met yet."),
                       Paragraph::Style::Pending}};
    for (const ClaimOutcome& claim : now->claims) {
        // A goal says its conditions in words, and a key figure says how they stand.
        const bool isSaid = claim.isCondition && !session.step().goal.empty();
        if (claim.isKept || (isSaid && session.step().figure)) {
            continue;
        }
        const QString evidence = QObject::tr("Now %1.").arg(toQString(claim.evidence));
        status.push_back({isSaid ? evidence : QObject::tr("Wanted: %1. %2").arg(toQString(claim.sentence), evidence)});
    }
    status.erase(std::unique(status.begin(), status.end()), status.end());
    return status;
}

} // namespace

Paragraphs operator+(Paragraphs first, const Paragraphs& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

QString placeInLesson(const LessonSession& session) {
    const Lesson& lesson = *session.lesson();
    const QString title = toQString(lesson.title);
    return session.isAtRecap()
               ? QObject::tr("%1 (recap)").arg(title)
               : QObject::tr("%1 (step %2 of %3)")
                     .arg(title, QString::number(session.index() + 1), QString::number(lesson.steps.size()));
}

QString revealLabel(const LessonSession& session) {
    return session.isExercise()         ? QObject::tr("Show a solution")
           : session.step().hasChange() ? QObject::tr("Make the change")
                                        : QObject::tr("Show the answer");
}

QString figureOfStep(const LessonSession& session) {
    const std::optional<StepOutcome>& now = session.now().value;
    if (!session.step().figure || !now) {
        return {};
    }
    QString before = toQString(now->figureBefore);
    if (!session.edits().empty()) {
        return before + " → " + toQString(now->figureAfter);
    }
    if (session.isExercise() || !session.canReveal()) {
        return before;
    }
    return session.step().hasChange() ? before + " → ?" : "?";
}

Paragraphs textOfStep(const LessonSession& session) {
    return {{filledText(session, &StepOutcome::text, session.step().text)}};
}

Paragraphs setupOfStep(const LessonSession& session) {
    return paragraphsOf(QObject::tr("Changed for this step"),
                        changesBetween(session.lesson()->scenarioReaching(session.index()), session.step().before));
}

Paragraphs taskOfStep(const LessonSession& session) {
    const QString goal = filledText(session, &StepOutcome::goal, session.step().goal);
    return {{filledText(session, &StepOutcome::question, session.step().question), Paragraph::Style::Strong},
            {goal.isEmpty() ? goal : QObject::tr("Goal: %1").arg(goal), Paragraph::Style::Strong}};
}

Paragraphs resultOfStep(const LessonSession& session) {
    Paragraphs result = mistakesOf(session);
    const bool isSound = result.empty();
    if (session.isExercise()) {
        result = result + statusOfGoal(session);
    }
    if (session.isHintShown() && !session.isAnswered() && !session.isGoalMet()) {
        result.push_back({QObject::tr("Hint: %1").arg(filledText(session, &StepOutcome::hint, session.step().hint))});
    }
    // An exercise's answer explains its own solution, which need not be the one that the class found.
    const bool hasSolution = session.isExercise() && session.step().hasChange();
    const bool isDue = hasSolution            ? session.isAnswered() && !session.canReveal()
                       : session.isExercise() ? session.isGoalMet()
                                              : session.isAnswered();
    if (const auto& now = session.now().value; isSound && isDue && now) {
        result.push_back({now->isKept()
                              ? toQString(now->answer)
                              : QObject::tr("The answer is not true of the scenario as you have edited it.")});
    }
    return result;
}

Paragraphs changeOfStep(const LessonSession& session) {
    const LessonStep& step = session.step();
    const ScenarioChanges own = changesBetween(step.before, step.after);
    const QString label = toQString(step.changeLabel);
    Paragraphs edits = paragraphsOf(QObject::tr("Your change"), session.edits());
    if (session.isExercise() && !session.isAnswered()) {
        return edits;
    }
    const QString caption = session.isExercise() ? QObject::tr("A solution: %1").arg(label) : label;
    return paragraphsOf(caption, own) + (session.edits() == own ? Paragraphs() : edits);
}

Paragraphs recapOf(const LessonSession& session) {
    const Lesson& lesson = *session.lesson();
    Paragraphs recap{{lesson.recap.empty() ? QObject::tr("That was the last step") : QObject::tr("What to remember"),
                      Paragraph::Style::Title}};
    for (const std::string& line : lesson.recap) {
        recap.push_back({toQString(line), Paragraph::Style::Bullet});
    }
    const auto goals = std::ranges::count_if(lesson.steps, [](const LessonStep& step) { return !step.goal.empty(); });
    if (const auto solved = std::ssize(session.solved()); solved > 0) {
        recap.push_back({QObject::tr("✓ Exercises that you solved: %1 of %2").arg(solved).arg(std::max(goals, solved)),
                         Paragraph::Style::Good});
    }
    return recap;
}

Paragraphs paragraphsOf(const QString& caption, const ScenarioChanges& changes) {
    constexpr std::size_t mostShown = 60;
    if (changes.empty()) {
        return {};
    }
    Paragraphs shown{{caption, Paragraph::Style::Caption}};
    for (const auto& [line, isAdded] : changes.lines) {
        shown.push_back({toQString(line), isAdded ? Paragraph::Style::Added : Paragraph::Style::Removed});
    }
    for (const std::string& sentence : changes.others) {
        shown.push_back({toQString(sentence)});
    }
    if (shown.size() > mostShown + 1) {
        const std::size_t more = shown.size() - mostShown;
        shown.resize(mostShown);
        shown.push_back({QObject::tr("And %1 more.").arg(more)});
    }
    return shown;
}

} // namespace quotalab
