#include "tests/support/suite.h"
#include "tests/ui/lesson_desk.h"
#include "ui/editors/config_editor.h"
#include "ui/lessons/lesson_player.h"
#include "ui/runs/slot_grid.h"

#include <QRegularExpression>

using namespace quotalab;
using namespace quotalab::test;

class LessonTest : public QObject {
    Q_OBJECT
private slots:
    void playsATrainersLessonAndNoticesAChangeByHand() {
        LessonDesk desk;
        desk.openSteps(R"(
            {"text": "It has {usage.a}.", "question": "And then?", "answer": "From {before.usage.a} to {usage.a}.",
             "change": {"label": "Raise it", "knobs": {"GROUP_QUOTA_a": "6"}}, "claims": ["usage.a > 5"]},
            {"text": "<i>Wrong.", "question": "Is it?", "answer": "No.", "claims": ["usage.a == 1"],
             "change": {"label": "Grow", "set": {"machines": [{"name": "node", "count": 20}]}}})");
        QTRY_VERIFY(desk.reads("It has 3."));
        QVERIFY(desk.reads("<b>Mine (step 1 of 2)") && !desk.reads("From 3"));
        QVERIFY(desk.reads("Raise it\n− GROUP_QUOTA_a = 3\n+ GROUP_QUOTA_a = 6"));
        desk.typeQuota("a", "8");
        QTRY_VERIFY(desk.reads("From 3 to 8."));
        desk.press("Previous");
        QTRY_VERIFY(!desk.reads("From 3"));
        desk.press("Make the change");
        QTRY_VERIFY(desk.reads("From 3 to 6."));
        desk.key("Alt+PgDown");
        QTRY_VERIFY(desk.reads("<i>Wrong.") && desk.reads("Machines node: count from 10 to 20."));
        desk.key("Alt+PgDown");
        QTRY_VERIFY(desk.reads("does not bear out: usage.a == 1"));
    }

    void keepsASolutionOutOfSightUntilAskedFor() {
        LessonDesk desk;
        desk.openSteps(R"({"text": "", "goal": "Give it more than 5.", "hint": "Look at its quota.",
            "change": {"label": "Raise it", "knobs": {"GROUP_QUOTA_a": "6"}}, "answer": "Six will do.",
            "figure": {"label": "Slots", "value": "{usage.a}"}, "claims": ["usage.a > 5"]})");
        const auto showsSolution = [&] { return desk.reads("Raise it") || desk.reads("= 6") || desk.reads("Six"); };
        QTRY_VERIFY(desk.reads("Not met yet.") && desk.reads("Slots: 3"));
        QVERIFY(!showsSolution() && !desk.reads("Look at"));
        desk.press("Hint");
        QVERIFY(desk.reads("Hint: Look at its quota."));
        desk.typeQuota("a", "4");
        QTRY_VERIFY(desk.reads("Slots: 3 → 4") && desk.reads("Not met yet."));
        desk.typeQuota("a", "9");
        QTRY_VERIFY(desk.reads("✓ The goal is met.") && desk.reads("(step 1 of 1) ✓"));
        QVERIFY(!showsSolution() && desk.reads("+ GROUP_QUOTA_a = 9"));
        desk.press("Show a solution");
        QTRY_VERIFY(desk.reads("Six will do.") && desk.reads("+ GROUP_QUOTA_a = 6"));
        desk.press("Recap");
        QVERIFY(desk.reads("solved: 1 of 1"));
    }

    void takesClaimsWithoutAChangeAsAGoal() {
        LessonDesk desk;
        desk.openSteps(R"({"text": "", "question": "Can you?", "answer": "Well done.", "claims": ["usage.a == 7"]})");
        QTRY_VERIFY(desk.reads("Wanted: usage.a == 7"));
        QVERIFY(!desk.reads("mistake") && !desk.reads("Well done."));
        desk.typeQuota("a", "7");
        QTRY_VERIFY(desk.reads("Well done."));
    }

    void veilsItsViewAndGivesTheSameFigureByHand() {
        LessonDesk desk;
        desk.choose({"Lessons", "The lost fraction"});
        QTRY_VERIFY(desk.reads("on average: ?") && desk.reads("GROUP_QUOTA_DYNAMIC_small = 0.48"));
        QVERIFY(!desk.seen<SlotGrid>() && !desk.seen<GroupView>());
        desk.press("Show the answer");
        QTRY_VERIFY(desk.reads("4, in every cycle") && desk.seen<SlotGrid>());

        desk.press("Next");
        QTRY_VERIFY(desk.reads("4 → ?"));
        const QString shown = desk.field<TextSheet>("The change")->toPlainText();
        desk.openTab("Config");
        auto* editor = desk.seen<ConfigEditor>();
        QTest::keyClick(editor, Qt::Key_End, Qt::ControlModifier);
        for (const auto& line : QRegularExpression(R"(\+ (.*))").globalMatch(shown)) {
            QTest::keyClick(editor, Qt::Key_Return);
            QTest::keyClicks(editor, line.captured(1));
        }
        QTRY_VERIFY(desk.reads("No, it averages 4.5."));
    }

    void endsWithARecapThatLeadsOn() {
        LessonDesk desk;
        desk.choose({"Lessons", "Stale ads"});
        desk.press("Next");
        desk.press("Next");
        desk.press("Recap");
        QVERIFY(desk.reads("A claim that is reused needs no ad."));
        desk.press("Next lesson: What the accountant");
        QTRY_VERIFY(desk.reads("must not forget (step 1 of"));
        desk.press("End lesson");
        QVERIFY(!desk.seen<LessonPlayer>() && !desk.reads("Predict first"));
    }
};

QUOTALAB_SUITE(LessonTest)

#include "lesson_test.moc"
