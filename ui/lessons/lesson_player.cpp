#include "ui/lessons/lesson_player.h"

#include "ui/common/look.h"
#include "ui/common/wording.h"
#include "ui/lessons/step_paragraphs.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

namespace quotalab {

LessonPlayer::LessonPlayer(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_session(workspace), m_title(headingLabel({})), m_hint(new QPushButton(tr("Hint"))),
      m_reveal(new QPushButton), m_back(new QPushButton(tr("Previous"))), m_next(new QPushButton),
      m_columns(new QWidget), m_text(new TextSheet(tr("The step"))), m_task(new TextSheet(tr("The task"))),
      m_change(new TextSheet(tr("The change"))) {
    setAccessibleName(tr("Lesson"));
    auto* present = new QPushButton(tr("Present"));
    auto* close = new QPushButton(tr("End lesson"));
    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    for (QPushButton* button : {m_hint, m_reveal, m_back, m_next, present, close}) {
        top->addSpacing(button == m_back || button == present ? space::wide : 0);
        top->addWidget(button);
    }
    auto* columns = new QHBoxLayout(m_columns);
    columns->setContentsMargins({});
    columns->setSpacing(2 * space::wide);
    for (TextSheet* sheet : {m_text, m_task, m_change}) {
        columns->addWidget(sheet, 1);
    }
    // One height for every step keeps the view below from jumping.
    m_columns->setFixedHeight(15 * fontMetrics().lineSpacing() / 2);
    setContentsMargins(space::wide, space::usual, space::wide, 0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::wide, space::usual, space::wide, space::usual);
    layout->setSpacing(space::tight);
    layout->addLayout(top);
    layout->addWidget(m_columns);
    hide();

    connect(m_hint, &QPushButton::clicked, &m_session, &LessonSession::showHint);
    connect(m_reveal, &QPushButton::clicked, &m_session, &LessonSession::reveal);
    connect(m_back, &QPushButton::clicked, &m_session, &LessonSession::goBack);
    connect(m_next, &QPushButton::clicked, &m_session, &LessonSession::skip);
    connect(present, &QPushButton::clicked, this, &LessonPlayer::presentationRequested);
    connect(close, &QPushButton::clicked, &m_session, &LessonSession::end);
    connect(&m_session, &LessonSession::changed, this, &LessonPlayer::refresh);
}

void LessonPlayer::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintSurface(painter, contentsRect(), palette());
}

void LessonPlayer::refresh() {
    const Lesson* lesson = m_session.lesson();
    setVisible(lesson != nullptr);
    if (!lesson) {
        return;
    }
    const bool isAtRecap = m_session.isAtRecap();
    const bool isSolved = !isAtRecap && m_session.solved().contains(m_session.index());
    m_title->setText(placeInLesson(m_session) + (isSolved ? " ✓" : ""));
    m_hint->setVisible(!isAtRecap && m_session.canHint());
    m_reveal->setText(revealLabel(m_session));
    m_reveal->setVisible(m_session.canReveal());
    m_back->setEnabled(m_session.index() > 0 || m_session.isAnswered() || isAtRecap);
    m_next->setText(m_session.index() + 1 < lesson->steps.size() ? tr("Next") : tr("Recap"));
    m_next->setEnabled(!isAtRecap);
    m_columns->setVisible(!isAtRecap);

    Paragraphs figure;
    if (const QString value = figureOfStep(m_session); !value.isEmpty()) {
        figure = {{toQString(m_session.step().figure->label) + ": " + value, Paragraph::Style::Strong}};
    }
    m_text->setParagraphs(textOfStep(m_session) + setupOfStep(m_session));
    m_task->setParagraphs(taskOfStep(m_session) + resultOfStep(m_session));
    m_change->setParagraphs(figure + changeOfStep(m_session));
}

} // namespace quotalab
