#pragma once

#include "ui/document/view_id.h"

#include <QObject>

#include <map>

class QMenu;
class QTabWidget;

namespace quotalab {

class Workspace;

/// ViewTabs knows which tab holds each view, and brings one to the front when a menu or another view asks. Every page
/// and side panel is a set of tabs, whose bar shows only if it has several.
class ViewTabs : public QObject {
    Q_OBJECT

public:
    ViewTabs(Workspace& workspace, QObject* parent);

    /// Several ids may share a view.
    void add(QTabWidget& tabs, ViewId id, QWidget* view, const QString& title);
    /// Gives the menu an entry that shows the view and moves the focus there.
    void offer(QMenu& menu, ViewId id, const QString& shortcut);
    void raise(ViewId id);
    QTabWidget& tabsOf(ViewId id) const { return *m_tabs.at(id).tabs; }

signals:
    /// The view is now the current one of its tabs. Whoever lays those out shows them.
    void raised(quotalab::ViewId id);

private:
    struct Tab {
        QTabWidget* tabs;
        QWidget* view;
        QString title;
    };

    Workspace& m_workspace;
    std::map<ViewId, Tab> m_tabs;
};

} // namespace quotalab
