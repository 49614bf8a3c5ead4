#include "core/scenario/scenario_file.h"
#include "tests/support/suite.h"
#include "tests/ui/promise_desk.h"

using namespace quotalab;
using namespace quotalab::test;

class SolveTest : public QObject {
    Q_OBJECT
private slots:
    void appliesASolutionAsOneStep() {
        PromiseDesk desk({{PromiseKind::Share, "b", 0.4}});
        const Scenario before = desk.scenario();
        desk.press("Solve");
        QTRY_VERIFY_WITH_TIMEOUT(desk.hasButton("Apply"), PromiseDesk::patience);
        QVERIFY(desk.shows("for: b gets 40 % of the pool"));
        QVERIFY(desk.shows("of the cores idle"));
        QVERIFY(desk.scenario() == before);
        desk.press("Apply");
        QTRY_VERIFY(desk.shows("Applied."));
        desk.awaitVerdict("1 of 1 promise kept");
        desk.press("Undo");
        QVERIFY(desk.scenario() == before);
    }

    void offersBothSidesOfAChoice() {
        PromiseDesk desk;
        Scenario hurry =
            loadScenario(test::sourcePath("resources/benchmarks/owner-in-a-hurry.scenario.json")).value.value();
        // Without chance, each situation takes one run.
        for (Batch& batch : hurry.jobs) {
            batch.runtimeDistribution = RuntimeDistribution::Fixed;
            batch.runtimes = {1.3 * batch.runtimes.front()};
        }
        desk.open(hurry);
        desk.key("Ctrl+3");
        // Without its promise of a full pool, leaving cores idle will do too.
        QTest::mouseClick(desk.shown<QAbstractButton>("Remove promise 4"), Qt::LeftButton);
        const auto solutions = [&] {
            desk.press("Solve");
            const bool hasAnswer = QTest::qWaitFor([&] { return desk.hasButton("Apply"); }, PromiseDesk::patience);
            return hasAnswer ? desk.workspace.solver().outcome().value->solutions.size() : 0;
        };
        QCOMPARE(solutions(), 2U);
        QVERIFY(desk.shows("loses no work") && desk.shows("of the work to evictions"));
        desk.press("May preempt");
        QCOMPARE(solutions(), 1U);
        QVERIFY(!desk.shows("PREEMPTION"));
    }

    void doesNotApplyToAScenarioThatHasChanged() {
        PromiseDesk desk({{PromiseKind::Share, "b", 0.4}});
        desk.press("Solve");
        QTRY_VERIFY_WITH_TIMEOUT(desk.hasButton("Apply"), PromiseDesk::patience);
        desk.fill("Amount of promise 1", "45");
        const Scenario edited = desk.scenario();
        QVERIFY(desk.shows("has changed since") && !desk.hasButton("Apply"));
        desk.workspace.solver().apply(0);
        QVERIFY(desk.scenario() == edited);
        desk.press("Undo");
        QVERIFY(desk.hasButton("Apply"));
    }

    void leavesTheKnobsThatAreToBeKept() {
        PromiseDesk desk({{PromiseKind::Share, "b", 0.4}});
        desk.fill("Knobs to keep", "GROUP_QUOTA_*");
        QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.solver().outcome().value, PromiseDesk::patience);
        for (const ChangedKnob& change : desk.workspace.solver().outcome().value->solutions.front().changes) {
            QVERIFY2(!change.knob.name.starts_with("GROUP_QUOTA_"), change.knob.name.c_str());
        }
    }

    void adoptsTheNearestValuesOfAConflict() {
        PromiseDesk desk({{PromiseKind::Share, "a", 0.7}, {PromiseKind::Share, "b", 0.6}});
        desk.press("Solve");
        QTRY_VERIFY_WITH_TIMEOUT(desk.shows("These promises conflict"), PromiseDesk::patience);
        desk.press("Adopt the nearest values");
        desk.awaitVerdict("2 of 2 promises kept");
        QVERIFY(desk.promises().at(0).amount + desk.promises().at(1).amount < 1.05);
        QCOMPARE(desk.workspace.document().undoStack().count(), 1);
    }

    void keepsTheBestSoFarWhenStopped() {
        PromiseDesk desk({{PromiseKind::Share, "b", 0.4, 600}, {PromiseKind::Utilization, "", 0.99}});
        // The search must last until the first news of it has come, whatever the machine.
        desk.workspace.document().change(&Scenario::cycles, 3000, {});
        const Solver& solver = desk.workspace.solver();
        desk.press("Solve");
        QTRY_VERIFY_WITH_TIMEOUT(solver.status().configsTried > 0, PromiseDesk::patience);
        QVERIFY(desk.shows("The best so far keeps"));
        desk.key("Ctrl+.");
        QTRY_VERIFY_WITH_TIMEOUT(solver.outcome().value, PromiseDesk::patience);
        QVERIFY(desk.shows("The search was stopped after"));
    }
};

QUOTALAB_SUITE(SolveTest)

#include "solve_test.moc"
