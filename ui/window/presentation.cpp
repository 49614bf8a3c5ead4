#include "ui/window/presentation.h"

#include "ui/lessons/lesson_player.h"
#include "ui/lessons/slide.h"

#include <QScreen>

#include <utility>

namespace quotalab {

Presentation::Presentation(QWidget& window, Workspace& workspace, LessonPlayer& player, GroupMenu& groupMenu)
    : QAction(tr("&Presentation mode"), &window), m_window(window), m_workspace(workspace), m_session(player.session()),
      m_groupMenu(groupMenu) {
    setCheckable(true);
    setShortcut(tr("F11"));
    connect(this, &QAction::toggled, this, &Presentation::switchTo);
    connect(&player, &LessonPlayer::presentationRequested, this, [this] { setChecked(true); });
}

void Presentation::switchTo(bool isOn) {
    if (!isOn) {
        m_slide->hide();
        std::exchange(m_slide, nullptr)->deleteLater();
        m_window.activateWindow();
        return;
    }
    m_slide = new Slide(m_workspace, m_session, m_groupMenu, m_session.lesson() ? m_session.view() : m_view, &m_window);
    connect(m_slide, &Slide::closed, this, [this] { setChecked(false); });
    // Without a window manager, nothing else gives it the screen's size.
    m_slide->setGeometry(m_window.screen()->geometry());
    m_slide->showFullScreen();
    m_slide->activateWindow();
}

} // namespace quotalab
