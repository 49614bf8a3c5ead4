#pragma once

#include <QAction>
#include <QWidgetList>

class QMainWindow;
class QShortcut;

namespace quotalab {

class LessonPlayer;
class ViewTabs;

/// While this action is checked, the screen holds only the lesson and its view, in large type, and arrow keys lead on.
class Presentation : public QAction {
    Q_OBJECT

public:
    /// `page` holds the player and the views.
    Presentation(QMainWindow& window, QWidget& page, LessonPlayer& player, ViewTabs& views);

private:
    void switchTo(bool isOn);
    void followStep();
    void conceal(QWidget* widget);

    QMainWindow& m_window;
    QWidget& m_page;
    LessonPlayer& m_player;
    ViewTabs& m_views;
    std::vector<QShortcut*> m_keys;
    QWidgetList m_concealed;
};

} // namespace quotalab
