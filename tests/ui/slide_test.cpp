#include "tests/support/suite.h"
#include "tests/ui/lesson_desk.h"
#include "ui/hierarchy/icicle_view.h"
#include "ui/lessons/lesson_player.h"
#include "ui/runs/slot_grid.h"

#include <QRegularExpression>

using namespace quotalab;
using namespace quotalab::test;

class SlideTest : public QObject {
    Q_OBJECT
private slots:
    void init() { QTest::failOnWarning(QRegularExpression("QPainter")); }

    void presentsWithTheArrowKeys() {
        LessonDesk desk;
        desk.choose({"Lessons", "The lost fraction"});
        const int usualHeight = desk.view<LessonPlayer>()->fontMetrics().height();
        desk.press("Present");
        QVERIFY(desk.slide() && desk.slide()->isFullScreen() && QTest::qWaitForWindowActive(desk.slide()));
        desk.slide()->resize(1366, 768);
        QTRY_VERIFY(desk.seen<TextSheet>()->fontMetrics().height() > usualHeight);
        QVERIFY(!desk.seen<SlotGrid>() && desk.reads("GROUP_QUOTA_DYNAMIC_small = 0.48"));
        desk.keyOnSlide("Right");
        QTRY_VERIFY(desk.reads("4, in every cycle") && desk.seen<SlotGrid>());
        desk.keyOnSlide("Right");
        QTRY_VERIFY(desk.reads("step 2 of") && desk.reads("+ GROUP_ACCEPT_SURPLUS = true"));
        QCOMPARE(desk.seen<ChartView>()->accessibleName(), "Fairness");
        desk.keyOnSlide("Left");
        QTRY_VERIFY(desk.reads("step 1 of"));
        desk.keyOnSlide("Esc");
        QVERIFY(!desk.slide() && desk.reads("step 1 of"));
    }

    void keepsItsAxesWhenThePoolDoubles() {
        LessonDesk desk;
        desk.choose({"Lessons", "Quotas in a tree"});
        desk.press("Next");
        desk.present();
        const auto marks = [&](const std::string& label) {
            const Chart* chart = desk.seen<ChartView>()->chart();
            return chart && chart->callout && chart->callout->label == label;
        };
        const auto top = [&] { return desk.seen<ChartView>()->chart()->panels.front().extent().second; };
        QTRY_VERIFY(desk.reads("40 → ?") && marks("Cores for biology: 40") && desk.workspace.simulator().isCurrent());
        QCOMPARE(top(), 200);
        desk.keyOnSlide("Space");
        QTRY_VERIFY(desk.reads("40 → 80") && marks("Cores for biology: 80") && desk.workspace.simulator().isCurrent());
        QCOMPARE(top(), 200);
    }

    void presentsAnyScenario() {
        LessonDesk desk;
        Scenario start;
        start.config.text = "GROUP_NAMES = a\nGROUP_QUOTA_a = 3\n";
        start.machines = {{.name = "node", .count = 10}};
        start.jobs = {{.user = "u", .group = "a", .count = 999, .runtimes = {60}}};
        desk.open(start);
        desk.key("Ctrl+B");
        desk.typeQuota("a", "8");
        desk.key("Alt+1");
        desk.present();
        QTRY_VERIFY(desk.reads("3 → 8") && desk.reads("+ GROUP_QUOTA_a = 8"));
        desk.keyOnSlide("Left");
        QVERIFY(desk.reads("after 58 minutes"));
        desk.keyOnSlide("Ctrl+Z");
        QTRY_VERIFY(!desk.reads("GROUP_QUOTA_a"));
        desk.keyOnSlide("V");
        QVERIFY(desk.seen<IcicleView>());
        desk.keyOnSlide("F11");
        QVERIFY(!desk.slide());
    }
};

QUOTALAB_SUITE(SlideTest)

#include "slide_test.moc"
