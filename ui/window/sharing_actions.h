#pragma once

#include "core/base/problem.h"
#include "ui/document/job_runner.h"

class QMenu;

namespace quotalab {

class WidgetPicture;
class Workspace;

/// SharingActions copies, saves or enlarges the picture on screen, and saves a report of the run.
class SharingActions : public QObject {
    Q_OBJECT

public:
    SharingActions(Workspace& workspace, QMenu& menu, QWidget& window);

private:
    /// Says so, and returns null, if there is none.
    WidgetPicture* pictureOnScreen();
    void saveReport();
    void tell(const QString& path, const Problems& problems);

    Workspace& m_workspace;
    QWidget& m_window;
    JobRunner m_jobs;
};

} // namespace quotalab
