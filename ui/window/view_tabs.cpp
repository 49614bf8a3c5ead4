#include "ui/window/view_tabs.h"

#include "ui/document/workspace.h"

#include <QMenu>
#include <QTabWidget>

#include <algorithm>

namespace quotalab {

ViewTabs::ViewTabs(Workspace& workspace, QMenu& menu) : QObject(&menu), m_workspace(workspace), m_menu(menu) {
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

void ViewTabs::add(QTabWidget& tabs, ViewId id, QWidget* view, const QString& title, const QString& shortcut) {
    tabs.addTab(view, title);
    m_tabs[id] = {&tabs, view, title};
    m_menu.addAction(title, shortcut, this, [this, id, view] {
        emit m_workspace.viewRequested(id);
        view->setFocus(Qt::ShortcutFocusReason);
    });
}

void ViewTabs::setCount(ViewId id, std::size_t count) {
    const auto& [tabs, view, title] = m_tabs.at(id);
    tabs->setTabText(tabs->indexOf(view), count == 0 ? title : QString("%1 (%2)").arg(title).arg(count));
}

void ViewTabs::raise(ViewId id) {
    if (const auto tab = m_tabs.find(id); tab != m_tabs.end()) {
        tab->second.tabs->setCurrentWidget(tab->second.view);
    }
}

} // namespace quotalab
