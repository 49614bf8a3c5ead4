#include "core/lessons/lesson_check.h"
#include "core/lessons/lesson_file.h"
#include "core/lessons/scenario_changes.h"
#include "core/lessons/step_outcome.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTest>

using namespace quotalab;

namespace {

/// Does what a student would: deletes the lines shown with a minus, and types the others at the end.
Scenario changedByHand(const Scenario& before, const Scenario& after) {
    std::string text = "\n" + before.config.text + "\n";
    for (const auto& [line, isAdded] : changesBetween(before, after).lines) {
        if (isAdded) {
            text += line + "\n";
        } else {
            text.erase(text.find("\n" + line + "\n"), line.size() + 1);
        }
    }
    // Anything else may differ only if the step says so.
    Scenario changed = changesBetween(before, after).others.empty() ? before : after;
    changed.config.text = text;
    return changed;
}

void proofread(const Scenario& before, const Scenario& after) {
    const ScenarioChanges changes = changesBetween(before, after);
    for (const auto& [line, isAdded] : changes.lines) {
        qInfo("  %c %s", isAdded ? '+' : '-', line.c_str());
    }
    for (const std::string& sentence : changes.others) {
        qInfo("  %s", sentence.c_str());
    }
}

} // namespace

class BuiltInTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("next");
        const QDir folder(QString::fromStdString(test::sourcePath("resources/lessons")));
        const QStringList names = folder.entryList(QDir::Files, QDir::Name);
        QVERIFY(names.size() >= 15);
        for (qsizetype index = 0; index < names.size(); ++index) {
            QTest::newRow(qPrintable(names[index].left(2)))
                << folder.filePath(names[index])
                << (index + 1 < names.size() ? folder.filePath(names[index + 1]) : QString());
        }
    }

    void passesItsCheckAndLeadsOn() {
        QFETCH_GLOBAL(QString, path);
        QFETCH_GLOBAL(QString, next);
        auto [lesson, problems] = loadLesson(path.toStdString());
        append(problems, lesson ? checkLesson(*lesson) : Problems());
        QVERIFY2(problems.empty(), problems.empty() ? "" : describe(problems.front()).c_str());
        QCOMPARE(lesson->next, next.toStdString());
        QVERIFY(!lesson->recap.empty());
        for (const LessonStep& step : lesson->steps) {
            QVERIFY(step.figure && !step.claims.empty());
            QVERIFY(step.goal.empty() ? !step.question.empty() : !step.hint.empty());
            // A question without a change is answered by its picture.
            QVERIFY(step.hasChange() || step.isVeiled || step.question.starts_with("Why"));
        }
    }

    void givesTheSameFiguresByHand() {
        QFETCH_GLOBAL(QString, path);
        const Lesson lesson = loadLesson(path.toStdString()).value.value();
        for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
            const LessonStep& step = lesson.steps[index];
            QCOMPARE(changesBetween(step.before, step.after).empty(), !step.hasChange());
            const StepOutcome written = playStep(step, step.after).value.value();
            const StepOutcome byHand = playStep(step, changedByHand(step.before, step.after)).value.value();
            QCOMPARE(byHand.answer, written.answer);
            QCOMPARE(byHand.figureAfter, written.figureAfter);
            QCOMPARE(byHand.isKept(), written.isKept());

            // This is for proofreading, when the suite is run by hand.
            proofread(lesson.scenarioReaching(index), step.before);
            qInfo("%s %s%s", written.text.c_str(), written.question.c_str(), written.goal.c_str());
            proofread(step.before, step.after);
            qInfo("%s [%s, then %s]", written.answer.c_str(), written.figureBefore.c_str(),
                  written.figureAfter.c_str());
        }
    }
};

QUOTALAB_SUITE(BuiltInTest)

#include "built_in_test.moc"
