#pragma once

#include <QObject>
#include <QTimer>

class QAction;
class QMenu;
class QProgressBar;
class QStatusBar;

namespace quotalab {

class Workspace;

/// RunControls has Run, Stop and Pin, and shows the progress of whatever is going on in the background.
class RunControls : public QObject {
    Q_OBJECT
public:
    RunControls(Workspace& workspace, QMenu& menu, QStatusBar& statusBar);

    QAction* runAction() const { return m_run; }
    QAction* stopAction() const { return m_stop; }
    QAction* pinAction() const { return m_pin; }

signals:
    /// Whatever is still being typed should be taken now.
    void aboutToRun();

private:
    void addPin(QMenu& menu);
    void addProgress(QStatusBar& statusBar);
    void showActivity();
    void stop();

    Workspace& m_workspace;
    QAction* m_run;
    QAction* m_stop;
    QAction* m_pin = nullptr;
    QProgressBar* m_progress;
    QTimer m_progressDelay;
};

} // namespace quotalab
