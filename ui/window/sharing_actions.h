#pragma once

#include "core/base/problem.h"
#include "ui/document/job_runner.h"

class QMenu;

namespace quotalab {

class Workspace;

/// SharingActions saves the plot on screen, or a report of the run.
class SharingActions : public QObject {
    Q_OBJECT

public:
    SharingActions(Workspace& workspace, QMenu& menu, QWidget& window);

private:
    void savePlot(const QString& suffix);
    void saveReport();
    void tell(const QString& path, const Problems& problems);

    Workspace& m_workspace;
    QWidget& m_window;
    JobRunner m_jobs;
};

} // namespace quotalab
