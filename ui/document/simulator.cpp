#include "ui/document/simulator.h"

#include "ui/common/wording.h"
#include "ui/document/document.h"

namespace quotalab {

Simulator::Simulator(const Document& document) : m_document(document) {
    // A run copies the scenario, so the changes of one event share a preview.
    m_previewTimer.setSingleShot(true);
    connect(&m_previewTimer, &QTimer::timeout, this, [this] { start(AccountantPlace::Memory); });
    connect(&document, &Document::changed, this, [this] {
        m_current = false;
        m_jobs.drop();
        m_previewTimer.start(0);
    });
    connect(&document, &Document::replaced, this, [this] {
        m_current = false;
        adopt({});
    });
}

void Simulator::start(AccountantPlace place) {
    m_previewTimer.stop();
    m_jobs.start(
        [scenario = m_document.scenario(), place](const Progress& progress) {
            return simulate(scenario, {.accountant = place, .progress = progress});
        },
        [this, place](Outcome<Result> outcome) {
            m_current = true;
            adopt(std::move(outcome));
            emit finished(summary(place));
        });
}

void Simulator::adopt(Outcome<Result> outcome) {
    const bool hasCycles = outcome.value && !outcome.value->time.empty();
    m_result = hasCycles ? std::make_shared<const Result>(std::move(*outcome.value)) : nullptr;
    m_problems = std::move(outcome.problems);
    emit resultChanged();
}

QString Simulator::summary(AccountantPlace place) const {
    if (hasErrors(m_problems)) {
        return tr("Not simulated: see Problems.");
    }
    const double finished = m_result ? static_cast<double>(m_result->time.size()) : 0;
    const auto wanted = static_cast<double>(m_document.scenario().cycles);
    if (!m_result || finished < wanted) {
        return tr("Stopped after %1 of %2.").arg(amountText(finished), countText(wanted, "cycle"));
    }
    if (place == AccountantPlace::Memory) {
        return tr("Simulated %1.").arg(countText(finished, "cycle"));
    }
    return tr("Ran %1 with the accountant on disk (%2).")
        .arg(countText(finished, "cycle"), countText(static_cast<double>(m_result->accountantSyncs), "sync"));
}

} // namespace quotalab
