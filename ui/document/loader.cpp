#include "ui/document/loader.h"

#include "core/scenario/plain.h"
#include "core/scenario/scenario_file.h"
#include "ui/document/examples.h"

#include <QFileInfo>

#include <algorithm>

namespace quotalab {
namespace {

std::vector<std::string> corePaths(const QStringList& paths) {
    std::vector<std::string> converted;
    for (const QString& path : paths) {
        converted.push_back(path.toStdString());
    }
    return converted;
}

Outcome<Import> readScenarioFile(const QString& path) {
    auto [scenario, problems] = loadScenario(path.toStdString());
    if (!scenario) {
        return {std::nullopt, std::move(problems)};
    }
    return {Import{std::move(*scenario), {}}, std::move(problems)};
}

bool haveSamePoolAndLoad(const Scenario& one, const Scenario& other) {
    const auto parts = [](const Scenario& scenario) {
        return std::tie(scenario.machines, scenario.jobs, scenario.claims, scenario.events, scenario.startTime);
    };
    return parts(one) == parts(other);
}

} // namespace

Loader::Loader(Document& document) : m_document(document) {
    // An edit made while files load would be lost when they arrive, so the edit wins.
    connect(&document, &Document::changed, this, [this] {
        if (m_jobs.isBusy()) {
            m_jobs.drop();
            emit abandoned();
        }
    });
}

void Loader::open(const QStringList& paths) {
    const bool isScenario = paths.size() == 1 && isScenarioFile(paths.front().toStdString());
    const Origin origin = isScenario ? Origin{Origin::Kind::ScenarioFile, QFileInfo(paths.front()).absoluteFilePath()}
                                     : Origin{Origin::Kind::Import};
    m_jobs.start(
        [paths, isScenario, history = m_historyUse](const Progress& progress) {
            return isScenario ? readScenarioFile(paths.front()) : importFiles(corePaths(paths), {}, progress, history);
        },
        [this, origin](Outcome<Import> outcome) { adopt(std::move(outcome), origin); });
}

void Loader::add(const QStringList& paths) {
    const Scenario& onto = m_document.scenario();
    // Reading the earlier files again would undo any edits.
    const auto earlier = haveSamePoolAndLoad(onto, m_imported) ? m_adSources : std::vector<AdSource>();
    m_jobs.start(
        [paths, onto, history = m_historyUse, earlier](const Progress& progress) {
            return importFiles(corePaths(paths), onto, progress, history, earlier);
        },
        [this](Outcome<Import> outcome) { adopt(std::move(outcome), std::nullopt); });
}

std::vector<std::string> Loader::adFiles() const {
    std::vector<std::string> paths;
    std::ranges::transform(m_adSources, std::back_inserter(paths), &AdSource::path);
    return paths;
}

void Loader::openExample(const Example& example) {
    adopt(readScenarioFile(example.path), Origin{Origin::Kind::Example});
}

void Loader::openBlank() {
    adopt({Import{blankScenario(), {}}}, Origin{});
}

void Loader::openTemplate(Scenario design) {
    adopt({Import{std::move(design), {}}}, Origin{Origin::Kind::Template});
}

void Loader::adopt(Outcome<Import> outcome, const std::optional<Origin>& origin) {
    if (!outcome.value) {
        emit failed(outcome.problems);
        return;
    }
    m_jobs.drop();
    if (origin) {
        m_document.reset(std::move(outcome.value->scenario), *origin);
    } else {
        m_document.changeAll(std::move(outcome.value->scenario), tr("import"));
    }
    m_summary = std::move(outcome.value->summary);
    m_adSources = std::move(outcome.value->adSources);
    m_imported = m_adSources.empty() ? Scenario() : m_document.scenario();
    m_warnings = std::move(outcome.problems);
    // The document's own problems go when they are mended, which these copies would not.
    const Problems live = problemsOf(m_document.diagnoses());
    std::erase_if(m_warnings, [&live](const Problem& warning) {
        return std::ranges::find(live, warning.message, &Problem::message) != live.end();
    });
    emit loaded();
}

} // namespace quotalab
