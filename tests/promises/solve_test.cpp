#include "core/base/random.h"
#include "core/quota/quotas.h"
#include "core/solver/quota_plan.h"
#include "core/solver/solve.h"
#include "tests/promises/problems.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTest>

using namespace quotalab;

class SolveTest : public QObject {
    Q_OBJECT

    /// An owner of 40 of 100 slots, and a group that has the rest. Nothing in it is left to chance.
    static Scenario lending(const std::string& promises) {
        return test::scenarioOf(R"("config": ["# Ours.", "NEGOTIATOR_INTERVAL = 600", "GROUP_NAMES = owner, rest",
                "GROUP_QUOTA_owner = 40", "GROUP_QUOTA_DYNAMIC_rest = 1", "GROUP_ACCEPT_SURPLUS = true"],
            "machines": [{"name": "n", "count": 100}], "cycles": 6,
            "jobs": [{"user": "u", "group": "owner", "count": 10, "runtime": 7200},
                     {"user": "u", "group": "rest", "count": 10, "runtime": 18000}], "promises": [)" +
                                promises + "]");
    }
    static QStringList linesOf(const Solution& solution) {
        QStringList lines;
        for (const ChangedKnob& change : solution.changes) {
            lines << change.line().c_str();
        }
        return lines;
    }

    const std::string m_hurry = R"({"group": "owner", "cores": 40, "within": 1800})";

