#pragma once

#include "ui/common/lazy_refresh.h"
#include "ui/document/job_runner.h"

class QLabel;
class QTreeWidget;

namespace quotalab {

class Workspace;
struct ObservedRow;

/// ObservedPage shows the real negotiator's figures beside those of the first cycle.
class ObservedPage : public QWidget {
    Q_OBJECT
public:
    explicit ObservedPage(Workspace& workspace);

private:
    void refresh();
    void present(const std::vector<ObservedRow>& rows);

    Workspace& m_workspace;
    QLabel* m_verdict;
    QTreeWidget* m_table;
    JobRunner m_jobs;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
