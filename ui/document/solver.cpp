#include "ui/document/solver.h"

#include "ui/document/document.h"

namespace quotalab {

Solver::Solver(Document& document) : m_document(document) {
    connect(&m_jobs, &JobRunner::abandoned, this, &Solver::changed);
    connect(&document, &Document::changed, this, &Solver::follow);
    connect(&document, &Document::replaced, this, [this] {
        m_jobs.drop();
        m_asked.reset();
        m_applied.reset();
        m_outcome = {};
    });
}

void Solver::follow() {
    stop();
    m_isCurrent = m_asked && *m_asked == m_document.scenario();
    m_isApplied = m_applied == m_document.scenario();
    // Errors are there to be mended, so they do not outlast an edit.
    m_outcome.problems.clear();
    emit changed();
}

void Solver::start(SolveOptions options) {
    m_asked = std::make_shared<const Scenario>(m_document.scenario());
    m_applied.reset();
    m_isCurrent = true;
    m_isApplied = false;
    m_status = {};
    m_outcome = {};
    options.afterStep = [this, asked = m_asked](const SolveStatus& status) {
        m_jobs.post([this, asked, status] {
            if (asked == m_asked && isBusy()) {
                m_status = status;
                emit changed();
            }
        });
    };
    m_jobs.start(
        [asked = m_asked, options = std::move(options)](const Progress& progress) {
            SolveOptions watched = options;
            watched.progress = progress;
            return solve(*asked, watched);
        },
        [this](Outcome<Answer> outcome) {
            m_outcome = std::move(outcome);
            emit changed();
        });
    emit changed();
}

void Solver::apply(std::size_t solution) {
    if (m_isCurrent && m_outcome.value) {
        m_applied = *m_asked;
        m_applied->config = m_outcome.value->solutions.at(solution).config;
        m_document.change(&Scenario::config, m_applied->config, tr("solution"));
    }
}

void Solver::adoptNearest() {
    if (!m_isCurrent || !m_outcome.value || m_outcome.value->nearest.empty()) {
        return;
    }
    m_applied = *m_asked;
    m_applied->config = m_outcome.value->solutions.front().config;
    m_applied->promises.clear();
    for (const std::optional<Promise>& promise : m_outcome.value->nearest) {
        if (promise) {
            m_applied->promises.push_back(*promise);
        }
    }
    m_document.changeAll(*m_applied, tr("nearest promises"));
}

} // namespace quotalab
