#include "core/base/files.h"
#include "core/scenario/plain.h"
#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/common/figure_table.h"
#include "ui/findings/folding_line.h"
#include "ui/findings/waterfall_view.h"
#include "ui/runs/slot_grid.h"

#include <QApplication>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSlider>
#include <QSvgRenderer>
#include <QTableView>
#include <QTimer>

#include <algorithm>

using namespace quotalab;
using namespace quotalab::test;

namespace {

/// Two busy groups whose jobs end before each cycle.
Scenario twoBusyGroups(const std::string& quotas, std::int64_t machines) {
    Scenario scenario;
    scenario.config.text = "GROUP_NAMES = a, b\nCLAIM_WORKLIFE = 0\n" + quotas;
    scenario.machines = {{.name = "node", .count = machines}};
    for (const char* group : {"a", "b"}) {
        scenario.jobs.push_back({.user = "u", .group = group, .count = 100'000, .runtimes = {60}});
    }
    scenario.cycles = 20;
    return scenario;
}

Scenario lostFraction() {
    return twoBusyGroups("GROUP_QUOTA_DYNAMIC_a = 0.48\nGROUP_QUOTA_DYNAMIC_b = 0.52\n", 10);
}

/// Two machines of four cores. The first is draining, and its one job has 10 minutes of its hour of retirement left.
Scenario oneMachineDraining() {
    Scenario scenario;
    scenario.config.text = "GROUP_NAMES = a, b\nGROUP_QUOTA_a = 4\nGROUP_QUOTA_b = 4\n"
                           "MAXJOBRETIREMENTTIME = 3600\nMACHINEMAXVACATETIME = 0\n";
    scenario.machines = {{.name = "node", .count = 2, .cpus = 4, .slot = SlotKind::Partitionable, .draining = {1}}};
    scenario.jobs = {{.user = "u", .group = "a", .count = 1, .runtimes = {100'000}},
                     {.user = "u", .group = "b", .count = 2, .runtimes = {90}}};
    scenario.claims = {{.machines = "node", .places = {{.machine = 1, .claimAge = 3000, .jobAge = 3000}}}};
    scenario.cycles = 20;
    return scenario;
}

Series valuesOf(const Chart* chart, std::size_t panel, const std::string& label) {
    if (chart && panel < chart->panels.size()) {
        for (const Trace& trace : chart->panels[panel].traces) {
            if (trace.label == label) {
                return trace.values;
            }
        }
    }
    return {};
}

QString cellOf(const QTableView* table, int row, int column) {
    return table->model()->index(row, column).data().toString();
}

} // namespace

class PlotsTest : public QObject {
    Q_OBJECT
private slots:
    void aClickPicksAGroupAndACycle() {
        Desk desk;
        desk.open(lostFraction());
        QTRY_COMPARE(valuesOf(desk.chart("Timeline"), 0, "a"), Series(20, 4));
        QCOMPARE(valuesOf(desk.chart("Timeline"), 0, "Unclaimed"), Series(20, 1));
        QWidget* canvas = desk.field<ChartView>("Timeline")->currentWidget();
        QTest::qWait(50);
        QTest::mouseClick(canvas, Qt::LeftButton, {}, {100, canvas->height() * 55 / 100});
        QTRY_COMPARE(desk.view<GroupView>()->currentIndex().data().toString(), "b");
        QVERIFY(desk.workspace.cycle() < 5);
        QTRY_COMPARE(valuesOf(desk.chart("Timeline"), 1, "Usage"), Series(20, 5));
        QTRY_VERIFY(desk.shows("b holds 5"));
    }

    void plotsShareTheCursorAndTheZoom() {
        Desk desk;
        desk.open(lostFraction());
        desk.key("Alt+1");
        QTRY_VERIFY(desk.chart("Timeline"));
        for (const char* key : {"Home", "Right", "Alt+Right", "+"}) {
            desk.key(key);
        }
        QCOMPARE(desk.field<QSlider>("Cycle shown")->value(), 2);
        desk.key("Alt+2");
        QTRY_COMPARE(desk.field<ChartView>("Fairness")->zoom(), ChartView::Range(0, 10));
        // It lacks 0.8 cores for 20 minutes.
        QCOMPARE(valuesOf(desk.chart("Fairness"), 0, "a").back(), -16.0 / 60);
        desk.press("Show all");
        QTRY_VERIFY(!desk.field<ChartView>("Fairness")->zoom());
        desk.press("Play");
        QTRY_VERIFY(desk.workspace.cycle() > 2);
    }

    void marksTheCliffAndLeadsToIt() {
        Desk desk;
        desk.workspace.loader().openExample(examples().at(3));
        QTRY_VERIFY_WITH_TIMEOUT(desk.field<FoldingLine>("cms.t3"), 60'000);
        desk.press("Show the evidence");
        QTRY_VERIFY_WITH_TIMEOUT(desk.chart("Allocation by pool size"), 60'000);
        QVERIFY(std::ranges::any_of(desk.chart("Allocation by pool size")->marks, [](const Mark& mark) {
            return mark.kind == Mark::Kind::Harm && mark.from == 2501;
        }));
    }

    void previewsAFixAndAppliesItAsOneStep() {
        Desk desk;
        desk.open(lostFraction());
        desk.key("F9");
        QTRY_VERIFY_WITH_TIMEOUT(desk.shows("Fix: "), 60'000);
        desk.press("Preview");
        const auto* table = desk.field<FigureTable>("Who gains");
        QTRY_COMPARE(cellOf(table, 0, 1), "4");
        QVERIFY(cellOf(table, 0, 2).toDouble() > 4);
        QVERIFY(desk.scenario() == lostFraction());
        const double promised = cellOf(table, 0, 2).toDouble();
        desk.press("Apply this fix");
        QTRY_VERIFY(desk.scenario() != lostFraction() && desk.workspace.simulator().isCurrent());
        const Series& usage = desk.workspace.simulator().result()->groups[1].usage;
        QCOMPARE(std::reduce(usage.begin(), usage.end()) / 20, promised);
        desk.key("Ctrl+Z");
        QVERIFY(desk.scenario() == lostFraction());
    }

    void comparesWithAPinnedBaseline() {
        Desk desk;
        desk.open(twoBusyGroups("GROUP_QUOTA_a = 4\nGROUP_QUOTA_DYNAMIC_b = 1\n", 10));
        desk.press("Pin as baseline");
        desk.typeQuota("a", "7");
        const auto* table = desk.field<FigureTable>("Who gains");
        QTRY_COMPARE(cellOf(table, 0, 3), "+3");
        QCOMPARE(cellOf(table, 1, 2), "3");
    }

    void savesThePlotAndTheReportWithNamesAsText() {
        Scenario scenario = lostFraction();
        scenario.jobs[0].user = "=1+1";
        scenario.jobs[0].group = "";
        scenario.jobs[1].user = "<b>x";
        scenario.title = "<b>x";
        Desk desk;
        desk.open(scenario);
        desk.openTab("Priorities");
        QTRY_VERIFY(desk.chart("Priorities"));
        for (const QString format : {"PNG", "SVG", "PDF", "CSV"}) {
            desk.willChoose("plot");
            desk.choose({"File", "Save picture as", format});
        }
        const auto content = [&](const QString& file) { return readFile(desk.path(file), 1 << 24).value.value_or(""); };
        QCOMPARE(QImage(desk.folder.filePath("plot.png")).width(), 2200);
        QVERIFY(QSvgRenderer(desk.folder.filePath("plot.svg")).isValid());
        QVERIFY(content("plot.svg").find("&lt;b&gt;x") != std::string::npos);
        QVERIFY(content("plot.pdf").starts_with("%PDF"));
        QVERIFY(content("plot.csv").find("=1+1") != std::string::npos);
        QVERIFY(!QString::fromStdString(content("plot.csv")).contains(QRegularExpression("(^|[,\n])\"?=")));
        desk.willChoose("report");
        desk.key("Ctrl+Shift+E");
        QTRY_VERIFY_WITH_TIMEOUT(content("report.html").find("&lt;b&gt;x") != std::string::npos, 60'000);
        QVERIFY(content("report.html").find("<b>x") == std::string::npos);
        for (const QLabel* label : desk.window.findChildren<QLabel*>()) {
            QVERIFY(!label->text().contains("<b>x") || label->textFormat() == Qt::PlainText);
        }
    }

    void replaysACycleTurnByTurn() {
        Desk desk;
        desk.open(lostFraction());
        desk.openTab("Slots");
        const auto* grid = desk.view<SlotGrid>();
        QTRY_VERIFY(grid->frame());
        std::vector<std::ptrdiff_t> claimed;
        for (int turn = 0; turn < 3; ++turn) {
            desk.press("Next turn");
            claimed.push_back(std::ranges::count_if(
                grid->frame()->machines, [](const MachineCells& machine) { return machine.cells[0].holder.valid(); }));
        }
        QCOMPARE(claimed.front(), 0);
        QVERIFY(claimed[1] == 4 || claimed[1] == 5);
        QCOMPARE(claimed.back(), 9);
    }

    void replaysThePreemptionOfSeveralDynamicSlots() {
        CycleTrace trace;
        const GroupId holder(1);
        trace.slotsBefore = {{.position = {}, .partitionable = true, .cpus = 1}};
        for (std::uint32_t dynamic = 1; dynamic <= 3; ++dynamic) {
            trace.slotsBefore.push_back({.position = {}, .cpus = 2, .holder = holder, .running = true});
            trace.slotsBefore.back().position.dynamic = dynamic;
        }
        trace.matches = {{.group = GroupTree::root, .victims = {1, 3}}};
        trace.negotiation.turns.emplace_back().matchCount = 1;
        Scenario scenario;
        scenario.jobs = {{.user = "u", .cpus = 3}};
        const std::vector<ReplayFrame> frames = replayOf(trace, scenario);
        QString cores;
        for (const SlotCell& cell : frames.at(1).machines.at(0).cells) {
            cores += cell.holder == holder ? 'o' : cell.holder.valid() ? 'N' : '.';
        }
        QCOMPARE(cores, "NNooN..");
    }

    void showsWhatDrainingCosts() {
        Desk desk;
        desk.open(oneMachineDraining());
        QTRY_COMPARE(valuesOf(desk.chart("Timeline"), 0, "Draining").size(), 20U);
        QCOMPARE(valuesOf(desk.chart("Timeline"), 0, "Draining").at(0), 3);
        QCOMPARE(valuesOf(desk.chart("Timeline"), 0, "Unclaimed").at(0), 2);

        desk.key("Alt+0");
        QTRY_COMPARE(valuesOf(desk.chart("Losses"), 0, "Draining").size(), 20U);
        const auto last = [&](std::size_t panel, const std::string& label) {
            return valuesOf(desk.chart("Losses"), panel, label).at(19);
        };
        QCOMPARE(last(1, "a"), 1);
        QVERIFY(valuesOf(desk.chart("Losses"), 1, "b").empty());
        QCOMPARE((Series{last(2, "Finished"), last(2, "Evicted"), last(0, "Draining")}), (Series{2, 1, 0}));
        QCOMPARE(valuesOf(desk.chart("Losses"), 0, "Draining").at(5), 3);
        desk.clickGroup("b");
        QTRY_COMPARE(last(2, "Evicted"), 0);

        desk.openTab("Slots");
        const auto* grid = desk.view<SlotGrid>();
        QTRY_VERIFY(grid->frame());
        QCOMPARE(std::ranges::count(grid->frame()->machines.at(0).cells, true, &SlotCell::isDraining), 4);
        QCOMPARE(std::ranges::count(grid->frame()->machines.at(1).cells, true, &SlotCell::isDraining), 0);
    }

    void whyTakesAUserOrAJob() {
        Desk desk;
        desk.open(oneMachineDraining());
        desk.key("F4");
        auto* subject = desk.field<QLineEdit>("User or job");
        QTRY_VERIFY(subject->isVisible());
        typeOver(subject, "b.u");
        QTRY_VERIFY(desk.shows("has no idle jobs"));
        typeOver(subject, "12.3");
        QTRY_VERIFY(desk.shows("The scenario has no job ids"));

        desk.open(lostFraction());
        QVERIFY(!desk.shows("The scenario has no job ids"));
        typeOver(subject, "u");
        QTRY_VERIFY(desk.shows("The first of them is expected to start"));
    }

    void theFindingsSayWhatWasMadeUp() {
        Scenario scenario = lostFraction();
        scenario.jobs.front().madeUp = true;
        Desk desk;
        desk.open(scenario);
        desk.key("F9");
        QTRY_VERIFY(desk.shows(QString::fromStdString(assumptionsOf(scenario).at(0))));
    }

    void saysSoWhenNoWorkIsLost() {
        Desk desk;
        desk.open(lostFraction());
        desk.key("Alt+0");
        QTRY_VERIFY(desk.chart("Losses"));
        QTRY_COMPARE(valuesOf(desk.chart("Losses"), 0, "Rounding"), Series(20, 1));
        QVERIFY(desk.chart("Losses")->panels[1].title.starts_with("No work is lost"));
        QCOMPARE(valuesOf(desk.chart("Losses"), 2, "Evicted"), Series(20, 0));
    }

    void continuesAndResetsAnAccountant() {
        Desk desk;
        desk.open(lostFraction());
        desk.openTab("Accountant");
        const auto firstPriorityOfARun = [&] {
            desk.press("Run");
            const Simulator& simulator = desk.workspace.simulator();
            const bool ended = QTest::qWaitFor([&] { return !desk.workspace.simulator().jobs().isBusy(); }, 60'000);
            return ended ? simulator.result()->submitters[0].priority[0] : -1;
        };
        desk.workspace.simulator().setAccountantFolder(desk.folder.filePath("books"));
        QCOMPARE(firstPriorityOfARun(), 0.5);
        QVERIFY(firstPriorityOfARun() > 0.5);
        desk.willClick(QMessageBox::Reset);
        QTimer::singleShot(0, [] { QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_R); });
        desk.press("On disk");
        desk.activate();
        QCOMPARE(firstPriorityOfARun(), 0.5);
    }

    void crashesTheNegotiatorAtTheCursor() {
        Desk desk;
        Scenario scenario = lostFraction();
        scenario.jobs[0].runtimes = scenario.jobs[1].runtimes = {100'000};
        desk.open(scenario);
        desk.openTab("Accountant");
        QTRY_VERIFY(desk.shows("1 sync in this cycle, and 20 in the run."));
        desk.press("Crash before this cycle");
        QTRY_VERIFY(desk.shows("The crash lost 9 match records"));
    }

    void timesThePhases() {
        Desk desk;
        desk.open(lostFraction());
        desk.openTab("Speed");
        const auto* table = desk.field<FigureTable>("Time per phase");
        QTRY_VERIFY_WITH_TIMEOUT(table->model()->rowCount() > 0, 60'000);
        QVERIFY(cellOf(table, 0, 1).toDouble() < cellOf(table, 0, 2).remove(',').toDouble());
    }
};

QUOTALAB_SUITE(PlotsTest)

#include "plots_test.moc"
