#pragma once

#include "ui/document/view_id.h"

#include <QObject>

#include <map>

class QMenu;
class QTabWidget;

namespace quotalab {

class Workspace;

/// ViewTabs knows which tab holds each view, and brings one to the front when the menu or another view asks.
class ViewTabs : public QObject {
    Q_OBJECT

public:
    ViewTabs(Workspace& workspace, QMenu& menu);

    void add(QTabWidget& tabs, ViewId id, QWidget* view, const QString& title, const QString& shortcut = {});
    /// Puts a count beside the title, unless it is 0.
    void setCount(ViewId id, std::size_t count);
    void raise(ViewId id);
    QTabWidget& tabsOf(ViewId id) const { return *m_tabs.at(id).tabs; }

private:
    struct Tab {
        QTabWidget* tabs;
        QWidget* view;
        QString title;
    };

    Workspace& m_workspace;
    QMenu& m_menu;
    std::map<ViewId, Tab> m_tabs;
};

} // namespace quotalab
