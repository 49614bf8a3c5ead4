#include "ui/document/document.h"

#include "core/scenario/experiments.h"
#include "core/scenario/plain.h"
#include "core/scenario/promise_check.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"

namespace quotalab {

Document::Document() {
    derive<Scenario>();
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
}

void Document::reset(Scenario scenario, Origin origin) {
    m_scenario = std::move(scenario);
    m_origin = std::move(origin);
    derive<Scenario>();
    m_undoStack.clear();
    if (m_origin.kind == Origin::Kind::Import || m_origin.kind == Origin::Kind::Template ||
        m_origin.kind == Origin::Kind::Recovered) {
        m_undoStack.resetClean();
    }
    emit replaced();
    emit changed();
    emit fileStateChanged();
}

const CycleClock& Document::clock() const {
    return m_clock ? *m_clock : m_clock.emplace(m_scenario, m_design->settings);
}

Problems Document::saveAs(const QString& fileName) {
    Problems problems = saveScenario(m_scenario, fileName.toStdString());
    if (!hasErrors(problems)) {
        m_origin = {Origin::Kind::ScenarioFile, fileName};
        m_undoStack.setClean();
        emit fileStateChanged();
    }
    return problems;
}

void Document::changeAll(Scenario scenario, const QString& text) {
    swapIn(m_scenario, std::move(scenario), text, Gesture::None);
}

void Document::changeGroups(Config config, const QString& text, Gesture gesture) {
    if (!hasPlainLoad(m_scenario)) {
        change(&Scenario::config, std::move(config), text, gesture);
        return;
    }
    Scenario scenario = m_scenario;
    scenario.config = std::move(config);
    changeGroups(std::move(scenario), text, gesture);
}

void Document::changeGroups(Scenario scenario, const QString& text, Gesture gesture) {
    followGroups(scenario);
    swapIn(m_scenario, std::move(scenario), text, gesture);
}

void Document::readConfig() {
    m_design = std::make_shared<const Design>(m_scenario.config);
}

void Document::checkRest() {
    m_scenarioProblems = checkScenario(m_scenario);
    append(m_scenarioProblems, warnOfExperiments(m_scenario.experiments.rules()));
    m_poolFacts = isPoolSound() ? factsOf(m_scenario) : PoolFacts();
}

void Document::diagnose() {
    m_diagnoses = validate(m_scenario.config, *m_design, isPoolSound() ? &m_poolFacts : nullptr);
    Problems others = m_scenarioProblems;
    if (isPoolSound()) {
        append(others, checkPromisedNames(m_scenario, m_design->settings));
    }
    for (const Problem& problem : others) {
        m_diagnoses.push_back({problem});
    }
}

} // namespace quotalab
