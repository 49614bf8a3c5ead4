#pragma once

#include "core/simulation/cycle_trace.h"
#include "ui/document/job_runner.h"

#include <memory>

namespace quotalab {

class Simulator;

/// The tracer has the engine note its decisions in one cycle. That repeats the run from its nearest checkpoint, so it
/// is done only when a view asks.
class Tracer : public QObject {
    Q_OBJECT
public:
    explicit Tracer(const Simulator& simulator);

    /// If the trace is not this cycle's of the current run, work starts, and changed() follows. Ask again then.
    void request(std::size_t cycle);

    /// The latest, which may be of another cycle or an earlier run. Null if there is none.
    const std::shared_ptr<const CycleTrace>& trace() const { return m_trace; }
    const std::shared_ptr<const Scenario>& scenario() const { return m_traced; }
    /// Why none will come, or empty.
    QString obstacle() const;

    JobRunner& jobs() { return m_jobs; }

signals:
    void changed();

private:
    const Simulator& m_simulator;
    std::shared_ptr<const CycleTrace> m_trace;
    std::shared_ptr<const Scenario> m_traced;
    std::size_t m_cycle = 0;
    JobRunner m_jobs;
};

} // namespace quotalab