private slots:
    void aSoundConfigStaysAsItIs() {
        const Scenario scenario = lending(R"({"group": "rest", "share": 0.4})");
        const Answer answer = solve(scenario).value.value();
        QVERIFY(answer.isKept());
        QCOMPARE(answer.solutions.front().config, scenario.config);
    }

    void offersIdleCoresAndPreemptionWithTheirCosts() {
        const Answer answer = solve(lending(m_hurry)).value.value();
        QCOMPARE(answer.solutions.size(), 2U);
        const Solution& idling = answer.solutions.front();
        const Solution& preempting = answer.solutions.back();
        QCOMPARE(linesOf(idling), QStringList{"GROUP_ACCEPT_SURPLUS = false"});
        QVERIFY(idling.config.text.starts_with("# Ours.\n"));
        QCOMPARE(idling.changes.front().neededBy, std::vector<std::size_t>{0});
        QCOMPARE(preempting.changes.front().knob.name, "PREEMPTION_REQUIREMENTS");
        QVERIFY(idling.waste.idle > 0.05 && idling.waste.lostWork == 0);
        QVERIFY(preempting.waste.idle < 0.01 && preempting.waste.lostWork > 0 && preempting.matrix.isKept());
    }

    void namesAConflictThatArithmeticCannotSee() {
        const Scenario scenario =
            lending(R"({"group": "rest", "cores": 10}, )" + m_hurry + R"(, {"lost_work": 0.5}, {"utilization": 0.95})");
        QVERIFY(solve(scenario).value->isKept());
        const Answer answer = solve(scenario, {.mayPreempt = false}).value.value();
        QVERIFY(!answer.isKept() && !answer.conflict.isProven);
        QCOMPARE(answer.conflict.promises, (std::vector<std::size_t>{1, 3}));
        QVERIFY(!linesOf(answer.solutions.front()).join("").contains("PREEMPTION"));
    }

    void aPromiseThatNoMachineCanKeepConflictsByItself() {
        Scenario scenario = lending(R"({"group": "rest", "share": 0.2}, {"group": "owner", "cores": 10})");
        scenario.jobs.front().memory = 1'000'000;
        const Answer answer = solve(scenario).value.value();
        QCOMPARE(answer.conflict.promises, std::vector<std::size_t>{1});
        QVERIFY(!answer.nearest[1]);
        QCOMPARE(test::cellOf(answer.solutions.front().matrix, 1, "all-busy").causeCode, "unmatchable");
    }

    void aFloorAboveACapIsProvenToConflict() {
        const Answer answer = solve(lending(R"({"group": "rest", "share": 0.1}, {"group": "owner", "share": 0.4},
                                               {"group": "owner", "at_most_cores": 45})"))
                                  .value.value();
        QCOMPARE(answer.conflict.promises, (std::vector<std::size_t>{1, 2}));
        QCOMPARE(answer.conflict.reason, "In the situation pool-up, 52 cores are promised to groups that may hold 45.");
    }

    void aCapHoldsAgainstManyUsers() {
        Scenario scenario = lending(R"({"group": "owner", "at_most_cores": 40})");
        scenario.config.text += "GROUP_ACCEPT_SURPLUS_owner = false\n";
        scenario.cycles = 72;
        scenario.jobs.clear();
        for (int user = 0; user < 30; ++user) {
            scenario.jobs.push_back({.user = "u" + std::to_string(user),
                                     .group = "owner",
                                     .count = 999,
                                     .runtimes = {1800.0 + 130 * user}});
        }
        const PromiseCell cell = test::cellOf(verify(scenario).value.value(), 0, "as-is");
        QVERIFY2(cell.cause.starts_with("Each user's first match"), cell.cause.c_str());
        QVERIFY(solve(scenario).value->isKept());
    }

    void keptKnobsStay() {
        const Scenario scenario = lending(R"({"group": "rest", "share": 0.6})");
        QCOMPARE(linesOf(solve(scenario).value->solutions.front()).filter("QUOTA"),
                 QStringList{"GROUP_QUOTA_owner = 30"});
        const Answer answer = solve(scenario, {.keep = {"group_quota_*"}}).value.value();
        QVERIFY(linesOf(answer.solutions.front()).filter(QRegularExpression("^GROUP_QUOTA")).isEmpty());
    }

    void stoppingKeepsTheBestSoFar() {
        bool hasLines = false;
        const SolveOptions options{.progress = [&](std::int64_t, std::int64_t) { return !hasLines; },
                                   .afterStep = [&](const SolveStatus& status) { hasLines = !status.lines.empty(); }};
        const Answer answer = solve(lending(R"({"group": "rest", "share": 0.6})"), options).value.value();
        QVERIFY(answer.wasStopped && answer.isKept());
        QVERIFY(!answer.solutions.front().changes.empty());
    }

    void wideJobsGetTheirShareOfABusyPool() {
        Scenario scenario = test::problemNamed("multicore");
        scenario.config.text += "NEGOTIATOR_INTERVAL = 240\n";
        scenario.cycles = 1;
        scenario.machines.front().count = 10;
        scenario.situations.seeds = 1;
        scenario.promises = {{PromiseKind::Share, "wide", 0.55}, {.kind = PromiseKind::Utilization, .amount = 0.75}};
        const Answer answer = solve(scenario, {.mayPreempt = false}).value.value();
        QVERIFY(answer.isKept());
        QCOMPARE(answer.solutions.front().title, "With draining");
        QCOMPARE(answer.solutions.front().waste.lostWork, 0.0);
    }

    void dividesGpus() {
        Scenario scenario = test::scenarioOf(R"("config": ["NEGOTIATOR_INTERVAL = 600", "GROUP_NAMES = a, b",
                "GROUP_QUOTA_DYNAMIC_a = 0.5", "GROUP_QUOTA_DYNAMIC_b = 0.5", "GROUP_ACCEPT_SURPLUS = true"],
            "machines": [{"name": "gpu", "count": 20, "cpus": 32, "memory": 99999, "slot": "partitionable", "resources": {"GPUs": 4}}],
            "jobs": [{"user": "u", "group": "a", "count": 999, "runtime": 3000, "cpus": 4, "attributes": {"RequestGPUs": 1}},
                     {"user": "u", "group": "b", "count": 999, "runtime": 3000, "attributes": {"RequestGPUs": 1}}],
            "promises": [{"group": "a", "share": 0.6, "resource": "GPUs"}, {"group": "b", "share": 0.25, "resource": "GPUs"}])");
        QVERIFY(!verify(scenario).value->isKept());
        scenario.config = solve(scenario).value->solutions.front().config;
        QVERIFY(verify(scenario).value->isKept());
    }

    void plannedQuotasCoverEveryFloorThatFits_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 300; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void plannedQuotasCoverEveryFloorThatFits() {
        QFETCH(const int, seed);
        Random random(static_cast<std::uint64_t>(seed));
        std::vector<GroupSettings> groups;
        std::vector<Promise> promises;
        for (const char* name : {"a", "a.x", "a.y", "b", "c", "c.x", "c.x.i", "d"}) {
            const bool isStatic = random.below(3) == 0;
            groups.push_back({name, isStatic ? QuotaKind::Static : QuotaKind::Dynamic,
                              std::round(random.fraction() * 100) * (isStatic ? 6 : 0.01)});
            if (random.below(2) == 0) {
                const bool isShare = random.below(2) == 0;
                // Even all eight together fit the smallest pool.
                promises.push_back({isShare ? PromiseKind::Share : PromiseKind::Cores, name,
                                    std::ceil(random.fraction() * 11) * (isShare ? 0.01 : 7)});
            }
        }
        const std::vector<PoolStage> stages{{"", {{"", 1000}}}, {"", {{"", 750}}}, {"", {{"", 1300}}}};
        for (const QuotaSetting& quota :
             planQuotas({GroupTree(groups), stages, 1, promises, [](GroupId) { return false; }})) {
            *std::ranges::find(groups, quota.group, &GroupSettings::name) = {quota.group, quota.kind, quota.quota};
        }
        const GroupTree tree(groups);
        for (const PoolStage& stage : stages) {
            const auto quotas = assignQuotas(tree, stage.totalOf(""), false);
            for (const Promise& promise : promises) {
                const double pool = stage.totalOf("");
                QVERIFY2(quotas[tree.at(promise.group)].subtree >=
                             levelOf(promise, pool).value() - finestFraction * pool,
                         promise.group.c_str());
            }
        }
    }
};

QUOTALAB_SUITE(SolveTest)
#include "solve_test.moc"
