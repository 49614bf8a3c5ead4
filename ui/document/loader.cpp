#include "ui/document/loader.h"

#include "core/scenario/plain.h"
#include "core/scenario/scenario_file.h"
#include "ui/document/examples.h"

#include <QFileInfo>

#include <algorithm>

namespace quotalab {
namespace {

/// Returns nothing where Save must ask for a name: it writes neither gzip nor to a pipe, and Qt holds only UTF-8 names.
QString nameToSaveUnder(const InputFile& file) {
    const bool isPlain = !file.isPipe() && plainPathOf(file.path()) == file.path() && !file.isPacked();
    const QString name = QFileInfo(QString::fromStdString(file.path())).absoluteFilePath();
    return isPlain && !name.contains(QChar::ReplacementCharacter) ? name : QString();
}

Outcome<Import> readScenarioFile(const InputFile& file) {
    auto [scenario, problems] = loadScenario(file);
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

void Loader::whenReadable(const InputFiles& files, const std::function<void()>& next) {
    if (files.empty() || !files.front().isPipe()) {
        next();
        return;
    }
    m_jobs.start(
        [first = files.front()](const Progress& progress) { return first.receive(InputFile::headBytes, progress); },
        [next](bool hasCome) {
            if (hasCome) {
                next();
            }
        });
}

void Loader::open(const InputFiles& files) {
    const bool isScenario = files.size() == 1 && isScenarioFile(files.front());
    const Origin origin =
        isScenario ? Origin{Origin::Kind::ScenarioFile, nameToSaveUnder(files.front())} : Origin{Origin::Kind::Import};
    m_jobs.start(
        [files, isScenario, history = m_historyUse](const Progress& progress) {
            return isScenario ? readScenarioFile(files.front()) : importFiles(files, {}, progress, history);
        },
        [this, origin](Outcome<Import> outcome) { adopt(std::move(outcome), origin); });
}

void Loader::add(const InputFiles& files) {
    const Scenario& onto = m_document.scenario();
    // Reading the earlier files again would undo any edits.
    const auto earlier = haveSamePoolAndLoad(onto, m_imported) ? m_adSources : std::vector<AdSource>();
    m_jobs.start([files, onto, history = m_historyUse,
                  earlier](const Progress& progress) { return importFiles(files, onto, progress, history, earlier); },
                 [this](Outcome<Import> outcome) { adopt(std::move(outcome), std::nullopt); });
}

InputFiles Loader::adFiles() const {
    InputFiles files;
    std::ranges::transform(m_adSources, std::back_inserter(files), &AdSource::input);
    return files;
}

void Loader::openExample(const Example& example) {
    adopt(readScenarioFile(example.path.toStdString()), Origin{Origin::Kind::Example});
}

void Loader::openBlank() {
    adopt({Import{blankScenario(), {}}}, Origin{});
}

void Loader::openTemplate(Scenario design) {
    adopt({Import{std::move(design), {}}}, Origin{Origin::Kind::Template});
}

void Loader::openSnapshot(Outcome<Import> snapshot) {
    adopt(std::move(snapshot), Origin{Origin::Kind::Import}, true);
}

void Loader::adopt(Outcome<Import> outcome, const std::optional<Origin>& origin, bool isSnapshot) {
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
    m_isSnapshot = isSnapshot;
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
