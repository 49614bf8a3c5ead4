#include "core/lessons/lesson_file.h"

#include "core/base/files.h"
#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/classad/expression.h"
#include "core/fixes/config_fix.h"
#include "core/lessons/step_outcome.h"
#include "core/scenario/key_check.h"
#include "core/scenario/scenario_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

constexpr std::int64_t mostLessonBytes = 1 << 20;
constexpr qsizetype mostLessonSteps = 100;

constexpr std::array<std::string_view, 17> lessonViewNames{
    "timeline",  "fairness",  "pool-size", "priorities", "waiting", "slots", "compare",  "accountant", "speed",
    "lost-work", "hierarchy", "pool",      "workload",   "config",  "why",   "findings", "promises"};
static_assert(lessonViewNames.size() == static_cast<std::size_t>(LessonView::Promises) + 1);

/// A value of the file, with its key from the top of the file or of its step.
struct Entry {
    QJsonValue value;
    std::string key{};

    Entry operator[](const std::string& name) const {
        return {value[QString::fromStdString(name)], key.empty() ? name : key + "." + name};
    }
    bool isGiven() const { return !value.isUndefined(); }
};

std::string choicesText(std::string_view typed, const std::vector<std::string_view>& known) {
    if (const auto meant = nearestSpelling(typed, known, 2)) {
        return "Did you mean \"" + std::string(*meant) + "\"?";
    }
    std::string text;
    for (const std::string_view name : known) {
        text.append(text.empty() ? "The known ones are " : ", ").append(name);
    }
    return text + ".";
}

class LessonReader {
public:
    Outcome<Lesson> read(const Entry& file) {
        if (file["format"].value != "quotalab-lesson" || file["version"].value != 1) {
            fail(file[file["format"].value == "quotalab-lesson" ? "version" : "format"],
                 R"(This Quotalab reads lessons that have "format": "quotalab-lesson" and "version": 1.)");
            return {{}, m_problems};
        }
        expectOnly(file, {"format", "version", "title", "scenario", "steps", "recap", "next"});
        Lesson lesson{.title = text(file["title"], true)};
        lesson.start = startOf(file["scenario"], lesson.title);
        for (const Entry& line : list(file["recap"])) {
            lesson.recap.push_back(text(line, true));
            if (!figuresIn(lesson.recap.back()).empty()) {
                fail(line, "The recap is of no one run, so it cannot have figures in braces.");
            }
        }
        lesson.next = text(file["next"]);
        const QJsonArray steps = file["steps"].value.toArray();
        if (steps.isEmpty() || steps.size() > mostLessonSteps) {
            fail(file["steps"], "A lesson has a list of 1 to " + std::to_string(mostLessonSteps) + " steps.");
        }
        // A step starts from the last one's scenario, so after an error the rest would only repeat it.
        for (qsizetype index = 0; index < steps.size() && !hasErrors(m_problems); ++index) {
            m_step = lesson.steps.size();
            lesson.steps.push_back(readStep({steps[index]}, lesson.scenarioReaching(*m_step)));
        }
        return {hasErrors(m_problems) ? std::nullopt : std::optional(std::move(lesson)), m_problems};
    }

private:
    void add(Problem problem) { m_problems.push_back(m_step ? inStep(*m_step, std::move(problem)) : problem); }
    void fail(const Entry& entry, std::string message) {
        add({Severity::Error, "bad-lesson", {{}, 0, entry.key}, std::move(message)});
    }

    /// Lessons have always opened with such a value left aside, so it is no error.
    bool hasType(const Entry& entry, QJsonValue::Type type, const std::string& wanted) {
        if (entry.isGiven() && entry.value.type() != type) {
            add({Severity::Warning, "wrong-type", {{}, 0, entry.key}, "This is ignored, because it is not " + wanted});
        }
        return entry.value.type() == type;
    }

    void expectOnly(const Entry& entry, const std::vector<std::string_view>& known) {
        if (!hasType(entry, QJsonValue::Object, "an object in braces.")) {
            return;
        }
        for (const QString& key : entry.value.toObject().keys()) {
            if (const std::string name = key.toStdString(); std::ranges::count(known, name) == 0) {
                fail(entry[name], "This key is unknown. " + choicesText(name, known));
            }
        }
    }

