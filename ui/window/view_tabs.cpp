#include "ui/window/view_tabs.h"

#include "ui/document/workspace.h"

#include <QMenu>
#include <QTabWidget>

#include <algorithm>

namespace quotalab {

ViewTabs::ViewTabs(Workspace& workspace, QObject* parent) : QObject(parent), m_workspace(workspace) {
    connect(&workspace, &Workspace::viewRequested, this, &ViewTabs::raise);
    connect(&workspace, &Workspace::locationRequested, this, [this](const Location& where) {
        const auto startsWithAny = [&](std::initializer_list<std::string_view> keys) {
            return std::ranges::any_of(keys, [&](std::string_view key) { return where.key.starts_with(key); });
        };
        if (startsWithAny({"machines", "events", "claims", "stale"})) {
            raise(ViewId::Pool);
        } else if (startsWithAny({"jobs", "submitters", "config_changes"})) {
            raise(ViewId::Workload);
        } else if (startsWithAny({"timing", "negotiators", "config_local_name", "htcondor_version"})) {
            raise(ViewId::Settings);
        }
    });
}

void ViewTabs::add(QTabWidget& tabs, ViewId id, QWidget* view, const QString& title) {
    if (tabs.indexOf(view) < 0) {
        tabs.addTab(view, title);
    }
    m_tabs[id] = {&tabs, view, title};
}

void ViewTabs::offer(QMenu& menu, ViewId id, const QString& shortcut) {
    menu.addAction(m_tabs.at(id).title, shortcut, this, [this, id] {
        emit m_workspace.viewRequested(id);
        m_tabs.at(id).view->setFocus(Qt::ShortcutFocusReason);
    });
}

void ViewTabs::raise(ViewId id) {
    const Tab& tab = m_tabs.at(id);
    tab.tabs->setCurrentWidget(tab.view);
    emit raised(id);
}

} // namespace quotalab
