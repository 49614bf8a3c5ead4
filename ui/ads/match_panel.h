#pragma once

#include "ui/document/job_runner.h"

#include <QWidget>

#include <optional>

class QCheckBox;
class QLabel;
class QTreeWidget;

namespace quotalab {

class Workspace;
struct MatchReport;

/// MatchPanel shows how many slots match a batch, and which clauses rule out the rest.
class MatchPanel : public QWidget {
    Q_OBJECT
public:
    explicit MatchPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// An index in Scenario::jobs.
    void showBatch(std::optional<std::size_t> batch);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void present(const MatchReport& report);

    Workspace& m_workspace;
    std::optional<std::size_t> m_batch;
    QLabel* m_summary;
    QCheckBox* m_emptyPool;
    QTreeWidget* m_obstacles;
    JobRunner m_jobs;
};

} // namespace quotalab