    std::vector<Entry> list(const Entry& entry) {
        std::vector<Entry> entries;
        if (hasType(entry, QJsonValue::Array, "a list in square brackets.")) {
            for (const auto& value : entry.value.toArray()) {
                entries.push_back({value, KeyCheck::entryKey(entry.key, entries.size())});
            }
        }
        return entries;
    }

    std::string text(const Entry& entry, bool isNeeded = false) {
        if (!entry.value.isString() && (isNeeded || entry.isGiven())) {
            fail(entry, entry.isGiven() ? "Text in quotes is needed here." : "This key is missing.");
        }
        return entry.value.toString().toStdString();
    }

    std::string textWithFigures(const Entry& entry, bool isNeeded = false) {
        std::string written = text(entry, isNeeded);
        for (const std::string& figure : figuresIn(written)) {
            checkExpression(entry, figure);
        }
        return written;
    }

    std::string expression(const Entry& entry) {
        std::string source = entry.value.isDouble() ? numberText(entry.value.toDouble()) : text(entry, true);
        if (entry.value.isString()) {
            checkExpression(entry, source);
        }
        return source;
    }

    void checkExpression(const Entry& entry, const std::string& source) {
        if (const classad::Parsed parsed = classad::parse(source); !parsed.expression) {
            fail(entry, '"' + source + "\" is no ClassAd expression: " + parsed.error);
        }
    }

    Scenario startOf(const Entry& entry, const std::string& title) {
        hasType(entry, QJsonValue::Object, "an object in braces.");
        QJsonObject start = entry.value.toObject();
        start.insert("format", "quotalab-scenario");
        start.insert("version", start.value("version").toInt(1));
        start.insert("title", QString::fromStdString(title));
        return scenarioFrom(start, entry);
    }

    Scenario scenarioFrom(const QJsonObject& object, const Entry& entry) {
        auto [scenario, problems] = parseScenario(QJsonDocument(object).toJson().toStdString(), {});
        for (Problem& problem : problems) {
            problem.where = {{}, 0, entry[problem.where.key].key};
            add(std::move(problem));
        }
        return std::move(scenario).value_or(Scenario());
    }

    Scenario changed(Scenario scenario, const Entry& change) {
        expectOnly(change, {"label", "knobs", "set"});
        if (hasType(change["set"], QJsonValue::Object, "an object in braces.")) {
            const QJsonObject replacements = change["set"].value.toObject();
            QJsonObject object = QJsonDocument::fromJson(QByteArray::fromStdString(scenarioJson(scenario))).object();
            for (const QString& name : replacements.keys()) {
                object.insert(name, replacements[name]);
            }
            scenario = scenarioFrom(object, change["set"]);
        }
        hasType(change["knobs"], QJsonValue::Object, "an object in braces.");
        for (const QString& key : change["knobs"].value.toObject().keys()) {
            const std::string name = key.toStdString();
            if (!isKnobName(name)) {
                fail(change["knobs"][name], "HTCondor accepts no knob of this name.");
            }
            scenario.config = withFix(std::move(scenario.config), {{name, text(change["knobs"][name], true)}});
        }
        return scenario;
    }

    /// A text is short for a promise that this condition holds.
    std::vector<Promise> claims(const Entry& written, const Scenario& scenario) {
        QJsonArray promises;
        for (const Entry& claim : list(written)) {
            promises.append(claim.value.isObject() ? claim.value.toObject()
                                                   : QJsonObject{{"holds", QString::fromStdString(expression(claim))}});
        }
        if (hasErrors(m_problems)) {
            return {};
        }
        const QJsonObject file{{"format", "quotalab-promises"}, {"version", 1}, {"promises", promises}};
        auto [claimed, problems] = parsePromises(QJsonDocument(file).toJson().toStdString(), {}, scenario);
        for (Problem& problem : problems) {
            add(ofClaims(std::move(problem)));
        }
        return claimed ? claimed->promises : std::vector<Promise>();
    }

