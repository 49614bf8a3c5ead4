#include "core/fixes/study.h"
#include "core/promises/implied.h"
#include "core/promises/promise_words.h"
#include "core/promises/watched_run.h"
#include "core/report/promise_section.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/situations.h"
#include "tests/promises/problems.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;
using test::cellOf;

class VerifyTest : public QObject {
    Q_OBJECT

    /// An owner of 40 of 100 slots, and a group that has the rest. Jobs take two hours, and cycles ten minutes.
    static Scenario ownerAndRest(const std::string& promises, const std::string& lines = "") {
        return test::scenarioOf(
            R"("config": ["NEGOTIATOR_INTERVAL = 600", "GROUP_NAMES = owner, rest", "GROUP_QUOTA_owner = 40",
                "GROUP_QUOTA_DYNAMIC_rest = 1")" +
            lines + R"(], "machines": [{"name": "n", "count": 100}], "cycles": 6,
            "jobs": [{"user": "u", "group": "owner", "count": 10, "runtime": 7200},
                     {"user": "u", "group": "rest", "count": 10, "runtime": 18000}], "promises": [)" +
            promises + "]");
    }
    static Matrix verified(const Scenario& scenario) { return verify(scenario).value.value(); }
    static Scenario situation(const Scenario& scenario, const std::string& name) {
        const std::vector<Situation> all = situationsOf(scenario);
        return scenarioIn(*std::ranges::find(all, name, &Situation::name), scenario,
                          readSettings(scenario.config).settings);
    }
    static Study studied(const Scenario& scenario) {
        return studyRun(scenario, simulate(scenario, {.withLedger = true}).value.value()).value();
    }

    const std::string m_surplus = R"(, "GROUP_ACCEPT_SURPLUS = true")";

