#include "ui/document/verifier.h"

#include "ui/document/document.h"
#include "ui/document/simulator.h"

namespace quotalab {

Verifier::Verifier(const Document& document, const Simulator& simulator) : m_document(document) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(200);
    connect(&m_pause, &QTimer::timeout, this, &Verifier::start);
    connect(&m_jobs, &JobRunner::abandoned, this, &Verifier::giveUp);
    connect(&document, &Document::replaced, this, [this] {
        m_matrix.reset();
        m_sizes.reset();
    });
    connect(&document, &Document::changed, this, &Verifier::follow);
    connect(&simulator, &Simulator::resultChanged, this, [this, &simulator] {
        if (m_state == State::Waiting && simulator.isCurrent()) {
            m_pause.start();
        }
    });
}

void Verifier::follow() {
    m_pause.stop();
    m_jobs.drop();
    m_problems.clear();
    m_areSizesStopped = false;
    enter(m_document.scenario().promises.empty() ? State::NoPromises : State::Waiting);
}

void Verifier::start() {
    m_jobs.start([scenario = m_document.scenario()](const Progress& progress) { return verify(scenario, progress); },
                 [this](Outcome<Matrix> outcome) {
                     m_problems = std::move(outcome.problems);
                     m_sizes.reset();
                     if (outcome.value) {
                         m_matrix = std::make_shared<const Matrix>(std::move(*outcome.value));
                     }
                     enter(outcome.value ? State::Verified : State::Refused);
                 });
    enter(State::Verifying);
}

void Verifier::requestSizes() {
    if (!isCurrent() || m_sizes || m_areSizesStopped || m_jobs.isBusy()) {
        return;
    }
    m_jobs.start([scenario = m_document.scenario(),
                  matrix = m_matrix](const Progress& progress) { return poolSizesOf(scenario, *matrix, progress); },
                 [this](std::optional<PoolSizes> sizes) {
                     m_sizes = std::move(sizes);
                     m_areSizesStopped = !m_sizes;
                     emit changed();
                 });
}

void Verifier::resume() {
    m_areSizesStopped = false;
    if (m_state == State::Stopped) {
        start();
    } else {
        emit changed();
    }
}

void Verifier::stop() {
    if (m_state == State::Waiting) {
        m_pause.stop();
        giveUp();
    }
    m_jobs.abandon();
}

void Verifier::giveUp() {
    m_areSizesStopped = true;
    enter(isCurrent() ? State::Verified : State::Stopped);
}

void Verifier::enter(State state) {
    m_state = state;
    if (state == State::NoPromises || state == State::Refused) {
        m_matrix.reset();
        m_sizes.reset();
    }
    emit changed();
}

} // namespace quotalab
