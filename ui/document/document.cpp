#include "ui/document/document.h"

#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"

namespace quotalab {

Document::Document() {
    derive<Scenario>();
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, &Document::fileStateChanged);
}

Problems Document::problems() const {
    Problems all = m_design->problems;
    append(all, m_scenarioProblems);
    return all;
}

void Document::reset(Scenario scenario, Origin origin) {
    m_scenario = std::move(scenario);
    m_origin = std::move(origin);
    derive<Scenario>();
    m_undoStack.clear();
    if (m_origin.kind == Origin::Kind::Import) {
        m_undoStack.resetClean();
    }
    emit replaced();
    emit changed();
    emit fileStateChanged();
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

void Document::readConfig() {
    m_design = std::make_shared<const Design>(readSettings(m_scenario.config));
}

void Document::checkRest() {
    m_scenarioProblems = checkScenario(m_scenario);
}

} // namespace quotalab