    LessonView view(const Entry& entry) {
        hasType(entry, QJsonValue::String, "text in quotes.");
        const std::string name = entry.value.toString("timeline").toLower().toStdString();
        const auto found = std::ranges::find(lessonViewNames, name);
        if (found == lessonViewNames.end()) {
            fail(entry, "This view is unknown. " + choicesText(name, {lessonViewNames.begin(), lessonViewNames.end()}));
            return LessonView::Timeline;
        }
        return static_cast<LessonView>(found - lessonViewNames.begin());
    }

    std::size_t cycle(const Entry& entry, const LessonStep& step) {
        const std::int64_t last = std::min(step.before.cycles, step.after.cycles) - 1;
        const std::int64_t chosen = entry.isGiven() ? entry.value.toInteger(-1) : last;
        if (chosen < 0 || chosen > last) {
            fail(entry, "It must be a whole number from 0 to " + std::to_string(last) + ".");
        }
        return static_cast<std::size_t>(chosen);
    }

    LessonStep readStep(const Entry& entry, const Scenario& scenario) {
        expectOnly(entry, {"setup", "text", "view", "cycle", "group", "veiled", "question", "goal", "hint", "change",
                           "answer", "claims", "figure", "mark"});
        const bool hasChange = entry["change"].isGiven();
        LessonStep step{.text = textWithFigures(entry["text"], true),
                        .question = textWithFigures(entry["question"]),
                        .goal = textWithFigures(entry["goal"]),
                        .hint = textWithFigures(entry["hint"]),
                        .answer = textWithFigures(entry["answer"], entry["question"].isGiven() || hasChange),
                        .changeLabel = text(entry["change"]["label"], hasChange),
                        .before = changed(scenario, entry["setup"])};
        step.after = changed(step.before, entry["change"]);
        step.claims = claims(entry["claims"], step.after);
        if (!step.goal.empty() && entry["claims"].value.toArray().isEmpty()) {
            fail(entry["claims"], "A goal needs claims, which say when it is met.");
        }
        if (const Entry figure = entry["figure"]; figure.isGiven()) {
            expectOnly(figure, {"label", "value"});
            step.figure = {text(figure["label"], true), textWithFigures(figure["value"], true)};
        }
        if (const Entry mark = entry["mark"]; mark.isGiven()) {
            expectOnly(mark, {"label", "from", "to"});
            step.mark = {textWithFigures(mark["label"], true), expression(mark["from"]), expression(mark["to"])};
        }
        step.view = view(entry["view"]);
        step.isVeiled = hasType(entry["veiled"], QJsonValue::Bool, "true or false.") && entry["veiled"].value.toBool();
        step.group = text(entry["group"]);
        step.cycle = cycle(entry["cycle"], step);
        return step;
    }

    std::optional<std::size_t> m_step;
    Problems m_problems;
};

} // namespace

Outcome<Lesson> parseLesson(std::string_view json, const std::string& path) {
    auto [object, problems] = parseJsonObject(json, path);
    if (!object) {
        problems.front().code = "bad-lesson";
        return {{}, problems};
    }
    Outcome<Lesson> lesson = LessonReader().read({*object});
    append(lesson.problems, problems);
    for (Problem& problem : lesson.problems) {
        problem.where.file = path;
    }
    if (lesson.value && !lesson.value->next.empty()) {
        lesson.value->next = pathBeside(path, lesson.value->next);
    }
    return lesson;
}

Outcome<Lesson> loadLesson(const InputFile& file) {
    Outcome<std::string> json = readFile(file, mostLessonBytes);
    if (!json.value) {
        return {{}, std::move(json.problems)};
    }
    return parseLesson(*json.value, file.path());
}

bool isLessonFile(const InputFile& file) {
    return isOwnJsonFile(file, "lesson");
}

Problem inStep(std::size_t step, Problem problem) {
    std::string& key = problem.where.key;
    key = KeyCheck::entryKey("steps", step) + (key.empty() ? "" : "." + key);
    problem.message = "Step " + std::to_string(step + 1) + ": " + problem.message;
    return problem;
}

} // namespace quotalab
