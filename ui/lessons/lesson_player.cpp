#include "ui/lessons/lesson_player.h"

#include "ui/common/widgets.h"
#include "ui/document/workspace.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QPushButton>
#include <QVBoxLayout>
#include <QWidgetList>

namespace quotalab {

LessonPlayer::LessonPlayer(Workspace& workspace, QWidget* parent)
    : QFrame(parent), m_workspace(workspace), m_title(plainLabel({}, Emphasis::Strong)), m_text(plainLabel()),
      m_question(plainLabel({}, Emphasis::Strong)), m_answer(plainLabel()), m_reveal(new QPushButton),
      m_back(new QPushButton(tr("Previous"))), m_next(new QPushButton(tr("Next"))) {
    workspace.watch(m_jobs);
    setAccessibleName(tr("Lesson"));
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* present = new QPushButton(tr("Present"));
    auto* close = new QPushButton(tr("End lesson"));
    auto* buttons = new QWidget;
    buttons->setObjectName("lesson buttons");
    auto* grid = new QGridLayout(buttons);
    grid->setContentsMargins({});
    grid->addWidget(m_back, 0, 0);
    grid->addWidget(m_next, 0, 1);
    grid->addWidget(present, 1, 0);
    grid->addWidget(close, 1, 1);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 8, 6);
    layout->setSpacing(24);
    for (const auto& parts : {QWidgetList{m_title, m_text}, QWidgetList{m_question, m_answer, m_reveal}}) {
        auto* column = new QVBoxLayout;
        column->setSpacing(3);
        for (QWidget* part : parts) {
            column->addWidget(part, 0, part == m_reveal ? Qt::AlignLeft : Qt::Alignment());
        }
        column->addStretch();
        layout->addLayout(column, 1);
    }
    layout->addWidget(buttons, 0, Qt::AlignTop);
    hide();

    connect(m_reveal, &QPushButton::clicked, this, &LessonPlayer::reveal);
    connect(m_back, &QPushButton::clicked, this, &LessonPlayer::goBack);
    connect(m_next, &QPushButton::clicked, this, [this] { showStep(m_index + 1); });
    connect(present, &QPushButton::clicked, this, &LessonPlayer::presentationRequested);
    connect(close, &QPushButton::clicked, this, &LessonPlayer::end);
    connect(&workspace.document(), &Document::replaced, this, &LessonPlayer::end);
    connect(&workspace.document(), &Document::changed, this, &LessonPlayer::followDocument);
}

void LessonPlayer::start(Lesson lesson) {
    m_workspace.document().reset(lesson.steps.front().before, {Origin::Kind::Example});
    m_lesson = std::move(lesson);
    show();
    showStep(0);
}

void LessonPlayer::end() {
    m_jobs.drop();
    m_lesson.reset();
    hide();
    emit stepChanged();
}

void LessonPlayer::advance() {
    if (step() && !step()->answer.isEmpty() && !m_isAsked) {
        reveal();
    } else if (step() && m_index + 1 < m_lesson->steps.size()) {
        showStep(m_index + 1);
    }
}

void LessonPlayer::goBack() {
    if (step()) {
        showStep(m_isAsked || m_index == 0 ? m_index : m_index - 1);
    }
}

void LessonPlayer::setScenario(const Scenario& scenario) {
    // As an undo step, so that no edit by hand is lost. The lesson's own changes are not worth saving.
    m_workspace.document().changeAll(scenario, tr("step of the lesson"));
    m_workspace.document().undoStack().setClean();
    followDocument();
}

void LessonPlayer::showStep(std::size_t index) {
    m_index = index;
    m_outcome = {};
    m_isAsked = false;
    setScenario(step()->before);
    m_workspace.comparer().unpin();
    m_workspace.selection().clear();
    m_workspace.selection().select(step()->group.empty() ? Selection::Names() : Selection::Names{step()->group});
    m_workspace.setCycle(step()->cycle);
    emit m_workspace.viewRequested(step()->view);
    emit stepChanged();
}

void LessonPlayer::reveal() {
    const auto& shown = m_workspace.simulator().latest().scenario;
    if (!step()->changeLabel.isEmpty() && shown && *shown == step()->before) {
        m_workspace.comparer().pin();
    }
    m_isAsked = true;
    setScenario(step()->after);
    emit stepChanged();
}

void LessonPlayer::followDocument() {
    if (!step()) {
        return;
    }
    m_jobs.start([played = *step(), scenario = m_workspace.document().scenario()](
                     const Progress& progress) { return playStep(played, scenario, progress); },
                 [this](const std::optional<StepOutcome>& outcome) {
                     m_outcome = outcome.value_or(
                         StepOutcome{m_outcome.text, m_outcome.question, {}, {tr("the scenario runs")}});
                     if (const Scenario& now = m_workspace.document().scenario(); !step()->changeLabel.isEmpty()) {
                         m_isAsked = now == step()->after || (now != step()->before && m_outcome.failures.isEmpty());
                     }
                     showTexts();
                 });
}

void LessonPlayer::showTexts() {
    const LessonStep& shown = *step();
    const bool holds = m_outcome.failures.isEmpty();
    const bool isAsWritten = m_workspace.document().scenario() == shown.after;
    m_title->setText(tr("%1 (step %2 of %3)")
                         .arg(m_lesson->title, QString::number(m_index + 1), QString::number(m_lesson->steps.size())));
    m_text->setText(m_outcome.text);
    m_question->setText(m_outcome.question);
    m_question->setVisible(!m_outcome.question.isEmpty());
    QString answer = m_isAsked && holds ? m_outcome.answer : QString();
    if (!holds && isAsWritten) {
        answer = tr("This step has a mistake. The run does not bear out: %1").arg(m_outcome.failures.join("; "));
    }
    m_answer->setText(answer);
    m_answer->setVisible(!answer.isEmpty());
    m_reveal->setText(shown.changeLabel.isEmpty() ? tr("Show the answer") : literalLabel(shown.changeLabel));
    m_reveal->setVisible(answer.isEmpty() && !shown.answer.isEmpty());
    m_back->setEnabled(m_index > 0 || m_isAsked);
    m_next->setEnabled(m_index + 1 < m_lesson->steps.size());
}

} // namespace quotalab
