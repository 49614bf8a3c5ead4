#include "core/ads/ad_generator.h"
#include "core/base/files.h"
#include "core/scenario/plain.h"
#include "tests/support/suite.h"
#include "tests/ui/pool_desk.h"
#include "ui/pool/stack_picture.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QCoreApplication>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QProgressBar>
#include <QRegularExpression>
#include <QTest>
#include <QTextBrowser>
#include <QTimer>
#include <QTreeWidget>

#include <algorithm>

using namespace quotalab;
using test::PoolDesk;

class PoolTest : public QObject {
    Q_OBJECT
private slots:
    void aMachineClassIsEditedAndUndone() {
        PoolDesk desk;
        const Scenario before = desk.scenario();
        desk.goTo(ViewId::Pool, "Machines");
        desk.click("Add");
        desk.fill("Name", "gpu");
        desk.fill("Machines", "3");
        desk.fill("Memory", "128G");
        desk.fill("Resources", "GPUs=4");
        desk.fill("Attributes", "Rack = 7");
        QTest::keyClicks(QApplication::focusWidget(), "Aisle = 2");
        desk.key("Tab");
        desk.fill("Slot", "con");
        const MachineClass added = desk.scenario().machines.at(1);
        QCOMPARE(std::tuple(added.name, added.memory, added.slot), std::tuple("gpu", 131'072, SlotKind::Consumption));
        QCOMPARE(added.attributes, (AttributeTexts{{"Aisle", "2"}, {"Rack", "7"}}));
        QCOMPARE(desk.textIn("Memory"), "128 GiB");
        QCOMPARE(desk.entryLine(), "gpu: 3 × 20 = 60 cores, 12 GPUs");
        QCOMPARE(desk.result().poolSize.at(0), 160);
        while (desk.workspace.document().isModified()) {
            desk.press("Undo");
        }
        QCOMPARE(desk.scenario(), before);
        QCOMPARE(desk.textIn("Name"), "node");
    }

    void textIsCheckedAsItIsTypedAndAFaultNeverGetsIn() {
        PoolDesk desk;
        desk.goTo(ViewId::Pool, "Machines");
        desk.startTyping("Start", "Owner ==");
        QTRY_VERIFY(desk.fault().startsWith("Start: This is not a ClassAd expression:"));
        desk.key("Return");
        QVERIFY(!desk.workspace.document().isModified());
        QTest::keyClicks(QApplication::focusWidget(), " \"bob\"");
        QTRY_COMPARE(desk.fault(), "");
        desk.key("Tab");
        QCOMPARE(desk.usageOf("a").at(0), 0);

        desk.fill("Machines", "5,000,000");
        QVERIFY(desk.fault().contains("limit"));
        QCOMPARE(desk.textIn("Machines"), "100");
        desk.fill("Rank", "(");
        desk.key("Esc");
        QCOMPARE(desk.textIn("Rank"), "0");
        desk.fill("Machines", "101");
        QCOMPARE(desk.fault(), "");
        desk.startTyping("Attributes", "Rack = (");
        QTRY_VERIFY(desk.fault().startsWith("Attributes: Rack: "));
    }

    void typedTextGoesToTheEntryThatItWasTypedFor() {
        PoolDesk desk;
        desk.goTo(ViewId::Pool, "Machines");
        desk.click("Copy");
        desk.startTyping("Machines", "7");
        desk.clickEntry(0);
        QCOMPARE(coresOf(desk.scenario()), 107);
        QCOMPARE(desk.scenario().machines.at(1).count, 7);
        desk.key("Del");
        QCOMPARE(desk.textIn("Name"), "node-2");
        desk.key("Del");
        QVERIFY(desk.scenario().machines.empty() && !desk.shown("Start"));
        desk.goTo(ViewId::Pool, "Events");
        desk.click("Add outage");
        QCOMPARE(desk.lastRefusal, "Add machines first.");
    }

    void aPresetIsPickedAndScaled() {
        PoolDesk desk;
        desk.goTo(ViewId::Pool, "Machines");
        QTimer::singleShot(0, [] {
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Down);
            QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        });
        desk.click("Presets");
        QCOMPARE(coresOf(desk.scenario()), 10);
        desk.answers.emplace_back([](QWidget* dialog) {
            QTest::keyClick(dialog->findChild<QCheckBox*>(), Qt::Key_Space);
            test::typeOver(dialog->findChild<QDoubleSpinBox*>(), "3");
        });
        desk.click("Scale…");
        QCOMPARE(coresOf(desk.scenario()), 30);
        QCOMPARE(desk.scenario().jobs.at(0).count, 3000);
    }

    void eventsShapeThePoolAndItsPicture() {
        PoolDesk desk;
        desk.goTo(ViewId::Pool, "Events");
        desk.click("Add outage");
        desk.fill("New size", "20");
        desk.click("Add growth");
        desk.fill("After", "50 min");
        desk.fill("New size", "300");
        const Series sizes = desk.result().poolSize;
        QCOMPARE((Series{sizes.at(19), sizes[20], sizes[40], sizes[50]}), (Series{100, 20, 100, 300}));
        auto* picture = desk.shown<StackPicture>();
        QCOMPARE(picture->picture().layers.at(0).values, sizes);
        QTest::mouseClick(picture, Qt::LeftButton, {}, {1, 30});
        QCOMPARE(desk.workspace.cycle(), 0U);

        desk.fill("Stale slot ads", "5m");
        desk.fill("Stale submitter ads", "90");
        QCOMPARE(desk.scenario().stale, (Staleness{300, 90}));
    }

    void aBatchBecomesAStream() {
        PoolDesk desk;
        desk.goTo(ViewId::Workload, "Jobs");
        desk.clickGroup("b");
        desk.click("Add");
        desk.fill("Jobs", "0");
        QVERIFY(!desk.cell("Per hour").flags().testFlag(Qt::ItemIsEditable));
        desk.fill("Arrival", "Steady");
        desk.fill("Per hour", "60");
        desk.fill("By night", "0");
        desk.fill("Day from", "0:30");
        desk.fill("Run time", "10 min");
        // None before half past, and then one a minute.
        const Series usage = desk.usageOf("b");
        QCOMPARE((Series{usage.at(30), usage[35], usage[59]}), (Series{0, 5, 10}));
        const PictureLayer demand = desk.shown<StackPicture>()->picture().layers.at(1);
        QCOMPARE(demand.name, "b");
        QCOMPARE(demand.values, usage);

        desk.pick("Varies", 3);
        desk.fill("Spread", "200 %");
        const Series scattered = desk.usageOf("b");
        QVERIFY(scattered != usage);
        desk.goTo(ViewId::Workload, "Assumptions");
        desk.fill("Seed", "5");
        QVERIFY(desk.usageOf("b") != scattered);
    }

    void aBatchIsGivenItsScheddAndItsQueue() {
        PoolDesk desk;
        desk.goTo(ViewId::Workload, "Jobs");
        desk.fill("Max idle", "0");
        QVERIFY(desk.fault().startsWith("Max idle: "));
        desk.fill("Max idle", "10");
        QCOMPARE(desk.usageOf("a").at(0), 10);
        desk.fill("Max idle", " ");
        QCOMPARE(desk.usageOf("a").at(0), 75);
        desk.fill("Waited", "2 h");
        QCOMPARE(desk.result().groups.at(1).waitingTime.at(0), 7200);

        Document& document = desk.workspace.document();
        document.change(&Scenario::config, withKnob(desk.scenario().config, "small.MAX_JOBS_RUNNING", "12"), "limit");
        QCOMPARE(desk.usageOf("a").at(0), 75);
        desk.fill("Schedd", " ");
        QVERIFY(desk.fault().startsWith("Schedd: "));
        desk.fill("Schedd", "small");
        QCOMPARE(desk.usageOf("a").at(0), 12);
        QVERIFY(desk.entryLine().endsWith("at small"));
    }

    void drainingMachinesStayWithinTheirClass() {
        PoolDesk desk;
        desk.goTo(ViewId::Pool, "Machines");
        desk.fill("Draining", "2, 99-101");
        QVERIFY(desk.fault().startsWith("Draining: "));
        QVERIFY(!desk.workspace.document().isModified());
        desk.fill("Draining", "2, 49-52");
        QVERIFY(desk.entryLine().endsWith("5 draining"));
        desk.fill("Machines", "50");
        QCOMPARE(desk.scenario().machines.at(0).draining, (std::vector<std::int64_t>{2, 49, 50}));
        desk.press("Undo");
        QCOMPARE(desk.textIn("Draining"), "2, 49-52");
    }

    void cyclesBecomeTimesAsInTheRun() {
        PoolDesk desk;
        Scenario scenario = desk.scenario();
        // Real timing raises this interval to 20 s.
        scenario.config.text += "NEGOTIATOR_INTERVAL = 5\n";
        scenario.timing = assumedTiming();
        desk.open(scenario);
        QTRY_COMPARE(desk.chart("Timeline")->xLabel, "Cycle (one every 20 seconds)");
        desk.goTo(ViewId::Pool, "Events");
        desk.click("Add outage");
        QCOMPARE(desk.scenario().events.at(0).at, 400);

        desk.goTo(ViewId::Workload, "Config changes");
        desk.click("Add change");
        desk.fill("Lines", "NEGOTIATOR_INTERVAL = 60");
        desk.click("Add change");
        QVERIFY(desk.entryLine().startsWith("Cycle 45, after 25 min"));
        QCOMPARE(desk.result().time.at(45), 25 * 60);
        desk.key("Alt+1");
        QCOMPARE(desk.chart("Timeline")->xLabel, "Cycle");
        desk.goTo(ViewId::Pool, "Events");
        QCOMPARE(desk.shown<StackPicture>()->picture().layers.at(0).values, desk.result().poolSize);
    }

    void oneClickMakesEveryGroupBusy() {
        PoolDesk desk;
        desk.goTo(ViewId::Workload, "Jobs");
        desk.click("Make every group busy");
        QCOMPARE(desk.usageOf("b").at(59), 25);
        desk.click("Make every group busy");
        QCOMPARE(desk.status(), "Every group has a backlog already.");
        desk.clickEntry(2);
        QCOMPARE(desk.workspace.selection().groups(), Selection::Names{"b"});
        desk.clickGroup("a");
        QCOMPARE(desk.textIn("User"), "ann");
    }

    void aConfigChangeTakesEffectAtItsCycle() {
        PoolDesk desk;
        desk.goTo(ViewId::Workload, "Config changes");
        desk.click("Add change");
        desk.click("Add change");
        desk.startTyping("Lines", "GROUP_QUOTA_DYNAMIC_a = 2");
        QTRY_VERIFY(desk.fault().contains("GROUP_QUOTA_DYNAMIC_a"));
        desk.fill("Lines", "GROUP_ACCEPT_SURPLUS = True");
        desk.fill("From cycle", "12");
        QCOMPARE(desk.shown<QListView>()->currentIndex().row(), 0);
        QCOMPARE(desk.usageOf("a").at(11), 75);
        QCOMPARE(desk.usageOf("a").at(12), 100);
    }

    void droppedFilesAreSummarisedComparedAndSized() {
        PoolDesk desk;
        desk.importSamples({"50-groups.conf", "status.long", "q.long", "userprio.long"});
        QVERIFY(desk.shown<QTextBrowser>()->toPlainText().contains("Left out held jobs: 1."));
        desk.click("Copy commands");
        QVERIFY(QApplication::clipboard()->text().contains("\ncondor_q -global -allusers -long > q.long\n"));

        desk.goTo(ViewId::Pool, "Real figures");
        const auto* figures = desk.shown<QTreeWidget>();
        QTRY_COMPARE(figures->topLevelItemCount(), 5);
        QCOMPARE(figures->topLevelItem(4)->text(1), "12.32 / 12.32");
        QCOMPARE(figures->topLevelItem(4)->text(3), "20 / 19 differs");
        QVERIFY(figures->topLevelItem(4)->icon(1).isNull() && !figures->topLevelItem(4)->icon(3).isNull());

        desk.openTab("Collector");
        const auto* sizes = desk.shown<QTreeWidget>();
        QTRY_VERIFY(sizes->topLevelItemCount() > 1);
        QCOMPARE(sizes->topLevelItem(1)->text(1), "26");
        QTest::keyClick(desk.shown("Ads to size"), Qt::Key_Home);
        desk.fill("Growth", "100");
        // 4 machines of 8 cores give 36 slots, at 19.8 KiB each.
        QCOMPARE(sizes->topLevelItem(1)->text(5), "712.8 KiB");
        QCOMPARE(sizes->topLevelItem(1)->text(6), "69.6 MiB");
    }

    void filesDroppedOneByOneJoinUntilThePoolIsEdited() {
        PoolDesk desk;
        desk.importSamples({"status.long"});
        desk.importSamples({"q.long"});
        QCOMPARE(desk.scenario().jobs.size(), 3U);
        QVERIFY(!desk.scenario().claims.empty());
        desk.goTo(ViewId::Pool, "Machines");
        desk.fill("Machines", "9");
        desk.importSamples({"50-groups.conf"});
        QCOMPARE(desk.scenario().machines.at(0).count, 9);
    }

    void theAssumedRunTimeIsSeenAndChanged() {
        PoolDesk desk;
        desk.importSamples({"50-groups.conf", "status.long", "q.long"});
        desk.goTo(ViewId::Workload, "Jobs");
        QVERIFY(desk.entryLine().contains("1 h assumed, at "));
        desk.fill("Run time", "2 h");
        desk.goTo(ViewId::Workload, "Assumptions");
        desk.fill("Assumed run time", "20 min");
        QCOMPARE(desk.scenario().jobs.at(0).runtimes, Series{7200});
        QCOMPARE(desk.scenario().jobs.at(2).runtimes, Series{1200});
    }

    void anImportedJobsRequirementsAreTheOnesEdited() {
        PoolDesk desk;
        desk.importSamples({"50-groups.conf", "status.long", "q.long"});
        desk.goTo(ViewId::Workload, "Jobs");
        desk.clickEntry(1);
        desk.fill("Requires", "TARGET.OpSys == \"WINDOWS\"");
        desk.goTo(ViewId::Workload, "Matching slots");
        QTRY_VERIFY(desk.shown<QTreeWidget>()->topLevelItemCount() > 0);
        QCOMPARE(desk.shown<QTreeWidget>()->topLevelItem(0)->text(0), "26");
        QCOMPARE(desk.shown<QTreeWidget>()->topLevelItem(0)->text(3), "TARGET.OpSys == \"WINDOWS\"");
        QVERIFY(desk.shown<QComboBox>()->currentText().contains("bob"));
    }

    void aHistoryIsReplayedOnRequest() {
        PoolDesk desk;
        desk.goTo(ViewId::Pool, "Import");
        desk.click("Replay a history that comes with a queue");
        desk.importSamples({"status.long", "q.long", "history.long"});
        QVERIFY(desk.shown<QTextBrowser>()->toPlainText().contains("to be replayed"));
    }

    void aLongImportShowsProgressAndCanBeStopped() {
        PoolDesk desk;
        const Scenario before = desk.scenario();
        std::string ads;
        generateAds({.count = 1000}, [&](std::string_view ad) { return !ads.append(ad).empty(); });
        writeFile(desk.path("slots"), ads);
        // So many that they cannot all be read before the test has looked.
        desk.dropFiles(QStringList(300, desk.folder.filePath("slots")));
        const auto* bar = desk.window.statusBar()->findChild<QProgressBar*>();
        QTRY_VERIFY_WITH_TIMEOUT(bar->isVisible() && bar->value() > 0, 60'000);
        QVERIFY(bar->text().startsWith("Reading files"));
        desk.press("Stop");
        QVERIFY(!desk.workspace.loader().jobs().isBusy() && !bar->isVisible());
        QCOMPARE(desk.scenario(), before);
    }

    void aFileCutShortLeavesTheScenario() {
        PoolDesk desk;
        const Scenario before = desk.scenario();
        writeFile(desk.path("cut.json"), readFile(test::dataPath("pool/status.json"), 1 << 20).value->substr(0, 9000));
        desk.willClick(QMessageBox::Ok);
        desk.dropFiles({desk.folder.filePath("cut.json")});
        QTRY_VERIFY(desk.lastMessage.contains(QRegularExpression(R"(cut\.json:\d+: error)")));
        QCOMPARE(desk.scenario(), before);
    }
};

QUOTALAB_SUITE(PoolTest)
#include "core/config/edit.h"
#include "pool_test.moc"
