#include "core/accountant/commit.h"
#include "core/accountant/leveldb_store.h"
#include "core/simulation/checkpoints.h"
#include "core/simulation/cycle_trace.h"
#include "core/simulation/recorder.h"
#include "core/simulation/simulate.h"
#include "tests/accountant/memory_store.h"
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

    /// Calls `check` after every negotiation of the scenario.
    static void runWith(const Scenario& scenario, const std::function<void(const State&, const CycleOutcome&)>& check,
                        const StoredAccountant& stored = {}) {
        struct Checker final : Observer {
            std::function<void(const State&, const CycleOutcome&)> check;
            Problems afterNegotiating(const State& state, const CycleOutcome& outcome, Meter&) override {
                check(state, outcome);
                return {};
            }
        } checker;
        checker.check = check;
        const Model model = Model::compile(scenario).value.value();
        Runner runner(model, {});
        runner.continueAccounts(stored);
        QVERIFY(runner.run(scenario.cycles, {&checker}).empty());
        QCOMPARE(runner.state()->cyclesDone, scenario.cycles);
    }

private slots:
    void noSlotHasTwoClaims_data() { addSeeds(300); }
    void noSlotHasTwoClaims() {
        runWith(seededScenario(), [](const State& state, const CycleOutcome& outcome) {
            std::set<SlotId> matched;
            for (const Match& match : outcome.matches) {
                QVERIFY(match.isConsumed || matched.insert(match.slot).second);
            }
            const Startds& pool = state.pool.startds;
            for (const SlotId machine : pool.inPoolOrder()) {
                if (pool[machine].isDynamic()) {
                    continue;
                }
                const MachineTemplate& kind = state.policy->catalogue().machineOf(pool[machine]);
                Resources total = pool[machine].resources;
                QVERIFY(total.holds({.others = {0}}));
                QVERIFY(kind.kind == SlotKind::Static || !pool[machine].isClaimed());
                for (const SlotId dynamic : pool.dynamicSlotsOf(machine)) {
                    QVERIFY(pool[dynamic].isClaimed());
                    total += pool[dynamic].resources;
                }
                QVERIFY(total == kind.size);
            }
        });
    }

    void noJobIsLostOrDoubled_data() { addSeeds(300); }
    void noJobIsLostOrDoubled() {
        const Scenario scenario = seededScenario();
        runWith(scenario, [&](const State& state, const CycleOutcome&) {
            const Catalogue& catalogue = state.policy->catalogue();
            std::map<BatchId, std::int64_t> onSlots;
            for (const SlotId slot : state.pool.startds.inPoolOrder()) {
                if (const RequestId job = state.pool.startds.occupancy(slot).job; job.valid()) {
                    ++onSlots[catalogue.requests[job].batch];
                }
            }
            for (const BatchId id : catalogue.jobs.ids()) {
                const Batch& batch = scenario.jobs[id.index()];
                const BatchProgress& progress = state.pool.schedds.progress(id);
                const std::int64_t idle =
                    state.pool.schedds.queues().idleJobs(id) + progress.unmaterialized + progress.awaitingRetirement;
                const std::int64_t first = batch.submitAt <= state.now ? batch.count : 0;
                QVERIFY(idle >= 0);
                QVERIFY(batch.arrivals ? progress.submitted >= first : progress.submitted == first);
                if (batch.removeAt && *batch.removeAt <= state.now) {
                    QCOMPARE(idle + onSlots[id], 0);
                    QVERIFY(progress.ended <= progress.submitted);
                } else {
                    QCOMPARE(idle + onSlots[id] + progress.ended, progress.submitted);
                }
            }
        });
    }

    void aRunGoesOnTheSameFromACopyOfItsState_data() { addSeeds(200); }
    void aRunGoesOnTheSameFromACopyOfItsState() {
        const Scenario scenario = seededScenario();
        const Model model = Model::compile(scenario).value.value();
        Recorder recorder(model, scenario.cycles, 1, true);
        // Each cycle has a runner of its own, and the state that it was copied from is gone.
        auto runner = std::make_unique<Runner>(model, Progress());
        for (std::int64_t cycles = 1; cycles <= scenario.cycles; ++cycles) {
            QVERIFY(runner->run(cycles, {&recorder}).empty());
            auto next = std::make_unique<Runner>(model, Progress());
            next->resumeFrom(*runner->state());
            runner = std::move(next);
        }
        const Result inSteps = recorder.take(runner->state());
        const Result atOnce = simulate(scenario).value.value();
        QVERIFY(inSteps.groups == atOnce.groups && inSteps.submitters == atOnce.submitters);
        QVERIFY(inSteps.idle == atOnce.idle && inSteps.batches == atOnce.batches);
    }

    void aTraceFromCheckpointsIsOfTheRunsOwnCycle_data() { addSeeds(30); }
    void aTraceFromCheckpointsIsOfTheRunsOwnCycle() {
        Scenario scenario = seededScenario();
        scenario.cycles = 30;
        scenario.configChanges.clear();
        scenario.config.negotiators.clear();
        std::shared_ptr<const Checkpoints> checkpoints;
        const Result result = simulate(scenario, {.checkpoints = &checkpoints}).value.value();
        QCOMPARE(checkpoints->before(17)->state.cyclesDone, 16);
        for (const std::size_t cycle : {0, 7, 8, 17, 29}) {
            const CycleTrace trace = traceCycle(*checkpoints, cycle).value.value();
            for (const GroupId group : trace.tree.ids()) {
                QCOMPARE(trace.groups[group].usage, result.groups[group.index()].usage[cycle]);
            }
        }
    }

    void jobsWithTheirOwnDisksRunAsBatchesOfOneJob_data() { addSeeds(200); }
    void jobsWithTheirOwnDisksRunAsBatchesOfOneJob() {
        Scenario listed = seededScenario();
        listed.claims.clear();
        Scenario split = listed;
        split.jobs.clear();
        for (Batch& batch : listed.jobs) {
            batch.arrivals.reset();
            batch.maxIdle.reset();
            batch.runtimes.resize(1);
            batch.runtimeDistribution = RuntimeDistribution::Fixed;
            batch.count = batch.disks.empty() ? batch.count : std::ssize(batch.disks);
            for (std::size_t job = 0; job < std::max<std::size_t>(1, batch.disks.size()); ++job) {
                Batch& one = split.jobs.emplace_back(batch);
                if (!batch.disks.empty()) {
                    one.count = 1;
                    one.disks.clear();
                    one.attributes["RequestDisk"] = std::to_string(batch.disks[job]);
                }
            }
        }
        QVERIFY(simulate(listed).value.value().submitters == simulate(split).value.value().submitters);
    }

    void anEntryOfMeansIsTheMeanOfItsCycles_data() { addSeeds(30); }
    void anEntryOfMeansIsTheMeanOfItsCycles() {
        const Scenario scenario = seededScenario();
        const Result each = simulate(scenario).value.value();
        const Result means = simulate(scenario, {.cyclesPerEntry = 5}).value.value();
        QCOMPARE(means.time, (Series{each.time[0], each.time[5], each.time[10]}));
        QCOMPARE(means.groups.size(), each.groups.size());
        for (std::size_t group = 0; group < each.groups.size(); ++group) {
            const Series& usage = each.groups[group].usage;
            QCOMPARE(means.groups[group].usage[1], std::accumulate(&usage[5], &usage[10], 0.0) / 5);
            QCOMPARE(means.groups[group].usage[2], (usage[10] + usage[11]) / 2);
        }
    }

    void bothStoresHoldTheSame_data() { addSeeds(25); }
    void bothStoresHoldTheSame() {
        const Scenario scenario = seededScenario();
        const QTemporaryDir folder;
        const auto onDisk = openLevelDbStore(folder.path().toStdString());
        QVERIFY(onDisk.value);
        MemoryStore inMemory;
        for (AccountantStore* store : std::initializer_list<AccountantStore*>{onDisk.value->get(), &inMemory}) {
            const auto commitCycle = [store](const State& state, const CycleOutcome& outcome) {
                QVERIFY(outcome.negotiator != 0 ||
                        commit(*store, state.negotiator().accountant(), outcome.matchRecords).value);
            };
            // The second run continues from the first.
            runWith(scenario, commitCycle, *store->load().value);
            runWith(scenario, commitCycle, *store->load().value);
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
        QVERIFY(inMemory.accountantSyncs == scenario.cycles || scenario.timing);
        onDisk->accountantSyncs = inMemory.accountantSyncs;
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

    void matchClassesAgreeWithEveryPair_data() { addSeeds(3000); }
    void matchClassesAgreeWithEveryPair() {
        const Scenario scenario = seededScenario();
        const std::optional<Result> plain = simulate(scenario, {.strategy = MatchStrategy::EveryPair}).value;
        QVERIFY(plain);
        QVERIFY(plain == simulate(scenario).value);
    }
};

QUOTALAB_SUITE(PropertiesTest)
#include "properties_test.moc"
