#include "core/base/files.h"
#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/lessons/figures.h"
#include "ui/lessons/lesson_player.h"
#include "ui/runs/slot_grid.h"

#include <QFileInfo>
#include <QTemporaryDir>

using namespace quotalab;
using namespace quotalab::test;

namespace {

std::string lessonWith(const std::string& step) {
    return R"({"format": "quotalab-lesson", "version": 1, "title": "<b>Mine", "scenario": {"cycles": 5,)"
           "\r\n"
           R"("config": ["GROUP_NAMES = a", "GROUP_QUOTA_a = 3"], "machines": [{"name": "node", "count": 10}],)"
           "\r\n"
           R"("jobs": [{"user": "u", "group": "a", "count": 99, "runtime": 60}]}, "steps": [)" +
           step + "]}";
}

} // namespace

class LessonTest : public QObject {
    Q_OBJECT
private slots:
    void everyLessonBearsOutItsClaims_data() {
        QTest::addColumn<QString>("path");
        QVERIFY(lessons().size() >= 11);
        for (const Example& lesson : lessons()) {
            QTest::newRow(qPrintable(QFileInfo(lesson.path).baseName())) << lesson.path;
        }
    }

    void everyLessonBearsOutItsClaims() {
        QFETCH(QString, path);
        const auto [lesson, problems] = loadLesson(path);
        QVERIFY2(problems.empty(), problems.empty() ? "" : problems.front().message.c_str());
        QStringList failures;
        for (const LessonStep& step : lesson->steps) {
            const StepOutcome outcome = playStep(step, step.after).value();
            // For proofreading, when the suite is run by hand.
            qInfo().noquote() << outcome.text << outcome.question << outcome.answer;
            failures += outcome.failures;
            QVERIFY(!step.question.isEmpty() && !step.claims.empty());
            // Or any edit would pass for the step's change.
            if (!step.changeLabel.isEmpty() && playStep(step, step.before)->failures.isEmpty()) {
                failures += "true even without " + step.changeLabel;
            }
        }
        QCOMPARE(failures.join("; "), "");
    }

    void namesWhatIsWrongInALesson_data() {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("place");
        QTest::newRow("not JSON") << "{text}" << ":3";
        QTest::newRow("unknown key") << R"({"text": "", "veiw": "slots"})" << "steps[0].veiw";
        QTest::newRow("unknown view") << R"({"text": "", "view": "pie"})" << "steps[0].view";
        QTest::newRow("bad figure") << R"({"text": "{1 +}"})" << "steps[0].text";
        QTest::newRow("late cycle") << R"({"text": "", "cycle": 5})" << "steps[0].cycle";
        QTest::newRow("no answer") << R"({"text": "", "question": "Why?"})" << "steps[0].answer";
        QTest::newRow("bad scenario") << R"({"text": "", "setup": {"set": {"cycles": -1}}})" << "setup.set.cycles";
    }

    void namesWhatIsWrongInALesson() {
        QFETCH(QString, step);
        QFETCH(QString, place);
        const QTemporaryDir folder;
        const QString path = folder.filePath("mine.lesson.json");
        writeFile(path.toStdString(), lessonWith(step.toStdString()));
        const auto [lesson, problems] = loadLesson(path);
        QVERIFY(!lesson);
        const QString message = QString::fromStdString(describe(problems.front()));
        QVERIFY2(message.contains(place) && message.contains(path), qPrintable(message));
    }

    void playsATrainersLessonAndNoticesAChangeByHand() {
        Desk desk;
        writeFile(desk.path("mine.lesson.json"), "\xEF\xBB\xBF" + lessonWith(R"(
            {"text": "It has {usage.a}.", "question": "And then?", "answer": "From {before.usage.a} to {usage.a}.",
             "change": {"label": "Raise it", "knobs": {"GROUP_QUOTA_a": "6"}}, "claims": ["usage.a > 5"]},
            {"text": "Wrong.", "question": "Is it?", "answer": "No.", "claims": ["usage.a == 1"]})"));
        desk.willChoose("mine.lesson.json");
        desk.press("Open");
        QTRY_VERIFY(desk.shows("It has 3."));
        desk.activate();
        QVERIFY(desk.shows("<b>Mine (step 1 of 2)") && !desk.shows("From 3"));
        desk.typeQuota("a", "8");
        QTRY_VERIFY(desk.shows("From 3 to 8."));
        desk.press("Previous");
        QTRY_VERIFY(!desk.shows("From 3"));
        desk.press("Raise it");
        QTRY_VERIFY(desk.shows("From 3 to 6."));
        desk.key("Alt+PgDown");
        QTRY_VERIFY(desk.shows("does not bear out: usage.a == 1"));
    }

    void presentsWithTheArrowKeys() {
        Desk desk;
        desk.choose({"Lessons", "The lost fraction"});
        QTRY_VERIFY(desk.shows("step 1 of"));
        const int usualHeight = desk.view<LessonPlayer>()->fontMetrics().height();
        desk.press("Present");
        desk.activate();
        QVERIFY(!desk.view<GroupView>()->isVisible() && !desk.window.menuBar()->isVisible());
        QVERIFY(desk.view<LessonPlayer>()->fontMetrics().height() > usualHeight);
        QVERIFY(!desk.view<SlotGrid>()->isVisible());
        desk.key("Right");
        QTRY_VERIFY(desk.shows("4, in every cycle") && desk.view<SlotGrid>()->isVisible());
        desk.key("Right");
        QTRY_VERIFY(desk.shows("step 2 of") && desk.field<ChartView>("Fairness")->isVisible());
        desk.key("Left");
        QTRY_VERIFY(desk.shows("step 1 of"));
        desk.key("Esc");
        QVERIFY(desk.view<GroupView>()->isVisible() && desk.window.menuBar()->isVisible());
    }
};

QUOTALAB_SUITE(LessonTest)

#include "lesson_test.moc"
