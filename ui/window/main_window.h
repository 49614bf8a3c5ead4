#pragma once

#include <QAction>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QMainWindow>
#include <QMenu>

class QStackedWidget;

namespace quotalab {

class FileActions;
class Workspace;
struct PaneParts;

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
    QWidget* createScenarioPage(const PaneParts& parts, QWidget* header, QMenu& lessonMenu);
    QList<QAction*> addUndoAndRedo(QMenu& menu);
    void addThemes(QMenu& menu);
    void addHelp(QMenu& menu);
    void showPage(QWidget* page);
    void showRefusal(const QString& reason);
    void showTitle();

    Workspace& m_workspace;
    FileActions* m_files;
    QStackedWidget* m_pages;
    QAction* m_presentation = nullptr;
};

} // namespace quotalab
