#pragma once

#include <QAction>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QMainWindow>
#include <QMenu>

class QStackedWidget;
class QToolBar;

namespace quotalab {

class FileActions;
class Workspace;
struct PaneMenus;

/// MainWindow lays out the pages and the actions, and holds no state of its own. The workspace must outlive it. It
/// shows the start page until a scenario is opened.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    FileActions& files() { return *m_files; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* createScenarioPage(const PaneMenus& menus, QMenu& lessonMenu);
    void addToolBarAndEditMenu(QMenu& editMenu, QMenu& simulationMenu);
    void addThemes(QMenu& menu);
    void addHelp(QMenu& menu);
    void showPage(QWidget* page);
    void showRefusal(const QString& reason);
    void showTitle();

    Workspace& m_workspace;
    FileActions* m_files;
    QStackedWidget* m_pages;
    QToolBar* m_toolBar = nullptr;
    QAction* m_toolBarGap = nullptr;
    QAction* m_presentation = nullptr;
};

} // namespace quotalab
