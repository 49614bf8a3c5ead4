#include "core/accountant/leveldb_store.h"
#include "core/accountant/memory_store.h"
#include "core/simulation/simulate.h"
#include "core/simulation/simulation.h"
#include "tests/simulation/random_scenario.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

#include <set>

using namespace quotalab;

class PropertiesTest : public QObject {
    Q_OBJECT

    static void addSeeds(int count) {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= count; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    static Scenario seededScenario() {
        QFETCH(const int, seed);
        return test::randomScenario(static_cast<std::uint64_t>(seed));
    }

private slots:
    void noSlotHasTwoClaims_data() { addSeeds(300); }
    void noSlotHasTwoClaims() {
        const Scenario scenario = seededScenario();
        const Settings settings = readSettings(scenario.config).settings;
        Simulation simulation(scenario, settings);
        const Market& market = simulation.market();
        for (int cycle = 0; cycle < scenario.cycles; ++cycle) {
            std::set<SlotId> matched;
            for (const Match& match : simulation.step().matches) {
                QVERIFY(match.consumed || matched.insert(match.slot).second);
            }
            for (const MachineClassId machineClass : market.catalogue.machines.ids()) {
                const MachineTemplate& kind = market.catalogue.machines[machineClass];
                for (const SlotId machine : market.slotTable.machinesOf(machineClass)) {
                    Resources total = market.slotTable[machine].resources;
                    QVERIFY(total.holds({.others = {0}}));
                    QVERIFY(kind.kind == SlotKind::Static || !market.slotTable[machine].claim);
                    for (const SlotId dynamic : market.slotTable.dynamicSlotsOf(machine)) {
                        QVERIFY(market.slotTable[dynamic].claim);
                        total += market.slotTable[dynamic].resources;
                    }
                    QVERIFY(total == kind.size);
                }
            }
        }
    }

    void noJobIsLostOrDoubled_data() { addSeeds(300); }
    void noJobIsLostOrDoubled() {
        const Scenario scenario = seededScenario();
        const Settings settings = readSettings(scenario.config).settings;
        Simulation simulation(scenario, settings);
        const Market& market = simulation.market();
        for (int cycle = 0; cycle < scenario.cycles; ++cycle) {
            simulation.step();
            std::map<BatchId, std::int64_t> onSlots;
            market.slotTable.forEachInPoolOrder(
                [&](SlotId slot) { ++onSlots[simulation.pool().execution().jobOn(slot)]; });
            for (const BatchId id : market.catalogue.jobs.ids()) {
                const Batch& batch = scenario.jobs[id.index()];
                const std::int64_t idle = market.queues.idleJobs(id);
                const std::int64_t ended = simulation.pool().execution().endedJobs(id);
                const std::int64_t submitted = simulation.pool().submittedJobs(id);
                const std::int64_t first = batch.submitAt <= market.moment.now() ? batch.count : 0;
                QVERIFY(idle >= 0);
                QVERIFY(batch.arrivals ? submitted >= first : submitted == first);
                if (batch.removeAt && *batch.removeAt <= market.moment.now()) {
                    QCOMPARE(idle + onSlots[id], 0);
                    QVERIFY(ended <= submitted);
                } else {
                    QCOMPARE(idle + onSlots[id] + ended, submitted);
                }
            }
        }
    }

    void bothStoresHoldTheSame_data() { addSeeds(25); }
    void bothStoresHoldTheSame() {
        const Scenario scenario = seededScenario();
        const Settings settings = readSettings(scenario.config).settings;
        const QTemporaryDir folder;
        const auto onDisk = openLevelDbStore(folder.path().toStdString());
        QVERIFY(onDisk.value);
        MemoryStore inMemory;
        for (AccountantStore* store : std::initializer_list<AccountantStore*>{onDisk.value->get(), &inMemory}) {
            // The second run continues from the first.
            for (int run = 0; run < 2; ++run) {
                Simulation simulation(scenario, settings, *store->load().value);
                for (int cycle = 0; cycle < scenario.cycles; ++cycle) {
                    simulation.step();
                    QVERIFY(simulation.market().accountant.commit(*store).value);
                }
            }
        }
        QVERIFY(!inMemory.load().value->accounts.empty());
        QVERIFY((*onDisk.value)->load().value == inMemory.load().value);
    }

    void bothStoresGiveTheSameResult_data() { addSeeds(25); }
    void bothStoresGiveTheSameResult() {
        const Scenario scenario = seededScenario();
        std::optional<Result> onDisk = simulate(scenario, {.accountant = AccountantPlace::TemporaryFolder}).value;
        QVERIFY(onDisk);
        QVERIFY(onDisk->accountantSyncs >= scenario.cycles);
        const Result inMemory = simulate(scenario).value.value();
        QCOMPARE(inMemory.accountantSyncs, scenario.cycles);
        onDisk->accountantSyncs = scenario.cycles;
        QVERIFY(onDisk == inMemory);
    }

    void aRunRepeatsExactly_data() { addSeeds(50); }
    void aRunRepeatsExactly() {
        Scenario scenario = seededScenario();
        scenario.config.text += "NEGOTIATOR_POST_JOB_RANK = random(100)\n";
        const std::optional<Result> first = simulate(scenario).value;
        QVERIFY(first);
        QVERIFY(first == simulate(scenario).value);
    }

    void matchClassesAgreeWithEveryPair_data() { addSeeds(1000); }
    void matchClassesAgreeWithEveryPair() {
        const Scenario scenario = seededScenario();
        const std::optional<Result> plain = simulate(scenario, {.strategy = MatchStrategy::EveryPair}).value;
        QVERIFY(plain);
        QVERIFY(plain == simulate(scenario).value);
    }
};

QUOTALAB_SUITE(PropertiesTest)
#include "properties_test.moc"
