#include "core/import/import.h"
#include "core/scenario/plain.h"
#include "core/scenario/pool_edits.h"
#include "core/scenario/scenario_check.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class PoolEditsTest : public QObject {
    Q_OBJECT

    Scenario m_scenario;

    std::size_t claimedSlots() const {
        std::size_t count = 0;
        for (const Claims& claims : m_scenario.claims) {
            count += claims.places.size();
        }
        return count;
    }

private slots:
    void init() {
        m_scenario =
            importFiles({test::dataPath("pool/status.long"), test::dataPath("pool/q.long")}).value.value().scenario;
        m_scenario.events = {{600, m_scenario.machines[0].name, 2}};
    }

    void cleanup() { QVERIFY(checkScenario(m_scenario).empty()); }

    void onlyMachinesThatAreLeftGoOnDraining() {
        m_scenario.machines[0].draining = {1, 2, 4};
        MachineClass fewer = m_scenario.machines[0];
        fewer.count = 2;
        setMachineClass(m_scenario, 0, fewer);
        QCOMPARE(m_scenario.machines[0].draining, (std::vector<std::int64_t>{1, 2}));
        scalePool(m_scenario, 0.5);
        QCOMPARE(m_scenario.machines[0].draining, std::vector<std::int64_t>{1});
        addMachineClass(m_scenario, m_scenario.machines[0]);
        QVERIFY(m_scenario.machines.back().draining.empty());
    }

    void presetsAreAsLargeAsTheySay() {
        m_scenario = blankScenario();
        QList<std::int64_t> cores;
        for (const PoolPreset& preset : poolPresets()) {
            replacePool(m_scenario, preset.machines);
            QVERIFY(checkScenario(m_scenario).empty());
            cores << coresOf(m_scenario);
            QCOMPARE(m_scenario.jobs.at(0).count, cores.back());
        }
        QCOMPARE(cores, (QList<std::int64_t>{10, 500, 2048, 10'000, 50'000}));
    }

    void scalingDownFreesTheJobsOfLostMachines() {
        scalePool(m_scenario, 0.5);
        QCOMPARE(coresOf(m_scenario), 16);
        QCOMPARE(claimedSlots(), 6U);
        QCOMPARE(machineCountAt(m_scenario, m_scenario.machines[0], 600), 1);
    }

    void scalesManySmallClassesAsOne() {
        replacePool(m_scenario, {});
        for (int added = 0; added < 10; ++added) {
            addMachineClass(m_scenario, {.name = "node", .count = 1});
        }
        scalePool(m_scenario, 0.3);
        QCOMPARE(coresOf(m_scenario), 3);
    }

    void aSmallerLoadGivesUpClaims() {
        scaleLoad(m_scenario, 0.5);
        QCOMPARE(m_scenario.jobs[0].count, 10);
        QCOMPARE(claimedSlots(), 16U);
    }

    void claimsFollowANameButNotASmallerMachine() {
        MachineClass machines = m_scenario.machines[0];
        machines.name = "renamed";
        setMachineClass(m_scenario, 0, machines);
        QCOMPARE(claimedSlots(), 22U);
        QCOMPARE(m_scenario.events.at(0).machines, "renamed");
        machines.cpus = 2;
        setMachineClass(m_scenario, 0, machines);
        QCOMPARE(claimedSlots(), 0U);
    }

    void runningJobsKeepTheirDisks() {
        using Disks = std::vector<std::int64_t>;
        m_scenario = {};
        m_scenario.machines = {{.name = "a", .count = 2}, {.name = "b", .count = 2}};
        m_scenario.jobs = {{.user = "ann", .count = 5, .runtimes = {60}, .disks = {1, 2, 3, 4, 5}}};
        m_scenario.claims = {{.machines = "a", .places = {{2}, {1}}}, {.machines = "b", .places = {{1}, {2}}}};
        scalePool(m_scenario, 0.5); // The first and the fourth job lose their machines.
        QCOMPARE(m_scenario.jobs[0].disks, (Disks{2, 3, 1, 4, 5}));
        setMachineClass(m_scenario, 0, {.name = "a", .count = 1, .slot = SlotKind::Partitionable});
        QCOMPARE(m_scenario.jobs[0].disks, (Disks{3, 2, 1, 4, 5}));
        scaleLoad(m_scenario, 0.2);
        QCOMPARE(std::tuple(claimedSlots(), m_scenario.jobs[0].disks.front()), std::tuple(1U, 3));
    }

    void claimsGoWithTheirBatch() {
        removeBatch(m_scenario, 0);
        QCOMPARE(claimedSlots(), 6U);
    }

    void eventsGoWithTheirClass() {
        removeMachineClass(m_scenario, 0);
        QVERIFY(m_scenario.events.empty());
    }
};

QUOTALAB_SUITE(PoolEditsTest)
#include "pool_edits_test.moc"
