#pragma once

#include "core/ads/sizing.h"
#include "ui/common/lazy_refresh.h"
#include "ui/document/job_runner.h"

#include <optional>

class QComboBox;
class QLabel;
class QSpinBox;
class QTreeWidget;

namespace quotalab {

class Workspace;

/// SizingPage shows how many ads of each type the pool has, and the memory that they would take in the collector.
class SizingPage : public QWidget {
    Q_OBJECT
public:
    explicit SizingPage(Workspace& workspace);

private:
    void listSources();
    void refresh();
    void present(const std::vector<AdTally>& tallies);

    Workspace& m_workspace;
    QComboBox* m_source;
    QSpinBox* m_growth;
    QTreeWidget* m_table;
    QLabel* m_note;
    /// Of the imported files, which are read only if the user comes here, and only once.
    std::optional<Outcome<std::vector<AdTally>>> m_measured;
    JobRunner m_jobs;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
