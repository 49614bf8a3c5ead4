#include "ui/lessons/lesson.h"

#include "core/base/files.h"
#include "core/classad/expression.h"
#include "core/config/edit.h"
#include "core/fixes/fixes.h"
#include "core/scenario/key_check.h"
#include "core/scenario/scenario_file.h"
#include "ui/lessons/figures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonParseError>
#include <QMap>

#include <algorithm>

namespace quotalab {
namespace {

constexpr std::int64_t mostLessonBytes = 1 << 20;
constexpr qsizetype mostLessonSteps = 100;

class LessonReader {
public:
    Outcome<Lesson> read(const QJsonObject& file) {
        if (file["format"] != "quotalab-lesson" || file["version"] != 1) {
            fail("format", R"(This version reads lessons that have "format": "quotalab-lesson" and "version": 1.)");
            return {{}, m_problems};
        }
        expectOnly(file, {"format", "version", "title", "scenario", "steps"});
        Lesson lesson{text(file, "title", true), {}};
        QJsonObject start = file["scenario"].toObject();
        start.insert("format", "quotalab-scenario");
        start.insert("version", start.value("version").toInt(1));
        start.insert("title", lesson.title);
        Scenario scenario = scenarioFrom(start, "scenario");
        const QJsonArray steps = file["steps"].toArray();
        if (steps.isEmpty() || steps.size() > mostLessonSteps) {
            fail("steps", "A lesson has a list of 1 to " + std::to_string(mostLessonSteps) + " steps.");
        }
        for (qsizetype index = 0; index < steps.size() && !hasErrors(m_problems); ++index) {
            m_path = KeyCheck::entryKey("steps", lesson.steps.size()) + ".";
            scenario = lesson.steps.emplace_back(readStep(steps[index].toObject(), scenario)).after;
        }
        return {hasErrors(m_problems) ? std::nullopt : std::optional(std::move(lesson)), m_problems};
    }

private:
    void fail(const QString& key, std::string message) {
        m_problems.push_back({Severity::Error, "bad-lesson", {{}, 0, m_path + key.toStdString()}, std::move(message)});
    }

    void expectOnly(const QJsonObject& object, const QStringList& keys) {
        for (const QString& key : object.keys()) {
            if (!keys.contains(key)) {
                fail(key, "This key is unknown. The known ones are " + keys.join(", ").toStdString() + ".");
            }
        }
    }

    QString text(const QJsonObject& object, const QString& key, bool isNeeded) {
        if (!object[key].isString() && (isNeeded || object.contains(key))) {
            fail(key, "Text in quotes is needed here.");
        }
        for (const QString& figure : figuresIn(object[key].toString())) {
            checkExpression(key, figure);
        }
        return object[key].toString();
    }

    void checkExpression(const QString& key, const QString& source) {
        const classad::Parsed parsed = classad::parse(source.toStdString());
        if (!parsed.expression) {
            fail(key, '"' + source.toStdString() + "\" is no ClassAd expression: " + parsed.error);
        }
    }

    Scenario scenarioFrom(const QJsonObject& object, const std::string& key) {
        auto [scenario, problems] = parseScenario(QJsonDocument(object).toJson().toStdString(), {});
        for (Problem& problem : problems) {
            problem.where = {{}, 0, m_path + key + "." + problem.where.key};
        }
        append(m_problems, problems);
        return std::move(scenario).value_or(Scenario());
    }

    Scenario changed(Scenario scenario, const QJsonObject& step, const QString& key) {
        const QJsonObject change = step[key].toObject();
        expectOnly(change, {"label", "knobs", "set"});
        if (const QJsonObject replacements = change["set"].toObject(); !replacements.isEmpty()) {
            QJsonObject object = QJsonDocument::fromJson(QByteArray::fromStdString(scenarioJson(scenario))).object();
            for (const QString& name : replacements.keys()) {
                object.insert(name, replacements[name]);
            }
            scenario = scenarioFrom(object, key.toStdString() + ".set");
        }
        const QJsonObject knobs = change["knobs"].toObject();
        for (const QString& name : knobs.keys()) {
            const std::string value = text(knobs, name, true).toStdString();
            if (!isKnobName(name.toStdString())) {
                fail(name, "HTCondor accepts no knob of this name.");
            }
            scenario.config = withFix(std::move(scenario.config), {{name.toStdString(), value}});
        }
        return scenario;
    }

