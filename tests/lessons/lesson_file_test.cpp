#include "core/lessons/lesson_check.h"
#include "core/lessons/lesson_file.h"
#include "core/lessons/scenario_changes.h"
#include "core/lessons/step_outcome.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

namespace {

Outcome<Lesson> lessonWithStep(const QString& step, const std::string& more = {}) {
    return parseLesson(R"({"format": "quotalab-lesson", "version": 1, "title": "Mine", "scenario": {"cycles": 5,)"
                       "\r\n"
                       R"("config": ["GROUP_NAMES = a", "GROUP_QUOTA_a = 3"], "machines": [{"name": "n", "count": 9}],)"
                       "\r\n"
                       R"("jobs": [{"user": "u", "group": "a", "count": 99, "runtime": 60}]}, "steps": [)" +
                           step.toStdString() + "]" + more + "}",
                       "mine.lesson.json");
}

QString allOf(const Problems& problems) {
    QStringList lines;
    for (const Problem& problem : problems) {
        lines.append(QString::fromStdString(describe(problem) + " [" + problem.code + "]"));
    }
    return lines.join('\n');
}

} // namespace

class LessonFileTest : public QObject {
    Q_OBJECT
private slots:
    void opensTheFirstFormatWhole() {
        const auto [lesson, problems] = loadLesson(test::dataPath("lessons/every-key-v1.lesson.json"));
        QCOMPARE(allOf(problems), "");
        QCOMPARE(allOf(checkLesson(*lesson)), "");
        QCOMPARE(lesson->title, "Every key");
        const LessonStep& step = lesson->steps.at(0);
        QVERIFY(step.view == LessonView::LostWork && step.cycle == 4 && step.group == "a" && step.isVeiled);
        QCOMPARE(step.changeLabel, "Raise it");
        QVERIFY(step.claims.at(1).kind == PromiseKind::LostWork);
        const StepOutcome outcome = playStep(step, step.after).value.value();
        QCOMPARE(outcome.text, "Group a uses 3 of 20 slots.");
        QCOMPARE(outcome.question, "What lets it use more than 3?");
        QCOMPARE(outcome.answer, "From 3 to 6.");
        QVERIFY(lesson->steps.at(1).before == step.after && lesson->steps.at(1).cycle == 9);
    }

    void namesWhatIsWrong_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* step, const char* expected) {
            QTest::newRow(name) << step << expected;
        };
        row("not JSON", "{text}", "mine.lesson.json:3: error");
        row("unknown key", R"({"text": "", "veiw": "slots"})",
            R"(mine.lesson.json: steps[0].veiw: error: Step 1: This key is unknown. Did you mean "view"?)");
        row("unknown view", R"({"text": "", "view": "pie"})", "steps[0].view: error");
        row("bad figure", R"({"text": "{1 +}"})", "steps[0].text: error");
        row("late cycle", R"({"text": "", "cycle": 5})", "steps[0].cycle: error");
        row("no answer", R"({"text": "", "question": "Why?"})", "steps[0].answer: error");
        row("bad scenario", R"({"text": "", "setup": {"set": {"cycles": -1}}})", "setup.set.cycles: error");
        row("bad knob", R"({"text": "", "setup": {"knobs": {"A B": "1"}}})", "steps[0].setup.knobs.A B: error");
        row("goal alone", R"({"text": "", "goal": "Win."})", "steps[0].claims: error");
        row("bad mark", R"({"text": "", "mark": {"label": "", "from": 1}})", "steps[0].mark.to: error");
        row("no list", R"({"text": "", "claims": "idle == 0"})", "steps[0].claims: warning");
        row("no figure", R"({"text": ""}, {"text": "{usage.b}"})",
            R"(steps[1].text: error: Step 2: "usage.b" has no value)");
        row("false claim", R"({"text": "", "claims": ["idle == 6", "usage.a == 1"]})",
            R"(steps[0].claims[1]: error: Step 1: The run does not bear out "usage.a == 1": usage.a is 3.)");
        row("broken promise", R"({"text": "", "claims": [{"utilization": 0.9}]})", "[claim-not-kept]");
        row("unknown group", R"({"text": "", "group": "b"})", "steps[0].group: error");
        row("bad config", R"({"text": "", "answer": "", "change": {"label": "", "knobs": {"PRIORITY_HALFLIFE": "x"}}})",
            "steps[0].change: error");
        row("misspelt knob", R"({"text": "", "setup": {"knobs": {"GROUP_ACCEPT_SURPLAS": "true"}}})",
            "steps[0].setup: warning");
        row("no solution", R"({"text": "", "goal": "Win.", "claims": ["idle == 0"]})", "steps[0].change: warning");
        row("met already", R"({"text": "", "goal": "Win.", "claims": ["idle == 6"]})", "[claims-already-kept]");
    }

    void namesWhatIsWrong() {
        QFETCH(QString, step);
        QFETCH(QString, expected);
        auto [lesson, problems] = lessonWithStep(step);
        QCOMPARE(lesson.has_value(), !hasErrors(problems));
        if (lesson) {
            append(problems, checkLesson(*lesson));
        }
        QVERIFY2(allOf(problems).contains(expected), qPrintable(allOf(problems)));
    }

    void missesTheNextLesson() {
        const Lesson lesson = lessonWithStep(R"({"text": ""})", R"(, "next": "gone.lesson.json")").value.value();
        QVERIFY(allOf(checkLesson(lesson)).startsWith("next: error"));
    }

    void readsAKeyFigureAndAMarkFromEachRun() {
        const Lesson lesson = lessonWithStep(R"({"text": "", "answer": "",
            "change": {"label": "", "knobs": {"GROUP_QUOTA_a": "4"}},
            "figure": {"label": "a", "value": "{usage.a} slots"},
            "mark": {"label": "to {usage.a}", "from": 1, "to": "usage.a"}})")
                                  .value.value();
        const StepOutcome outcome = playStep(lesson.steps[0], lesson.steps[0].after).value.value();
        QCOMPARE(outcome.figureBefore, "3 slots");
        QCOMPARE(outcome.figureAfter, "4 slots");
        QVERIFY(outcome.mark == MarkedCycles({"to 4", {1, 3}}));
    }

    void saysAllThatChanges() {
        const Scenario before = lessonWithStep(R"({"text": ""})").value->start;
        Scenario after = before;
        QVERIFY(changesBetween(before, after).empty());
        after.config.text = "GROUP_NAMES = a\n# Raised.\nGROUP_QUOTA_a = 4\n";
        after.machines[0].count = 2000;
        after.jobs[0].removeAt = 120;
        after.events = {{.at = 180, .machines = "n", .count = 1}};
        after.stale.slotAds = 30;
        const ScenarioChanges changes = changesBetween(before, after);
        QVERIFY(changes.lines == std::vector<ChangedLine>({{"GROUP_QUOTA_a = 3", false}, {"GROUP_QUOTA_a = 4"}}));
        const std::vector<std::string> others{
            "Machines n: count from 9 to 2,000.", "Jobs of u in a: remove at = 2 minutes.",
            "The run: stale slot ads = 30 seconds.", "After 3 minutes, n has 1 machine."};
        QCOMPARE(changes.others, others);
        QCOMPARE(changesBetween(after, before).others.front(), "No longer: After 3 minutes, n has 1 machine.");
    }
};

QUOTALAB_SUITE(LessonFileTest)

#include "lesson_file_test.moc"
