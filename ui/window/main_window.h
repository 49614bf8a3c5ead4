#pragma once

#include <QMainWindow>

namespace quotalab {

class FileActions;
class Workspace;

/// Lays out the views and the actions, and holds no state of its own. The workspace must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Workspace& workspace);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addMenusAndToolBar();
    QWidget* createPanes();
    QWidget* createEditors();
    void showTitle();

    Workspace& m_workspace;
    FileActions* m_files = nullptr;
};

} // namespace quotalab
