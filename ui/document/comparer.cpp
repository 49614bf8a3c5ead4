#include "ui/document/comparer.h"

#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/document.h"
#include "ui/document/simulator.h"

namespace quotalab {

Comparer::Comparer(Document& document, const Simulator& simulator) : m_document(document), m_simulator(simulator) {
    connect(&document, &Document::replaced, this, &Comparer::unpin);
    connect(&simulator, &Simulator::subjectChanged, this, &Comparer::endPreview);
    connect(&m_jobs, &JobRunner::abandoned, this, &Comparer::endPreview);
}

bool Comparer::canPin() const {
    return m_simulator.latest() && !m_simulator.latest().isPartial;
}

void Comparer::pin() {
    m_baseline = canPin() ? m_simulator.latest() : RunSnapshot();
    endPreview();
    emit changed();
}

void Comparer::unpin() {
    m_baseline = {};
    emit changed();
}

void Comparer::preview(const Fix& fix) {
    m_fix = fix;
    m_fixed = {};
    auto scenario = std::make_shared<Scenario>(m_simulator.subject());
    applyFix(fix.change, scenario->config, scenario->configChanges);
    m_jobs.start([scenario](const Progress& progress) { return simulate(*scenario, {.progress = progress}).value; },
                 [this, scenario](std::optional<Result> result) {
                     if (result && !result->time.empty()) {
                         m_fixed = {scenario, std::make_shared<const Result>(std::move(*result))};
                     }
                     emit changed();
                 });
    emit changed();
}

void Comparer::endPreview() {
    if (m_fix) {
        m_jobs.drop();
        m_fix.reset();
        m_fixed = {};
        emit changed();
    }
}

void Comparer::apply(const Fix& fix) {
    // Whoever was looking at the preview goes on seeing the same two runs.
    if (m_fix && !m_baseline && canPin()) {
        m_baseline = m_simulator.latest();
    }
    const QString label = tr("fix: %1").arg(literalLabel(toQString(fix.title)));
    if (fix.change.configChanges.empty()) {
        m_document.change(&Scenario::config, withFix(m_document.scenario().config, fix.change.knobs), label);
        return;
    }
    Scenario fixed = m_document.scenario();
    applyFix(fix.change, fixed.config, fixed.configChanges);
    m_document.changeAll(std::move(fixed), label);
}

const RunSnapshot& Comparer::before() const {
    return m_fix ? m_simulator.latest() : m_baseline;
}

const RunSnapshot& Comparer::after() const {
    return m_fix ? m_fixed : m_simulator.latest();
}

} // namespace quotalab
