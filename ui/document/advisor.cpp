#include "ui/document/advisor.h"

#include "ui/document/document.h"
#include "ui/document/simulator.h"

namespace quotalab {

Advisor::Advisor(const Document& document, const Simulator& simulator) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(120);
    connect(&m_pause, &QTimer::timeout, this, &Advisor::findFindings);
    connect(&simulator, &Simulator::resultChanged, this, [this, &simulator] { follow(simulator); });
    connect(&document, &Document::changed, this, [this] {
        m_pause.stop();
        m_jobs.drop();
        if (std::exchange(m_isCurrent, false)) {
            emit changed();
        }
    });
}

void Advisor::follow(const Simulator& simulator) {
    const Run& run = simulator.latest();
    if (!run) {
        m_pause.stop();
        m_jobs.drop();
        m_run = {};
        m_findings.reset();
        m_remedies.clear();
        m_isCurrent = false;
        emit changed();
        return;
    }
    // Fixes are tried on an empty accountant, so they cannot be set against a run that continued one.
    const bool isKnown = m_run && m_run.scenario == run.scenario && m_run.cycles() == run.cycles();
    if (simulator.isCurrent() && !run.isContinued && !isKnown) {
        m_run = run;
        m_jobs.drop();
        m_pause.start();
    }
}

void Advisor::findFindings() {
    m_jobs.start([run = m_run](const Progress& progress) { return diagnose(*run.scenario, *run.result, progress); },
                 [this](std::optional<std::vector<Finding>> findings) {
                     m_findings = std::move(findings);
                     m_remedies.clear();
                     m_isCurrent = true;
                     if (m_findings && !m_findings->empty()) {
                         tryFixes();
                     }
                     emit changed();
                 });
}

void Advisor::tryFixes() {
    m_jobs.start(
        [run = m_run, findings = *m_findings](const Progress& progress) {
            return findFixes(*run.scenario, *run.result, findings, FixEffort::Bounded, progress);
        },
        [this](std::optional<std::vector<Remedies>> remedies) {
            m_remedies = std::move(remedies).value_or(std::vector<Remedies>());
            emit changed();
        });
}

void Advisor::tryFixesFor(std::size_t finding) {
    if (!m_isCurrent || isBusy()) {
        return;
    }
    m_jobs.start(
        [run = m_run, one = m_findings->at(finding)](const Progress& progress) {
            return findFixes(*run.scenario, *run.result, {one}, FixEffort::Complete, progress);
        },
        [this, finding](std::optional<std::vector<Remedies>> remedies) {
            if (remedies) {
                m_remedies.at(finding) = std::move(remedies->front());
            }
            emit changed();
        });
    emit changed();
}

} // namespace quotalab
