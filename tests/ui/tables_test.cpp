#include "core/config/policies.h"
#include "core/fixes/config_fix.h"
#include "core/fixes/recipes.h"
#include "tests/support/suite.h"
#include "tests/ui/pool_desk.h"

#include <QClipboard>
#include <QTest>

using namespace quotalab;
using test::PoolDesk;

class TablesTest : public QObject {
    Q_OBJECT

    static void paste(PoolDesk& desk, const QModelIndex& cell, const QString& text) {
        QApplication::clipboard()->setText(text);
        desk.clickCell(cell);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_V, Qt::ControlModifier);
    }

private slots:
    void aSpreadsheetOfMachinesIsPastedInOneStep() {
        PoolDesk desk;
        const Scenario before = desk.scenario();
        desk.goTo(ViewId::Pool, "Machines");
        paste(desk, desk.cell("Name", 1),
              "gpus\tNAME\tMachines\tCores\tMemory\r\n\twn64\t1,000\t64\t256 GB\r\n\r\n4\tgpu\t14\t64\t\t\r\n");
        QCOMPARE(desk.fault(), "");
        const std::vector<MachineClass>& machines = desk.scenario().machines;
        QCOMPARE(machines.size(), 3U);
        QCOMPARE(std::tuple(machines[1].name, machines[1].count, machines[1].memory),
                 std::tuple("wn64", 1000, 262'144));
        QVERIFY(machines[1].resources.empty() && machines[1].slot == SlotKind::Partitionable);
        QCOMPARE(machines[2].resources, (ResourceAmounts{{"GPUs", 4}}));
        desk.press("Undo");
        QCOMPARE(desk.scenario(), before);
    }

    void aFaultyCellKeepsAllOfAPasteOut() {
        PoolDesk desk;
        desk.goTo(ViewId::Pool, "Machines");
        paste(desk, desk.cell("Machines", 0), "5\t8\nmany\t8\n");
        QCOMPARE(desk.fault(), "Nothing was pasted. Row 2 has \"many\" for Machines. Type a whole number.");
        paste(desk, desk.cell("GPUs", 0), "1\t2");
        QCOMPARE(desk.fault(), "Nothing was pasted. Row 1 has 2 cells, and there is room for 1.");
        desk.fill("Slot", "dynamic");
        QCOMPARE(desk.fault(), "Slot: Type one of these: Static, Partitionable, Consumption.");
        QVERIFY(!desk.workspace.document().isModified());
    }

    void jobsAreTypedIntoTheBlankRowAndCopied() {
        PoolDesk desk;
        desk.goTo(ViewId::Workload, "Jobs");
        desk.clickEntry(1);
        desk.fill("Group", "b");
        desk.fill("Cores", "8");
        desk.fill("GPUs", "2");
        const Batch typed = desk.scenario().jobs.at(1);
        QCOMPARE(std::tuple(typed.group, typed.cpus, typed.attributes.at("RequestGPUs")), std::tuple("b", 8, "2"));

        desk.clickCell(desk.cell("Group", 1));
        desk.clickCell(desk.cell("Run time", 1), Qt::ShiftModifier);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_C, Qt::ControlModifier);
        paste(desk, desk.cell("Group", 2), QApplication::clipboard()->text());
        QCOMPARE(desk.scenario().jobs.at(2), typed);
    }

    void oneValueFillsTheSelectedCells() {
        PoolDesk desk;
        desk.goTo(ViewId::Workload, "Jobs");
        desk.click("Copy");
        QApplication::clipboard()->setText("2 h\n");
        desk.clickCell(desk.cell("Run time", 0));
        desk.clickCell(desk.cell("Run time", 2), Qt::ShiftModifier);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(desk.scenario().jobs.size(), 2U);
        QVERIFY(
            std::ranges::all_of(desk.scenario().jobs, [](const Batch& each) { return each.runtimes == Series{7200}; }));
    }

    void aBacklogThatBecomesARateLosesItsDepth() {
        PoolDesk desk;
        desk.goTo(ViewId::Workload, "Jobs");
        desk.fill("Arrival", "backlog");
        QCOMPARE(desk.textIn("Jobs"), "1,000");
        desk.fill("Arrival", "random");
        QCOMPARE(desk.textIn("Jobs"), "0");
        desk.fill("Arrival", "backlog");
        QCOMPARE(desk.textIn("Jobs"), "100");
    }

    void anOutageIsAPercentageAndMovesWithItsRecovery() {
        PoolDesk desk;
        desk.goTo(ViewId::Pool, "Machines");
        desk.click("Add");
        desk.clickEntry(0);
        desk.goTo(ViewId::Pool, "Events");
        desk.click("Add outage");
        desk.fill("New size", "80 %");
        QCOMPARE(desk.scenario().events, (std::vector<PoolEvent>{{1200, "node", 80}, {2400, "node", 100}}));
        desk.pick("Class", 1);
        QCOMPARE(desk.scenario().events, (std::vector<PoolEvent>{{1200, "node-2", 8}, {2400, "node-2", 10}}));
    }

    void thePreemptionOfAFixIsAReadyChoice() {
        const config::SetKnobs knobs = config::knobsSetIn(withFix({}, reclaimingKnobs(readSettings({}).settings)));
        QStringList followed;
        const config::PolicyChoice preemption = config::policyChoices().back();
        for (const config::Policy& policy : preemption.policies) {
            followed << (config::follows(knobs, policy) ? QStringList{policy.label.c_str()} : QStringList());
        }
        QCOMPARE(followed, QStringList{"A group under its quota preempts one that is over"});
    }
};

QUOTALAB_SUITE(TablesTest)
#include "tables_test.moc"
