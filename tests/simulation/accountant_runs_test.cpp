#include "core/accountant/leveldb_store.h"
#include "core/model/continuation.h"
#include "core/simulation/simulate.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;

class AccountantRunsTest : public QObject {
    Q_OBJECT

    /// Two users who take four and six slots in the first cycle, and keep them.
    static Scenario steadyPool() {
        Scenario scenario{.config = {"PRIORITY_HALFLIFE = 60\n"}, .cycles = 4};
        scenario.machines = {{.name = "node", .count = 10}};
        scenario.jobs = {{.user = "ann", .count = 4, .runtimes = {9999}},
                         {.user = "bob", .count = 99, .runtimes = {9999}}};
        return scenario;
    }

private slots:
    void syncsAreCountedAlikeInMemoryAndOnDisk() {
        Scenario scenario = steadyPool();
        QCOMPARE(simulate(scenario).value.value().accountant.syncs, (Series{1, 1, 1, 1}));
        const std::int64_t usual =
            simulate(scenario, {.accountant = AccountantPlace::TemporaryFolder}).value->accountantSyncs;

        scenario.syncEveryRecord = true;
        const Result inMemory = simulate(scenario).value.value();
        QCOMPARE(inMemory.accountant.syncs, (Series{10 + 2, 2, 2, 2}));
        QCOMPARE(inMemory.accountantSyncs, 18);
        const Result onDisk = simulate(scenario, {.accountant = AccountantPlace::TemporaryFolder}).value.value();
        QVERIFY(onDisk.accountant == inMemory.accountant);
        QCOMPARE(onDisk.accountantSyncs, usual - 4 + 18);
    }

    void afterACrashUsageStandsAndMatchesAreRebuilt() {
        Scenario scenario = steadyPool();
        const Result calm = simulate(scenario).value.value();
        QCOMPARE(calm.accountant.matchRecordsWritten, (Series{10, 0, 0, 0}));

        scenario.negotiatorCrashes = {100};
        const Result crashed = simulate(scenario).value.value();
        QCOMPARE(crashed.accountant.matchRecordsLost, (Series{0, 0, 10, 0}));
        QCOMPARE(crashed.accountant.matchRecordsWritten, (Series{10, 0, 10, 0}));
        QVERIFY(crashed.submitters == calm.submitters);

        scenario.syncEveryRecord = true;
        QCOMPARE(simulate(scenario).value.value().accountant.matchRecordsWritten, (Series{10, 0, 0, 0}));
    }

    void aCrashForgetsWhoseTurnItIs() {
        Scenario scenario{
            .config = {"GROUP_NAMES = a, b\nGROUP_QUOTA_DYNAMIC_a = 0.6\nGROUP_QUOTA_DYNAMIC_b = 0.4\n"
                       "GROUP_ACCEPT_SURPLUS = true\nNEGOTIATOR_USE_SLOT_WEIGHTS = false\nCLAIM_WORKLIFE = 0\n"},
            .cycles = 4};
        scenario.machines = {{.name = "node", .count = 1}};
        scenario.jobs = {{.user = "ann", .group = "a", .count = 9, .runtimes = {30}},
                         {.user = "bob", .group = "b", .count = 9, .runtimes = {30}}};
        QCOMPARE(simulate(scenario).value.value().submitters[0].usage, (Series{1, 0, 1, 0}));
        scenario.negotiatorCrashes = {60};
        QCOMPARE(simulate(scenario).value.value().submitters[0].usage, (Series{1, 1, 0, 1}));
    }

    void aScenarioCanTakeOverAnAccountant() {
        Scenario scenario = steadyPool();
        scenario.submitters = {{.name = "bob", .priority = 40, .priorityFactor = 10, .ceiling = 5}};
        const QTemporaryDir folder;
        const RunOptions kept{.accountant = AccountantPlace::Folder, .accountantFolder = folder.path().toStdString()};
        const Result first = simulate(scenario, kept).value.value();

        Scenario takenOver = scenario;
        takenOver.submitters =
            submittersContinuing(scenario, readAccountant(kept.accountantFolder).value.value().accounts);
        QCOMPARE(takenOver.submitters.size(), 2U);
        const Result second = simulate(scenario, kept).value.value();
        QCOMPARE(second.submitters[1].priority.front(), first.submitters[1].priority.back());
        QVERIFY(simulate(takenOver).value.value().submitters == second.submitters);

        QVERIFY(resetAccountant(kept.accountantFolder).empty());
        QVERIFY(simulate(scenario, kept).value.value().submitters == first.submitters);
    }

    void aLongCycleCanBeStopped() {
        Scenario scenario = steadyPool();
        scenario.machines[0].count = scenario.jobs[1].count = 30'000;
        const Result result = simulate(scenario, {.progress = [](auto, auto) { return false; }}).value.value();
        QVERIFY(result.time.empty());
    }

    void aProfileCountsEvaluationsAndMatches() {
        QVERIFY(!simulate(steadyPool()).value.value().profile);
        const RunProfile byClass = simulate(steadyPool(), {.profile = true}).value.value().profile.value();
        const RunProfile byPair = simulate(steadyPool(), {.strategy = MatchStrategy::EveryPair, .profile = true})
                                      .value.value()
                                      .profile.value();
        QCOMPARE(byClass.matches, 10);
        QCOMPARE(byPair.matches, 10);
        QCOMPARE(byClass.evaluations, 2); // The two rank knobs are evaluated once each, and only sizes are required.
        QVERIFY(byPair.evaluations >= 20);
    }
};

QUOTALAB_SUITE(AccountantRunsTest)
#include "accountant_runs_test.moc"
