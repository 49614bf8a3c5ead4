#pragma once

#include "ui/lessons/lesson_session.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace quotalab {

class TextSheet;

/// LessonPlayer is the strip that leads through a lesson in the window. It is hidden while there is none.
class LessonPlayer : public QWidget {
    Q_OBJECT

public:
    explicit LessonPlayer(Workspace& workspace, QWidget* parent = nullptr);

    LessonSession& session() { return m_session; }

signals:
    void presentationRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    LessonSession m_session;
    QLabel* m_title;
    QPushButton* m_hint;
    QPushButton* m_reveal;
    QPushButton* m_back;
    QPushButton* m_next;
    QWidget* m_columns;
    TextSheet* m_text;
    TextSheet* m_task;
    TextSheet* m_change;
};

} // namespace quotalab
