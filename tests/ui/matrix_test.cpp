#include "tests/support/suite.h"
#include "tests/ui/promise_desk.h"

using namespace quotalab;
using namespace quotalab::test;

namespace {

/// With a quarter of the pool down, b has 7 or 8 of its 10 cores.
std::vector<Promise> oneKeptOneBroken() {
    return {{PromiseKind::Share, "a", 0.5}, {PromiseKind::Cores, "b", 10}};
}

std::vector<Series> levelsIn(const Panel& panel) {
    std::vector<Series> levels;
    for (const Trace& trace : panel.traces) {
        if (trace.style == Trace::Style::Level) {
            levels.push_back(trace.values);
        }
    }
    return levels;
}

} // namespace

class MatrixTest : public QObject {
    Q_OBJECT
private slots:
    void showsEachCellAndThenThePoolSizes() {
        PromiseDesk desk(oneKeptOneBroken());
        desk.awaitVerdict("1 of 2 promises kept");
        QCOMPARE(desk.cell(0, "all-busy").data().toString(), "✓ +50 %");
        QVERIFY(desk.cell(1, "pool-down").data().toString().startsWith("✗ -"));
        QCOMPARE(desk.cell(1, "idle:b").data().toString(), "–");
        QVERIFY(desk.shows("b gets 10 cores: broken in pool-down"));

        // The page may still be laying itself out, so the mouse follows the cell.
        const auto hover = [&] {
            const QPoint cell = desk.matrix()->visualRect(desk.cell(0, "as-is")).center();
            QTest::mouseMove(desk.window.windowHandle(), desk.matrix()->viewport()->mapTo(&desk.window, cell));
            return desk.shows("At worst it holds 75 %");
        };
        QTRY_VERIFY(hover());
        const QModelIndex sizes = desk.matrix()->model()->index(1, desk.matrix()->model()->columnCount() - 1);
        QTRY_VERIFY_WITH_TIMEOUT(sizes.data().toString().endsWith(" to 80 cores"), PromiseDesk::patience);
        QVERIFY(desk.shows("At worst it holds 75 %"));
    }

    void followsEditsAndHeedsStop() {
        PromiseDesk desk(oneKeptOneBroken());
        desk.awaitVerdict("1 of 2 promises kept");
        desk.fill("Amount of promise 2", "6");
        QVERIFY(desk.hasButton("Verifying the promises…"));
        desk.workspace.stopJobs();
        QVERIFY(desk.hasButton("The promises are not verified"));
        desk.press("Verify");
        desk.awaitVerdict("2 of 2 promises kept");
    }

    void opensACellAndLeavesTheDocumentAlone() {
        PromiseDesk desk(oneKeptOneBroken());
        desk.fill("Amount of promise 1", "55");
        const Scenario before = desk.scenario();
        desk.awaitVerdict("1 of 2 promises kept");
        desk.click(desk.cell(1, "pool-down"));
        QVERIFY(desk.shows("the situation \"pool-down\""));
        Simulator& simulator = desk.workspace.simulator();
        QTRY_VERIFY(simulator.isCurrent());
        QCOMPARE(simulator.result()->poolSize.front(), 30);
        QCOMPARE(desk.workspace.selection().groups(), Selection::Names{"b"});
        const CycleSpan worst = simulator.openCell()->cell().worst.cycles;
        QVERIFY(worst.first <= desk.workspace.cycle() && desk.workspace.cycle() <= worst.last);
        QCOMPARE(levelsIn(desk.chart("Timeline")->panels.at(1)), std::vector<Series>{Series(72, 10)});
        QVERIFY(desk.scenario() == before);
        QCOMPARE(desk.workspace.document().undoStack().count(), 1);

        desk.typeQuota("b", "10 cores");
        QTRY_VERIFY(simulator.isCurrent());
        QCOMPARE(simulator.result()->poolSize.front(), 30);
        QCOMPARE(desk.scenario().machines.front().count, 40);
        desk.awaitVerdict("2 of 2 promises kept");
        QVERIFY(desk.shows("b gets 10 cores: kept"));

        desk.press("Back to my scenario");
        QVERIFY(!desk.shows("the situation"));
        QTRY_VERIFY(simulator.isCurrent());
        QCOMPARE(simulator.result()->poolSize.front(), 40);
    }

