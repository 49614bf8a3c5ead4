#pragma once

#include "ui/document/view_id.h"

#include <QAction>

namespace quotalab {

class GroupMenu;
class LessonPlayer;
class LessonSession;
class Slide;
class Workspace;

/// While this action is checked, a slide fills the screen.
class Presentation : public QAction {
    Q_OBJECT

public:
    Presentation(QWidget& window, Workspace& workspace, LessonPlayer& player, GroupMenu& groupMenu);

    /// Outside a lesson, the slide opens on the view that the window shows.
    void followView(ViewId id) { m_view = id; }

private:
    void switchTo(bool isOn);

    QWidget& m_window;
    Workspace& m_workspace;
    LessonSession& m_session;
    GroupMenu& m_groupMenu;
    ViewId m_view = ViewId::Timeline;
    Slide* m_slide = nullptr;
};

} // namespace quotalab