    /// A text is short for a promise that this condition holds.
    std::vector<Promise> claims(const QJsonArray& written, const Scenario& scenario) {
        QJsonArray promises;
        for (const auto& claim : written) {
            if (claim.isObject()) {
                promises.append(claim);
            } else {
                checkExpression("claims", claim.toString());
                promises.append(QJsonObject{{"holds", claim.toString()}});
            }
        }
        if (hasErrors(m_problems)) {
            return {};
        }
        const QJsonObject file{{"format", "quotalab-promises"}, {"version", 1}, {"promises", promises}};
        auto [claimed, problems] = parsePromises(QJsonDocument(file).toJson().toStdString(), {}, scenario);
        for (Problem& problem : problems) {
            problem.where = {{}, 0, m_path + "claims" + problem.where.key.substr(std::string_view("promises").size())};
        }
        append(m_problems, problems);
        return claimed ? claimed->promises : std::vector<Promise>();
    }

    ViewId view(const QJsonObject& step) {
        const QMap<QString, ViewId> views{{"hierarchy", ViewId::Hierarchy}, {"pool", ViewId::Pool},
                                          {"workload", ViewId::Workload},   {"config", ViewId::Config},
                                          {"timeline", ViewId::Timeline},   {"fairness", ViewId::Fairness},
                                          {"pool-size", ViewId::PoolSize},  {"priorities", ViewId::Priorities},
                                          {"waiting", ViewId::Waiting},     {"slots", ViewId::Slots},
                                          {"compare", ViewId::Comparison},  {"accountant", ViewId::Accountant},
                                          {"speed", ViewId::Speed},         {"why", ViewId::Why},
                                          {"findings", ViewId::Findings},   {"lost-work", ViewId::Losses}};
        const QString name = step["view"].toString("timeline").toLower();
        if (!views.contains(name)) {
            fail("view", "The views are " + views.keys().join(", ").toStdString() + ".");
        }
        return views.value(name);
    }

    LessonStep readStep(const QJsonObject& object, const Scenario& scenario) {
        expectOnly(object,
                   {"setup", "text", "view", "cycle", "group", "veiled", "question", "change", "answer", "claims"});
        LessonStep step{text(object, "text", true), text(object, "question", false),
                        text(object, "answer", object.contains("question") || object.contains("change")),
                        text(object["change"].toObject(), "label", object.contains("change")),
                        changed(scenario, object, "setup")};
        step.after = changed(step.before, object, "change");
        step.claims = claims(object["claims"].toArray(), step.after);
        step.view = view(object);
        step.isVeiled = object["veiled"].toBool();
        step.group = text(object, "group", false).toStdString();
        const std::int64_t last = std::min(step.before.cycles, step.after.cycles) - 1;
        const std::int64_t cycle = object.contains("cycle") ? object["cycle"].toInteger(-1) : last;
        if (cycle < 0 || cycle > last) {
            fail("cycle", "It must be a whole number from 0 to " + std::to_string(last) + ".");
        }
        step.cycle = static_cast<std::size_t>(cycle);
        return step;
    }

    std::string m_path;
    Problems m_problems;
};

} // namespace

Outcome<Lesson> loadLesson(const QString& path) {
    const auto [bytes, problems] = readFile(path.toStdString(), mostLessonBytes);
    if (!bytes) {
        return {{}, problems};
    }
    QJsonParseError error;
    const QByteArray json = QByteArray::fromStdString(*bytes);
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (document.isNull()) {
        const auto line = static_cast<int>(json.left(error.offset).count('\n') + 1);
        return {{},
                {{Severity::Error,
                  "bad-lesson",
                  {path.toStdString(), line},
                  "This is not JSON: " + error.errorString().toStdString() + "."}}};
    }
    Outcome<Lesson> lesson = LessonReader().read(document.object());
    for (Problem& problem : lesson.problems) {
        problem.where.file = path.toStdString();
    }
    return lesson;
}

} // namespace quotalab
