#pragma once

#include "ui/window/mode_bar.h"

class QMenu;
class QSplitter;
class QTabWidget;

namespace quotalab {

class FileActions;
class GroupMenu;
class ViewTabs;
class Workspace;

/// PaneParts holds what the views are made from: the workspace, and the menus that they take actions from or add to.
struct PaneParts {
    Workspace& workspace;
    ViewTabs& views;
    FileActions& files;
    GroupMenu& groupMenu;
    QMenu& simulationMenu;
    QMenu& viewMenu;
};

/// Returns the page of a mode, whose views are known to PaneParts::views.
QTabWidget* createPage(Mode mode, const PaneParts& parts);

/// Returns the tree above the selected group's settings.
QWidget* createGroupColumn(const PaneParts& parts);

struct Pane {
    QWidget* widget;
    int size;
    int stretch;
};

/// Returns a splitter whose sizes are remembered under its name.
QSplitter* splitPanes(const QString& name, Qt::Orientation orientation, std::initializer_list<Pane> panes);

} // namespace quotalab
