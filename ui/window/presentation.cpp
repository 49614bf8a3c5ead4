#include "ui/window/presentation.h"

#include "ui/lessons/lesson_player.h"
#include "ui/window/view_tabs.h"

#include <QMainWindow>
#include <QScreen>
#include <QShortcut>
#include <QSplitterHandle>
#include <QTabBar>
#include <QTabWidget>

namespace quotalab {

Presentation::Presentation(QMainWindow& window, QWidget& page, LessonPlayer& player, ViewTabs& views)
    : QAction(tr("&Presentation mode"), &window), m_window(window), m_page(page), m_player(player), m_views(views) {
    setCheckable(true);
    setShortcut(tr("F11"));
    // A hidden menu bar's shortcuts do not fire.
    window.addAction(this);
    m_keys = {new QShortcut(Qt::Key_Escape, &window, this, [this] { setChecked(false); })};
    // A presenter's remote control sends the page keys.
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_PageDown, Qt::Key_Space}) {
        m_keys.push_back(new QShortcut(key, &window, &player, &LessonPlayer::advance));
    }
    for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Up, Qt::Key_PageUp}) {
        m_keys.push_back(new QShortcut(key, &window, &player, &LessonPlayer::goBack));
    }
    connect(this, &QAction::toggled, this, &Presentation::switchTo);
    connect(&player, &LessonPlayer::stepChanged, this, &Presentation::followStep);
    connect(&player, &LessonPlayer::presentationRequested, this, [this] { setChecked(true); });
    followStep();
}

void Presentation::switchTo(bool isOn) {
    QFont font;
    if (isOn) {
        font.setPixelSize(m_window.screen()->geometry().height() / 37);
    }
    m_page.setFont(font);
    m_window.setWindowState(m_window.windowState().setFlag(Qt::WindowFullScreen, isOn));
    followStep();
}

void Presentation::conceal(QWidget* widget) {
    if (!widget->isHidden()) {
        widget->hide();
        m_concealed.append(widget);
    }
}

void Presentation::followStep() {
    const LessonStep* step = m_player.step();
    setChecked(isChecked() && step);
    setEnabled(step != nullptr);
    for (QShortcut* key : m_keys) {
        key->setEnabled(isChecked());
    }
    for (QWidget* widget : std::exchange(m_concealed, {})) {
        widget->show();
    }
    if (!isChecked()) {
        return;
    }
    m_views.raise(step->view);
    QTabWidget& tabs = m_views.tabsOf(step->view);
    conceal(tabs.tabBar());
    if (m_player.hidesView()) {
        conceal(&tabs);
    }
    conceal(m_player.findChild<QWidget*>("lesson buttons"));
    for (QWidget* kept = &tabs; kept != &m_window; kept = kept->parentWidget()) {
        for (QWidget* other : kept->parentWidget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (other != kept && other != &m_player && !other->isWindow() && !qobject_cast<QSplitterHandle*>(other)) {
                conceal(other);
            }
        }
    }
    m_player.setFocus();
}

} // namespace quotalab
