#include "core/analysis/sweep.h"
#include "tests/analysis/studied_pool.h"
#include "tests/support/suite.h"

#include <QTest>

#include <algorithm>
#include <cmath>

using namespace quotalab;
using namespace quotalab::test;

class SweepTest : public QObject {
    Q_OBJECT

    static double allocationAt(const Sweep& swept, std::string_view group, std::int64_t point) {
        const auto index = static_cast<std::size_t>(std::ranges::find(swept.points, point) - swept.points.begin());
        return std::ranges::find(swept.groups, group, &SweptGroup::name)->allocated.at(index);
    }

private slots:
    void findsTheJumpToOneSlot_data() {
        QTest::addColumn<int>("from");
        QTest::addColumn<int>("step");
        QTest::newRow("every size") << 2000 << 1;
        QTest::newRow("long steps") << 2000 << 300;
        QTest::newRow("from an empty pool") << 0 << 1;
        QTest::newRow("from the edge") << 2500 << 1;
        QTest::newRow("where two threads' shares meet") << 2501 - 2048 << 1;
    }
    void findsTheJumpToOneSlot() {
        QFETCH(const int, from);
        QFETCH(const int, step);
        const Sweep swept =
            sweep(recording("cliff-jump"), {.from = from, .to = 5000, .step = step, .mostPoints = 5}).value.value();
        QCOMPARE(swept.cliffs.size(), 2U);
        QCOMPARE(swept.groups[swept.cliffs[0].group].name, "cms.t3");
        QCOMPARE(swept.cliffs[0].at, 2501);
        QCOMPARE(swept.cliffs[0].change(), -799.9);
        QCOMPARE(swept.groups[swept.cliffs[1].group].name, "cms.user");
        QCOMPARE(allocationAt(swept, "cms.t3", 2500), 1000.0);
        QCOMPARE(allocationAt(swept, "cms.t3", 2501), 200.1);
    }

    void aStarvedRangeIsNoCliff() {
        const Sweep swept = sweep(recording("cliff-rescaled"), {.from = 2000, .to = 5000}).value.value();
        QVERIFY(swept.cliffs.empty());
        QCOMPARE(swept.starved.size(), 1U);
        QCOMPARE(swept.groups[swept.starved[0].group].name, "cms.other");
        QCOMPARE(swept.starved[0].from, 2000);
        QCOMPARE(swept.starved[0].to, 2500);
    }

    void aSteepSlopeIsNoCliff() {
        // Past 2,500 the static group's 5 and its sibling's first few slots of quota steer all the surplus.
        Scenario scenario = recording("cliff-rescaled");
        scenario.config.text += "\nGROUP_NAMES = cms, cms.prod, cms.other, osg, fixed\nGROUP_QUOTA_fixed = 2475\n"
                                "GROUP_QUOTA_cms.prod = 5\n";
        const Sweep swept = sweep(scenario, {.from = 2490, .to = 2600}).value.value();
        QVERIFY(allocationAt(swept, "cms.other", 2501) - allocationAt(swept, "cms.other", 2500) > 50);
        QVERIFY(swept.cliffs.empty());
    }

    void agreesWithTheRunAtEverySize() {
        for (const char* name : {"cliff-jump", "cliff-oversubscribed", "cliff-limited-demand-rescaled"}) {
            const Scenario scenario = recording(name);
            const Result result = run(scenario);
            const Sweep swept = sweep(scenario, {.from = 2000, .to = 3000}).value.value();
            QCOMPARE(swept.today, result.poolSize.front());
            for (const GroupResult& group : result.groups) {
                for (std::size_t cycle = 0; cycle < result.time.size(); ++cycle) {
                    QCOMPARE(allocationAt(swept, group.name, std::llround(result.poolSize[cycle])),
                             group.allocated[cycle]);
                }
            }
        }
    }

    void variesAQuota() {
        const Sweep swept = sweep(recording("cliff-jump"), {SweepAxis::Quota, "CMS.prod", 400, 600}).value.value();
        QCOMPARE(swept.today, 500.0);
        QCOMPARE(allocationAt(swept, "cms.prod", 450), 450.0);
        QCOMPARE(swept.cliffs.at(0).at, 500); // cms has 499.8
    }

    void variesADemand() {
        const Sweep swept = sweep(recording("ungrouped-starved"), {SweepAxis::Demand, "a", 0, 100}).value.value();
        QCOMPARE(allocationAt(swept, "<none>", 30), 50.0); // b takes 20 of the 100
        QCOMPARE(swept.starved.at(0).from, 80);
    }

    void refusesABadRequest() {
        const Scenario scenario = recording("cliff-jump");
        QVERIFY(!sweep(scenario, {.from = 9, .to = 8}).value);
        QVERIFY(!sweep(scenario, {.from = 0, .to = mostSweepSteps + 1}).value);
        QVERIFY(!sweep(scenario, {SweepAxis::Quota, "<none>", 0, 9}).value);
        QVERIFY(sweep(scenario, {SweepAxis::Quota, "cms.prd", 0, 9}).problems.at(0).message.ends_with("\"cms.prod\"?"));
    }

    void canBeCancelled() {
        const auto stop = [](std::int64_t, std::int64_t) { return false; };
        QVERIFY(!sweep(recording("cliff-jump"), {.from = 0, .to = mostSweepSteps}, stop).value);
    }
};

QUOTALAB_SUITE(SweepTest)
#include "sweep_test.moc"
