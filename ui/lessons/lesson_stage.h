#pragma once

#include <QStackedWidget>

class QPushButton;

namespace quotalab {

class LessonSession;
class TextSheet;

/// LessonStage holds the views during a lesson. It marks the step's point in their plots and fixes their axes. In
/// their place it shows the recap or, while the step is veiled, the facts from which its answer can be worked out.
class LessonStage : public QStackedWidget {
    Q_OBJECT

public:
    LessonStage(LessonSession& session, QWidget* views);

    /// Call it when the views have gained a plot.
    void markPlots();

private:
    QWidget* createVeil();
    QWidget* createRecap();
    void refresh();
    void showFacts();

    LessonSession& m_session;
    QWidget* m_views;
    TextSheet* m_config;
    TextSheet* m_pool;
    TextSheet* m_recapText;
    QPushButton* m_nextLesson;
    QWidget* m_veil;
    QWidget* m_recap;
};

} // namespace quotalab
