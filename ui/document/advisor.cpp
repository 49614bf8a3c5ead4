#include "ui/document/advisor.h"

#include "ui/document/simulator.h"

namespace quotalab {

Advisor::Advisor(const Simulator& simulator) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(120);
    connect(&m_pause, &QTimer::timeout, this, &Advisor::startStudy);
    connect(&m_jobs, &JobRunner::abandoned, this, &Advisor::giveUp);
    connect(&simulator, &Simulator::resultChanged, this, [this, &simulator] { follow(simulator); });
    connect(&simulator, &Simulator::subjectChanged, this, [this] {
        m_pause.stop();
        m_jobs.drop();
        if (std::exchange(m_isCurrent, false)) {
            emit changed();
        }
    });
}

void Advisor::follow(const Simulator& simulator) {
    const RunSnapshot& run = simulator.latest();
    if (!run) {
        m_pause.stop();
        m_jobs.drop();
        m_isCurrent = false;
        giveUp();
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

void Advisor::startStudy() {
    const auto showFindings = [this, result = m_run.result](const Study& study) {
        m_jobs.post([this, result, study] {
            if (m_jobs.isBusy() && m_run.result == result) {
                adopt(study);
            }
        });
    };
    m_jobs.start(
        [run = m_run, showFindings](const Progress& progress) {
            return studyRun(*run.scenario, *run.result, {.progress = progress, .afterFindings = showFindings});
        },
        [this](std::optional<Study> study) { adopt(std::move(study)); });
}

void Advisor::adopt(std::optional<Study> study) {
    m_study = std::move(study);
    m_isCurrent = true;
    emit changed();
}

void Advisor::stop() {
    if (m_pause.isActive()) {
        m_pause.stop();
        giveUp();
    }
    m_jobs.abandon();
}

void Advisor::giveUp() {
    if (!m_isCurrent) {
        m_run = {};
        m_study.reset();
    }
    emit changed();
}

void Advisor::tryFixesFor(std::size_t finding) {
    if (!m_isCurrent || isBusy()) {
        return;
    }
    m_jobs.start(
        [run = m_run, one = m_study->findings.at(finding)](const Progress& progress) {
            return findFixes(*run.scenario, *run.result, {one}, FixEffort::Complete, progress);
        },
        [this, finding](std::optional<std::vector<TriedFixes>> tried) {
            if (tried) {
                m_study->fixes.at(finding) = std::move(tried->front());
            }
            emit changed();
        });
    emit changed();
}

} // namespace quotalab
