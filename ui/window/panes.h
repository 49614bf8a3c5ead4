#pragma once

class QMenu;
class QWidget;

namespace quotalab {

class GroupMenu;
class Workspace;

/// All the views of a scenario, in their tabs and splitters. Each gets an entry in `viewMenu`.
QWidget* createPanes(Workspace& workspace, GroupMenu& groupMenu, QMenu& viewMenu);

} // namespace quotalab
