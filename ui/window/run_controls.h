#pragma once

#include <QObject>
#include <QTimer>

class QAction;
class QMenu;
class QProgressBar;
class QSpinBox;
class QStatusBar;
class QToolBar;

namespace quotalab {

class Workspace;

/// RunControls has Run, Stop, the number of cycles, and the progress of whatever is going on in the background.
class RunControls : public QObject {
    Q_OBJECT
public:
    RunControls(Workspace& workspace, QMenu& menu, QToolBar& toolBar, QStatusBar& statusBar);

private:
    void addPin(QMenu& menu, QToolBar& toolBar);
    void addCycles(QToolBar& toolBar);
    void addProgress(QStatusBar& statusBar);
    void showCycles();
    void showActivity();
    void stop();

    Workspace& m_workspace;
    QAction* m_stop;
    QSpinBox* m_cycles;
    QProgressBar* m_progress;
    QTimer m_progressDelay;
};

} // namespace quotalab