private slots:
    void aStaticQuotaEatsAShareWhenThePoolShrinks() {
        const Scenario scenario = ownerAndRest(R"({"group": "rest", "share": 0.55})");
        const Matrix matrix = verified(scenario);
        QCOMPARE(matrix.seeds, 1U);
        QCOMPARE(cellOf(matrix, 0, "as-is").worst.status, PromiseStatus::NotTested);
        QCOMPARE(cellOf(matrix, 0, "all-busy").worst.value, 0.6);
        QCOMPARE(cellOf(matrix, 0, "pool-up").worst.value, 90.0 / 130);
        QCOMPARE(cellOf(matrix, 0, "idle:rest").worst.status, PromiseStatus::NotTested);
        const PromiseCell& down = cellOf(matrix, 0, "pool-down");
        QCOMPARE(down.worst.value, 35.0 / 75);
        QCOMPARE(down.causeCode, "quota-too-small");
        QVERIFY(!matrix.isKept());

        // It has (n - 40) / n of the pool, which is within the tolerance from 87 slots on.
        const std::vector<SizeRange> kept = poolSizesOf(scenario, matrix)->kept.front().value();
        QCOMPARE(kept.size(), 1U);
        QVERIFY(kept.front().least >= 87 && kept.front().least <= 90);
        QCOMPARE(kept.front().most, 200.0);
    }

    void aReturningOwnerWaitsForRunningJobs() {
        const Scenario scenario =
            ownerAndRest(R"({"group": "owner", "cores": 40, "within": 1800}, {"lost_work": 0.01})", m_surplus);
        const Matrix patient = verified(scenario);
        QCOMPARE(cellOf(patient, 0, "all-busy").worst.value, 40.0);
        QCOMPARE(cellOf(patient, 0, "return:owner").worst.value, 0.0);
        QCOMPARE(cellOf(patient, 0, "return:owner").causeCode, "running-jobs");
        QCOMPARE(patient.statusOf(1), PromiseStatus::Kept);

        Scenario preempting = scenario;
        preempting.config.text += "PREEMPTION_REQUIREMENTS = SubmitterGroupResourcesInUse < SubmitterGroupQuota\n";
        const Matrix rough = verified(preempting);
        QCOMPARE(cellOf(rough, 0, "return:owner").worst.value, 40.0);
        // Forty jobs lose half an hour each, of 100 slots for an hour and a half.
        QCOMPARE(cellOf(rough, 1, "return:owner").worst.value, 20.0 / 150);
        QCOMPARE(cellOf(rough, 1, "return:owner").causeCode, "priority-preemption");
    }

    void aCappedGroupsJobsDoNotCountAsWaitingForThePool() {
        const std::string promises = R"({"utilization": 0.9}, {"group": "rest", "share": 0.1})";
        const PromiseCell uncapped = cellOf(verified(ownerAndRest(promises)), 0, "idle:rest");
        QCOMPARE(uncapped.worst.value, 0.4);
        QCOMPARE(uncapped.causeCode, "no-surplus");
        const Matrix capped = verified(ownerAndRest(promises + R"(, {"group": "owner", "at_most_cores": 40})"));
        QCOMPARE(cellOf(capped, 0, "idle:rest").worst.status, PromiseStatus::NotTested);
    }

    void coresAreCountedWhateverTheNegotiatorCounts() {
        const Matrix matrix = verified(test::scenarioOf(R"("config": ["NEGOTIATOR_INTERVAL = 600", "GROUP_NAMES = a",
                "GROUP_QUOTA_a = 3", "NEGOTIATOR_USE_SLOT_WEIGHTS = false"],
            "machines": [{"name": "n", "count": 10, "cpus": 4}, {"name": "broken", "count": 10, "start": "false"}],
            "jobs": [{"user": "u", "group": "a", "count": 1, "runtime": 3600}],
            "promises": [{"group": "A", "share": 0.2}])"));
        QCOMPARE(cellOf(matrix, 0, "all-busy").worst.value, 12.0 / 50);
    }

    void aPromiseOfGpusCountsOnlyThoseAndTheJobsThatWantThem() {
        const Matrix matrix =
            verified(test::scenarioOf(R"("config": ["NEGOTIATOR_INTERVAL = 600", "GROUP_NAMES = ml, cpu",
                "GROUP_QUOTA_ml = 3", "GROUP_QUOTA_cpu = 4"],
            "machines": [{"name": "gpu", "count": 8, "resources": {"GPUs": 1}}],
            "jobs": [{"user": "u", "group": "ml", "count": 999, "runtime": 3600, "attributes": {"RequestGPUs": 1}},
                     {"user": "u", "group": "cpu", "count": 999, "runtime": 3600}],
            "promises": [{"group": "ml", "share": 0.5, "resource": "gpus"}, {"group": "cpu", "cores": 1, "resource": "GPUs"}])"));
        QCOMPARE(cellOf(matrix, 0, "as-is").worst.value, 3.0 / 8);
        QCOMPARE(cellOf(matrix, 1, "as-is").worst.status, PromiseStatus::NotTested);
        QVERIFY(cellOf(matrix, 1, "all-busy").worst.status != PromiseStatus::NotTested);
    }

    void aGroupThatMustStartSoonKeepsItsOwnLoad() {
        Scenario scenario =
            ownerAndRest(R"({"group": "owner", "start_within": 1800}, {"group": "rest", "share": 0.1})", m_surplus);
        scenario.jobs.front().submitAt = 3600;
        const Matrix matrix = verified(scenario);
        QCOMPARE(cellOf(matrix, 0, "as-is").worst.value, 0.0);
        // The others' five-hour jobs have filled the pool an hour before.
        QCOMPARE(cellOf(matrix, 0, "all-busy").worst.value, 4 * 3600.0);
    }

    void situationsAreOrdinaryScenarios() {
        Scenario scenario = ownerAndRest(R"({"group": "owner", "cores": 1})");
        scenario.jobs.back().removeAt = 100;
        scenario.claims = {{.machines = "n", .batch = 0, .places = {{1}}},
                           {.machines = "n", .batch = 1, .places = {{2}, {99}}}};
        scenario.warmUp = 600;
        scenario.situations = {.off = {"pool-up"}, .poolDown = 0.5, .own = {{"nobody", false, 2, {"rest"}}}};
        QStringList names;
        for (const Situation& each : situationsOf(scenario)) {
            names << each.name.c_str();
            QVERIFY(!hasErrors(checkScenario(situation(scenario, each.name))));
        }
        QCOMPARE(names.join(' '), "as-is all-busy pool-down idle:owner return:owner nobody");
        QCOMPARE(situation(scenario, "as-is").jobs, scenario.jobs);
        QCOMPARE(situation(scenario, "as-is").cycles, 72);
        QCOMPARE(situation(scenario, "all-busy").warmUp, 0.0);
        QVERIFY(!situation(scenario, "all-busy").jobs.back().removeAt);
        QCOMPARE(situation(scenario, "pool-down").machines.front().count, 50);
        QCOMPARE(situation(scenario, "idle:owner").claims.size(), 1U);
        QCOMPARE(situation(scenario, "return:owner").jobs.front().submitAt, 14400.0);
        QCOMPARE(situation(scenario, "nobody").jobs, std::vector{scenario.jobs.front()});
    }

    void aCellsScenarioRepeatsItsWorstSeed() {
        Scenario scenario = ownerAndRest(R"({"group": "owner", "cores": 40, "within": 3600})", m_surplus);
        scenario.jobs.back().runtimeDistribution = RuntimeDistribution::Exponential;
        const Matrix matrix = verified(scenario);
        QCOMPARE(matrix.seeds, 3U);
        const PromiseCell& cell = matrix.cells.front().back();
        QVERIFY(cell.least < cell.most);
        QCOMPARE(cell.worst.value, cell.least);
        const Scenario opened = scenarioOfCell(scenario, matrix, 0, matrix.situations.size() - 1);
        QCOMPARE(judge(opened.promises, watchRun(opened, opened.promises, {}).value.value()).front(), cell.worst);
    }

    void drainingIsAMatterOfChance() {
        const std::string promise = R"({"group": "owner", "cores": 40})";
        const std::string drains = "DEFRAG_DRAINING_MACHINES_PER_HOUR = 2";
        Scenario scenario = ownerAndRest(promise);
        QVERIFY(!hasChance(scenario));
        scenario.configChanges.push_back({.cycle = 3, .lines = {drains}});
        QVERIFY(hasChance(scenario));
        QCOMPARE(verified(ownerAndRest(promise, ", \"" + drains + "\"")).seeds, 3U);
    }

    void namesAQuotaThatWouldNotDoEitherBesideTheLargestCause() {
        const auto causeFor = [](const std::string& share) {
            const Matrix matrix = verified(test::scenarioOf(
                R"("config": ["GROUP_NAMES = heavy", "GROUP_QUOTA_DYNAMIC_heavy = 0.5"], "cycles": 6,
                   "machines": [{"name": "n", "count": 10, "cpus": 8, "memory": 8192, "slot": "partitionable"}],
                   "jobs": [{"user": "u", "group": "heavy", "count": 500, "memory": 4096, "runtime": 7200}],
                   "promises": [{"group": "heavy", "share": )" +
                share + "}]"));
            return QString::fromStdString(cellOf(matrix, 0, "as-is").cause);
        };
        QVERIFY(causeFor("0.45").contains("memory") && !causeFor("0.45").contains("Its quota"));
        QVERIFY(causeFor("0.55").contains("memory") && causeFor("0.55").contains("only 40 of the pool's 80"));
    }

    void aConditionIsTestedOnTheScenarioAsItIs() {
        const Matrix matrix =
            verified(ownerAndRest(R"({"holds": "usage.owner == 10"}, {"holds": "usage.nobody == 0"})"));
        QCOMPARE(cellOf(matrix, 0, "as-is").worst.status, PromiseStatus::Kept);
        QCOMPARE(cellOf(matrix, 0, "all-busy").worst.status, PromiseStatus::NotTested);
        QCOMPARE(matrix.statusOf(1), PromiseStatus::Broken);
    }

    void itCanBeCancelled() {
        const auto [matrix, problems] =
            verify(test::problemNamed("pledges"), [](std::int64_t, std::int64_t) { return false; });
        QVERIFY(!matrix && problems.empty());
    }

    void readsWhatAConfigSeemsToMean() {
        Scenario scenario = test::problemNamed("pledges");
        scenario.config.text += "GROUP_ACCEPT_SURPLUS = true\nGROUP_ACCEPT_SURPLUS_owner = false\n";
        QStringList sentences;
        for (const Promise& promise : impliedPromises(scenario)) {
            sentences << sentenceOf(promise).c_str();
        }
        // The fractions are of the 1,088 cores that the owner leaves of 1,280.
        QCOMPARE(sentences,
                 (QStringList{"big gets 32 % of the pool", "small gets 18 % of the pool", "owner gets 192 cores",
                              "owner holds at most 192 cores", "guest gets only leftover cores",
                              "90 % of the pool is in use while jobs wait"}));
    }

    void whatAPromiseMeansIsNoFinding() {
        Scenario scenario = ownerAndRest("");
        scenario.jobs = {{.user = "u", .group = "owner", .count = 1000, .runtimes = {7200}}};
        QCOMPARE(studied(scenario).findings.front().kind, FindingKind::UnusedCapacity);
        scenario.promises = {{PromiseKind::AtMostCores, "owner", 40}};
        QVERIFY(studied(scenario).findings.empty());
        // Its quota holds it far below this cap.
        scenario.promises.front().amount = 90;
        const Study study = studied(scenario);
        QCOMPARE(study.findings.front().kind, FindingKind::UnusedCapacity);
        // Surplus would give it all 100.
        QVERIFY(study.fixes.front().fixes.empty());
        scenario.promises.front().amount = 100;
        QVERIFY(!studied(scenario).fixes.front().fixes.empty());
    }

    void theReportsMatrixKeepsNamesAsText() {
        Scenario scenario = ownerAndRest(R"({"group": "rest", "share": 0.55})");
        scenario.situations.own = {{.name = "<b>\"late\""}};
        const QString markup = QString::fromStdString(html::promiseSection(scenario, {}).value());
        QVERIFY(markup.startsWith("<h2>0 of 1 promise kept</h2>"));
        QVERIFY(markup.contains("✗ -15 %") && markup.contains("✓ +9 %"));
        QVERIFY(markup.contains("&lt;b&gt;") && !markup.contains("<b>\"late"));
    }
};

QUOTALAB_SUITE(VerifyTest)
#include "verify_test.moc"
