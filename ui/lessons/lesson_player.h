#pragma once

#include "ui/document/job_runner.h"
#include "ui/lessons/figures.h"

#include <QFrame>

#include <optional>

class QLabel;
class QPushButton;

namespace quotalab {

class Workspace;

/// LessonPlayer is a strip that leads through a lesson. It is hidden while there is none, and opening another scenario
/// ends it.
class LessonPlayer : public QFrame {
    Q_OBJECT

public:
    explicit LessonPlayer(Workspace& workspace, QWidget* parent = nullptr);

    /// In place of the open scenario.
    void start(Lesson lesson);
    /// Shows the answer or, if that has been seen, the next step.
    void advance();
    void goBack();
    /// The scenario stays open.
    void end();

    /// Null without a lesson.
    const LessonStep* step() const { return m_lesson ? &m_lesson->steps[m_index] : nullptr; }
    bool hidesView() const { return step() && step()->isVeiled && !m_isAsked; }

signals:
    /// Also when the answer is asked for, and when the lesson ends.
    void stepChanged();
    void presentationRequested();

private:
    void showStep(std::size_t index);
    void reveal();
    void setScenario(const Scenario& scenario);
    void followDocument();
    void showTexts();

    Workspace& m_workspace;
    std::optional<Lesson> m_lesson;
    std::size_t m_index = 0;
    StepOutcome m_outcome;
    bool m_isAsked = false; ///< The answer was asked for, or its change was made by hand.
    QLabel* m_title;
    QLabel* m_text;
    QLabel* m_question;
    QLabel* m_answer;
    QPushButton* m_reveal;
    QPushButton* m_back;
    QPushButton* m_next;
    JobRunner m_jobs;
};

} // namespace quotalab
