#pragma once

#include <QTabWidget>

namespace quotalab {

class EntryPage;
class Workspace;

/// WorkloadView shows the jobs, the slots that they match, and what else happens in the run.
class WorkloadView : public QTabWidget {
    Q_OBJECT
public:
    explicit WorkloadView(Workspace& workspace);

private:
    void addJobsPage();
    void shareSelection();
    void addMatchesPage();
    void addConfigChangesPage();
    void addAssumptionsPage();
    void makeEveryGroupBusy();

    Workspace& m_workspace;
    EntryPage* m_jobs;
};

} // namespace quotalab
