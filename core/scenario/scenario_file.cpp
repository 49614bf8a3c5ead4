#include "core/scenario/scenario_file.h"

#include "core/base/files.h"
#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/scenario/limits.h"
#include "core/scenario/promise_check.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_keys.h"
#include "core/scenario/scenario_reader.h"

#include <QJsonObject>

#include <algorithm>
#include <functional>
#include <set>

namespace quotalab {
namespace {

struct JsonFormat {
    std::string_view format;
    std::string name;
    std::string hintIfNotJson;
};

/// Says what another of Quotalab's files is for.
std::string hintForFormat(const std::string& format) {
    return format == keys::formatName           ? "it is a scenario."
           : format == keys::promisesFormatName ? "it is a file of promises, which is given beside a scenario."
           : format == "quotalab-lesson"        ? "it is a lesson."
           : format == "quotalab-result"        ? "it is the result of a run."
                                                : "";
}

std::optional<Problem> formatProblem(const QJsonObject& object, const std::string& file, const JsonFormat& kind) {
    const std::string format(kind.format);
    if (const std::string given = object[u"format"].toString().toStdString(); given != format) {
        const std::string hint = hintForFormat(given);
        return {
            {Severity::Error,
             kind.format == keys::formatName ? "not-a-scenario" : "not-promises",
             {file, 0, "format"},
             "This is not a " + kind.name + ": " + (hint.empty() ? R"(it lacks "format": ")" + format + "\"." : hint)}};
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
                 "It must be the format's version as a whole number without quotes, which is " + newest + "."}};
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
Outcome<Scenario> parseFile(std::string_view json, const std::string& file, const JsonFormat& kind,
                            const std::function<Scenario(const QJsonObject&, Problems&)>& readKeys) {
    Outcome<QJsonObject> parsed = parseJsonObject(json, file);
    if (!parsed.value) {
        if (!trimmed(json).empty() && !startsLikeJsonObject(json) && json.find("quotalab-") == std::string_view::npos &&
            json.find('\0') == std::string_view::npos) {
            parsed.problems.front().message =
                "This is not a " + kind.name + ", which is a JSON object." + kind.hintIfNotJson;
        }
        return {{}, std::move(parsed.problems)};
    }
    QJsonObject& object = *parsed.value;
    if (const auto problem = formatProblem(object, file, kind)) {
        return {{}, {*problem}};
    }
    object.remove(u"format");
    object.remove(u"version");

    Problems problems = std::move(parsed.problems);
    Scenario scenario = readKeys(object, problems);
    problems = locatedIn(file, std::move(problems));
    if (hasErrors(problems)) {
        return {{}, std::move(problems)};
    }
    return {std::move(scenario), std::move(problems)};
}

} // namespace

Outcome<Scenario> parseScenario(std::string_view json, const std::string& file) {
    const JsonFormat kind{keys::formatName, "scenario", " A config file or ads must be imported into one."};
    return parseFile(json, file, kind, [](const QJsonObject& object, Problems& problems) {
        Scenario scenario = readScenarioKeys(object, problems);
        addChecks(checkScenario(scenario), problems);
        addChecks(scenario.history ? checkHistory(*scenario.history) : Problems(), problems);
        return scenario;
    });
}

Outcome<Scenario> parsePromises(std::string_view json, const std::string& file, Scenario scenario) {
    const JsonFormat kind{keys::promisesFormatName, "file of promises", ""};
    return parseFile(json, file, kind, [&](const QJsonObject& object, Problems& problems) {
        keys::StoredPromises stored = readPromisesKeys(object, problems);
        scenario.promises = std::move(stored.promises);
        scenario.situations = stored.situations.value_or(scenario.situations);
        addChecks(checkPromises(scenario), problems);
        return std::move(scenario);
    });
}

Outcome<Scenario> loadPromises(const InputFile& file, Scenario scenario) {
    Outcome<std::string> json = readFile(file, limits::promisesBytes);
    if (!json.value) {
        return {{}, std::move(json.problems)};
    }
    return parsePromises(*json.value, file.path(), std::move(scenario));
}

Outcome<Scenario> loadScenario(const InputFile& file) {
    Outcome<std::string> json = readFile(file, limits::scenarioBytes);
    if (!json.value) {
        return {{}, std::move(json.problems)};
    }
    return parseScenario(*json.value, file.path());
}

bool isScenarioFile(const InputFile& file) {
    return isOwnJsonFile(file, "scenario");
}

} // namespace quotalab
