#pragma once

#include "core/lessons/scenario_changes.h"
#include "core/lessons/step_outcome.h"
#include "ui/document/job_runner.h"
#include "ui/document/run_snapshot.h"
#include "ui/document/view_id.h"

#include <set>

namespace quotalab {

class Workspace;

/// LessonSession holds how far a class has come in a lesson, and keeps the workspace on that step. The strip in the
/// window and the slide both show it. Opening another scenario ends the lesson.
class LessonSession : public QObject {
    Q_OBJECT

public:
    explicit LessonSession(Workspace& workspace);

    /// The lesson takes the place of the open scenario.
    void start(Lesson lesson);
    /// The scenario stays open.
    void end();
    /// Shows the next thing that has not been seen: the hint, the answer, the next step, or the recap.
    void advance();
    void goBack();
    /// Goes to the next step, or from the last to the recap.
    void skip();
    void showHint();
    /// Shows the answer, and makes the step's change.
    void reveal();
    /// Takes away the veil or the recap, because the user has asked for a view.
    void uncover();
    /// Asks for the lesson that follows, if there is one.
    void requestNextLesson();

    /// It is null without a lesson, and then nothing below it may be asked.
    const Lesson* lesson() const { return m_lesson ? &*m_lesson : nullptr; }
    const LessonStep& step() const { return m_lesson->steps[m_index]; }
    std::size_t index() const { return m_index; }
    ViewId view() const;
    /// It is empty unless a next lesson exists and opens.
    const QString& nextTitle() const { return m_nextTitle; }

    /// This is the step with its own change made. It has no value until it is known, or if it cannot be run.
    const Outcome<StepOutcome>& written() const { return m_state.written; }
    /// This is the step with the document as it is now.
    const Outcome<StepOutcome>& now() const { return m_state.now; }
    /// These lead from the step's first scenario to the document.
    const ScenarioChanges& edits() const { return m_state.edits; }
    /// Returns the runs before and after the step's own change, once they are known.
    const std::vector<RunSnapshot>& runs() const { return m_state.runs; }

    /// A step is also one if it has claims that nothing but the class can make true.
    bool isExercise() const;
    bool isGoalMet() const { return isExercise() && now().value && now().value->isKept(); }
    /// Returns the exercises whose goals were met before their solutions were asked for.
    const std::set<std::size_t>& solved() const { return m_solved; }
    bool isAnswered() const { return m_state.isAnswered; }
    bool canReveal() const;
    bool isHintShown() const { return m_state.isHintShown; }
    bool canHint() const { return !step().hint.empty() && !isHintShown() && !isAnswered() && !isGoalMet(); }
    bool isVeiled() const { return m_lesson && step().isVeiled && !m_state.isUncovered; }
    bool isAtRecap() const { return m_lesson && m_state.isAtRecap; }

signals:
    /// Anything above may have changed, or the lesson may have ended.
    void changed();
    void lessonRequested(const std::string& path);

private:
    struct StepState {
        Outcome<StepOutcome> written{};
        Outcome<StepOutcome> now{};
        ScenarioChanges edits{};
        std::vector<RunSnapshot> runs{};
        bool isAnswered = false; ///< The answer was asked for, or its change was made by hand.
        bool isHintShown = false;
        bool isUncovered = false;
        bool isAtRecap = false;
    };

    void showStep(std::size_t index);
    void setScenario(const Scenario& scenario);
    void followDocument();
    void adopt(Outcome<StepOutcome> now, ScenarioChanges edits);

    Workspace& m_workspace;
    std::optional<Lesson> m_lesson;
    QString m_nextTitle;
    std::size_t m_index = 0;
    StepState m_state;
    std::set<std::size_t> m_solved;
    bool m_isSettingUp = false; ///< The views that are asked for meanwhile are not the user's wish.
    JobRunner m_jobs;
};

} // namespace quotalab
