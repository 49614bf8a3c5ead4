#pragma once

#include "ui/common/lazy_refresh.h"
#include "ui/document/job_runner.h"

class QLabel;

namespace quotalab {

class FigureTable;
class Workspace;

/// SpeedView shows what each phase of a cycle costs on the open scenario, with match classes and with every pair
/// evaluated.
class SpeedView : public QWidget {
    Q_OBJECT

public:
    explicit SpeedView(Workspace& workspace, QWidget* parent = nullptr);

private:
    void measure();

    Workspace& m_workspace;
    QLabel* m_note;
    FigureTable* m_table;
    LazyRefresh m_refresh{*this, [this] { measure(); }};
    JobRunner m_jobs;
};

} // namespace quotalab
