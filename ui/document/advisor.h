#pragma once

#include "core/fixes/study.h"
#include "ui/document/job_runner.h"
#include "ui/document/run_snapshot.h"

#include <QTimer>

#include <optional>

namespace quotalab {

class Simulator;

/// The advisor studies the current run. It starts once the edits pause, and yields to the next.
class Advisor : public QObject {
    Q_OBJECT
public:
    explicit Advisor(const Simulator& simulator);

    /// That of an earlier run stays until the next findings are known. Its fixes are all untried while the search goes
    /// on.
    const std::optional<Study>& study() const { return m_study; }
    /// Whether the findings are of the document as it is now.
    bool isCurrent() const { return m_isCurrent; }
    bool isBusy() const { return m_pause.isActive() || m_jobs.isBusy(); }

    JobRunner& jobs() { return m_jobs; }
    /// Ends the work, and keeps the findings if they are known already.
    void stop();

    /// Tries every fix for a finding that the bounded search did not get through.
    void tryFixesFor(std::size_t finding);

signals:
    void changed();

private:
    void follow(const Simulator& simulator);
    void startStudy();
    void adopt(std::optional<Study> study);
    void giveUp();

    RunSnapshot m_run;
    std::optional<Study> m_study;
    bool m_isCurrent = false;
    QTimer m_pause;
    JobRunner m_jobs;
};

} // namespace quotalab
