#pragma once

#include "core/analysis/fixes.h"
#include "ui/document/job_runner.h"
#include "ui/document/run.h"

#include <QTimer>

#include <optional>

namespace quotalab {

class Document;
class Simulator;

/// Finds what goes wrong in the current run, then tries fixes. It starts once the edits pause, and yields to the next.
class Advisor : public QObject {
    Q_OBJECT
public:
    Advisor(const Document& document, const Simulator& simulator);

    /// Those of an earlier run stay until the next are known. Nothing if there are none to show.
    const std::optional<std::vector<Finding>>& findings() const { return m_findings; }
    /// One for each finding, or none while fixes are being tried.
    const std::vector<Remedies>& remedies() const { return m_remedies; }
    /// Whether the findings are of the document as it is now.
    bool isCurrent() const { return m_isCurrent; }
    bool isBusy() const { return m_pause.isActive() || m_jobs.isBusy(); }

    /// For a finding that there was no time for.
    void tryFixesFor(std::size_t finding);

signals:
    void changed();

private:
    void follow(const Simulator& simulator);
    void findFindings();
    void tryFixes();

    Run m_run;
    std::optional<std::vector<Finding>> m_findings;
    std::vector<Remedies> m_remedies;
    bool m_isCurrent = false;
    QTimer m_pause;
    JobRunner m_jobs;
};

} // namespace quotalab