    void leavesASituationThatIsGone() {
        PromiseDesk desk(oneKeptOneBroken());
        desk.awaitVerdict("1 of 2 promises kept");
        desk.matrix()->setFocus();
        desk.key("End");
        desk.key("Left");
        desk.key("Return");
        QVERIFY(desk.shows("the situation \"return:b\""));
        desk.press("Delete");
        QVERIFY(!desk.shows("the situation"));
        QTRY_VERIFY(desk.workspace.simulator().isCurrent());
        QVERIFY(*desk.workspace.simulator().latest().scenario == desk.scenario());
    }

    void showsAPromisedStartAgainstTheGroupsOwnWaits() {
        PromiseDesk desk({{PromiseKind::StartWithin, "b", 300}});
        desk.workspace.setCycle(3);
        desk.awaitVerdict("0 of 1 promise kept");
        desk.click(desk.cell(0, "all-busy"));
        QTRY_VERIFY(desk.workspace.simulator().isCurrent());
        const Panel& waits = desk.chart("Queue")->panels.at(1);
        QCOMPARE(waits.traces.size(), 2U);
        QVERIFY(waits.title.ends_with("in hours"));
        QCOMPARE(levelsIn(waits), std::vector<Series>{Series(72, 300.0 / 3600)});
        QCOMPARE(waits.traces.front().values.at(desk.workspace.cycle()), std::ranges::max(waits.traces.front().values));
        desk.press("Back to my scenario");
        QTRY_VERIFY(desk.workspace.simulator().isCurrent());
        QCOMPARE(desk.workspace.cycle(), 3U);
        QVERIFY(desk.workspace.selection().focus().empty());
    }

    void drawsAShareAgainstThePoolsSize() {
        PromiseDesk desk({{PromiseKind::Share, "a", 0.5}});
        desk.key("Alt+3");
        desk.clickGroup("a");
        QTRY_VERIFY(desk.chart("Allocation by pool size"));
        const Chart& chart = *desk.chart("Allocation by pool size");
        QCOMPARE(levelsIn(chart.panels.front()).at(0).back(), chart.points.back() / 2);
    }

    void drawsOnlyThePromisesThatThePlotCounts() {
        PromiseDesk desk({{PromiseKind::Share, "a", 0.5},
                          {PromiseKind::AtMostCores, "a", 35, {}, "GPUs"},
                          {PromiseKind::Utilization, "", 0.9}});
        desk.workspace.document().change(&Scenario::events, {{.at = 6000, .machines = "node", .count = 20}}, {});
        desk.press("Groups");
        desk.clickGroup("a");
        QTRY_VERIFY(desk.workspace.simulator().isCurrent());
        Series half(10, 20);
        half.resize(72, 10);
        QCOMPARE(levelsIn(desk.chart("Timeline")->panels.at(1)), std::vector<Series>{half});
        QCOMPARE(levelsIn(desk.chart("Timeline")->panels.at(0)).at(0).front(), 36);

        const auto levelsWithWeight = [&](const std::string& weight) {
            Config config = desk.scenario().config;
            config.text += "SLOT_WEIGHT = " + weight + "\n";
            desk.workspace.document().change(&Scenario::config, config, {});
            const bool hasRun = QTest::qWaitFor([&] { return desk.workspace.simulator().isCurrent(); });
            return hasRun ? levelsIn(desk.chart("Timeline")->panels.at(1)) : std::vector<Series>(9);
        };
        QCOMPARE(levelsWithWeight("GPUs"), std::vector<Series>{Series(72, 35)});
        QVERIFY(levelsWithWeight("2 * Cpus").empty());
    }
};

QUOTALAB_SUITE(MatrixTest)

#include "matrix_test.moc"
