#include "ui/document/tracer.h"

#include "ui/document/simulator.h"

namespace quotalab {

Tracer::Tracer(const Simulator& simulator) : m_simulator(simulator) {
    connect(&simulator, &Simulator::subjectChanged, &m_jobs, &JobRunner::drop);
    connect(&simulator, &Simulator::resultChanged, this, [this] {
        if (!obstacle().isEmpty()) {
            m_jobs.drop();
            m_trace.reset();
            m_traced.reset();
        }
        if (m_simulator.isCurrent() || !m_trace) {
            emit changed();
        }
    });
}

QString Tracer::obstacle() const {
    if (m_simulator.latest().isContinued) {
        return tr("A run that continued a stored accountant cannot be replayed. Any edit returns to a fresh one.");
    }
    return m_simulator.absence();
}

void Tracer::request(std::size_t cycle) {
    const auto& scenario = m_simulator.latest().scenario;
    // A job for another cycle is left to end, or nothing would show while the cursor keeps moving.
    if (!m_simulator.isCurrent() || !obstacle().isEmpty() || m_jobs.isBusy() ||
        (m_traced == scenario && m_cycle == cycle)) {
        return;
    }
    // The checkpoints refer to the scenario, so the job holds on to both.
    m_jobs.start([scenario, checkpoints = m_simulator.checkpoints(),
                  cycle](const Progress& progress) { return traceCycle(*checkpoints, cycle, progress).value; },
                 [this, scenario, cycle](std::optional<CycleTrace> trace) {
                     m_trace = trace ? std::make_shared<const CycleTrace>(std::move(*trace)) : nullptr;
                     m_traced = scenario;
                     m_cycle = cycle;
                     emit changed();
                 });
}

} // namespace quotalab
