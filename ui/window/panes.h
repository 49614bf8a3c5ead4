#pragma once

class QMenu;
class QWidget;

namespace quotalab {

class GroupMenu;
class ViewTabs;
class Workspace;

/// PaneMenus holds the menus that the views take actions from or add them to.
struct PaneMenus {
    GroupMenu& groups;
    QMenu& simulation;
    QMenu& view;
};

/// All the views of a scenario, in their tabs and splitters.
QWidget* createPanes(Workspace& workspace, ViewTabs& views, const PaneMenus& menus);

} // namespace quotalab
