#pragma once

#include "ui/document/view_id.h"

#include <QStackedWidget>

#include <map>

class QTabBar;

namespace quotalab {

class GroupMenu;
class Workspace;

/// SlideViews shows one view at a time, alone. Each is made when it is first wanted.
class SlideViews : public QStackedWidget {
    Q_OBJECT

public:
    /// The bar gets a tab for each picture, and for any other view once that has been shown.
    SlideViews(Workspace& workspace, GroupMenu& groupMenu, QTabBar& bar);

    /// It does nothing for a view that is no use on a slide.
    void showView(ViewId id);

signals:
    void viewAdded();

protected:
    void changeEvent(QEvent* event) override;

private:
    void enlargeHierarchy();
    QWidget* create(ViewId id, const QString& title);

    Workspace& m_workspace;
    GroupMenu& m_groupMenu;
    QTabBar& m_bar;
    std::vector<ViewId> m_tabs;
    std::map<ViewId, QWidget*> m_views;
};

} // namespace quotalab
