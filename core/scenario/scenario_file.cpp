#include "core/scenario/scenario_file.h"

#include "core/base/files.h"
#include "core/scenario/limits.h"
#include "core/scenario/promise_check.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_keys.h"
#include "core/scenario/scenario_reader.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <functional>
#include <set>

namespace quotalab {
namespace {

struct FileKind {
    std::string_view format;
    std::string name;
    std::string hintIfNotJson;
};

Problem syntaxProblem(std::string_view json, const QJsonParseError& error, const std::string& file,
                      const FileKind& kind) {
    // Qt's offset is just past the character at fault.
    const std::string_view before = json.substr(0, static_cast<std::size_t>(std::max(error.offset - 1, 0)));
    const int line = 1 + static_cast<int>(std::ranges::count(before, '\n'));
    std::string message = "This is not valid JSON: " + error.errorString().toStdString() + ".";
    if (json.find('{') == std::string_view::npos) {
        message = "This is not a " + kind.name + ", which is a JSON object." + kind.hintIfNotJson;
    } else if (error.error == QJsonParseError::UnterminatedObject || error.error == QJsonParseError::MissingObject ||
               error.error == QJsonParseError::UnterminatedArray) {
        message += " Look for a missing or extra comma, quote or bracket here or just before.";
    }
    return {Severity::Error, "json-syntax", {file, line}, message};
}

std::optional<Problem> formatProblem(const QJsonObject& object, const std::string& file, const FileKind& kind) {
    const std::string format(kind.format);
    if (object[u"format"].toString().toStdString() != format) {
        return {{Severity::Error,
                 kind.format == keys::formatName ? "not-a-scenario" : "not-promises",
                 {file, 0, "format"},
                 "This is not a " + kind.name + R"(: it lacks "format": ")" + format + "\"."}};
    }
    const std::int64_t version = object[u"version"].toInteger();
    const std::string newest = std::to_string(keys::formatVersion);
    if (version > keys::formatVersion) {
        return {{Severity::Error,
                 "newer-version",
                 {file, 0, "version"},
                 "This " + kind.name + " is of format version " + std::to_string(version) +
                     ", and this Quotalab reads up to version " + newest + ". Open it with a newer Quotalab."}};
    }
    if (version < 1) {
        return {{Severity::Error,
                 "wrong-type",
                 {file, 0, "version"},
                 "It must be the format's version as a whole number, which is " + newest + "."}};
    }
    return {};
}

/// Adds the problems that a check found, except under a key that could not be read, which has its error already.
void addChecks(Problems found, Problems& problems) {
    std::set<std::string> unread;
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::Error) {
            unread.insert(problem.where.key);
        }
    }
    for (Problem& problem : found) {
        std::string key = problem.where.key;
        while (!unread.contains(key) && key.find_last_of(".[") != std::string::npos) {
            key.erase(key.find_last_of(".["));
        }
        if (!unread.contains(key)) {
            problems.push_back(std::move(problem));
        }
    }
}

/// `readKeys` makes the scenario from the file's keys but "format" and "version".
Outcome<Scenario> parseFile(std::string_view json, const std::string& file, const FileKind& kind,
                            const std::function<Scenario(const QJsonObject&, Problems&)>& readKeys) {
    QJsonParseError error;
    QJsonObject object =
        QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), std::ssize(json)), &error).object();
    if (error.error != QJsonParseError::NoError) {
        return {{}, {syntaxProblem(json, error, file, kind)}};
    }
    if (const auto problem = formatProblem(object, file, kind)) {
        return {{}, {*problem}};
    }
    object.remove(u"format");
    object.remove(u"version");

    Problems problems;
    Scenario scenario = readKeys(object, problems);
    problems = locatedIn(file, std::move(problems));
    if (hasErrors(problems)) {
        return {{}, std::move(problems)};
    }
    return {std::move(scenario), std::move(problems)};
}

} // namespace

Outcome<Scenario> parseScenario(std::string_view json, const std::string& file) {
    const FileKind kind{keys::formatName, "scenario", " A config file or ads must be imported into one."};
    return parseFile(json, file, kind, [](const QJsonObject& object, Problems& problems) {
        Scenario scenario = readScenarioKeys(object, problems);
        addChecks(checkScenario(scenario), problems);
        return scenario;
    });
}

Outcome<Scenario> parsePromises(std::string_view json, const std::string& file, Scenario scenario) {
    const FileKind kind{keys::promisesFormatName, "file of promises", ""};
    return parseFile(json, file, kind, [&](const QJsonObject& object, Problems& problems) {
        keys::StoredPromises stored = readPromisesKeys(object, problems);
        scenario.promises = std::move(stored.promises);
        scenario.situations = stored.situations.value_or(scenario.situations);
        addChecks(checkPromises(scenario), problems);
        return std::move(scenario);
    });
}

Outcome<Scenario> loadPromises(const std::string& path, Scenario scenario) {
    Outcome<std::string> json = readFile(path, limits::promisesBytes);
    if (!json.value) {
        return {{}, std::move(json.problems)};
    }
    return parsePromises(*json.value, path, std::move(scenario));
}

Outcome<Scenario> loadScenario(const std::string& path) {
    Outcome<std::string> json = readFile(path, limits::scenarioBytes);
    if (!json.value) {
        return {{}, std::move(json.problems)};
    }
    return parseScenario(*json.value, path);
}

bool isScenarioFile(const std::string& path) {
    constexpr qint64 searchedBytes = 1 << 20;
    QFile file(QString::fromStdString(path));
    return file.fileName().endsWith(".scenario.json", Qt::CaseInsensitive) ||
           (QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly) &&
            file.read(searchedBytes).contains("\"quotalab-scenario\""));
}

} // namespace quotalab
