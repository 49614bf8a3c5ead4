#include "core/scenario/scenario_file.h"
#include "core/simulation/simulate.h"
#include "tests/support/suite.h"

#include <QTest>

#include <set>

using namespace quotalab;

/// Rules that no recording exercises, each with its numbers worked out.
class RulesTest : public QObject {
    Q_OBJECT

    static Outcome<Result> run(const QByteArray& keys, const RunOptions& options = {}) {
        const auto scenario =
            parseScenario(R"({"format": "quotalab-scenario", "version": 1, )" + keys.toStdString() + "}", "test");
        return scenario.value ? simulate(*scenario.value, options) : Outcome<Result>{{}, scenario.problems};
    }

private slots:
    void firstSubmittersUsage_data() {
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<Series>("usage");
        const auto row = [](const char* name, const char* keys, const Series& usage) {
            QTest::newRow(name) << QByteArray(keys) << usage;
        };

        row("slots that fail the slot constraint do not exist", R"("cycles": 1,
            "config": ["NEGOTIATOR_SLOT_CONSTRAINT = Cpus > 1"],
            "machines": [{"name": "small", "count": 5}, {"name": "big", "count": 2, "cpus": 2}],
            "jobs": [{"user": "ann", "count": 9, "runtime": 999}])",
            {4});
        row("a limit falls back to the default of its prefix", R"("cycles": 1,
            "config": ["CONCURRENCY_LIMIT_DEFAULT = 1", "CONCURRENCY_LIMIT_DEFAULT_sw = 6"],
            "machines": [{"name": "node", "count": 9}],
            "jobs": [{"user": "ann", "count": 9, "runtime": 999, "attributes": {"ConcurrencyLimits": "\"SW.cad:2\""}}])",
            {3});
        row("a remote submitter's factor, 3000 against 1000, leaves it a quarter", R"("cycles": 1,
            "config": ["ACCOUNTANT_LOCAL_DOMAIN = example.org", "REMOTE_PRIO_FACTOR = 3000"],
            "machines": [{"name": "node", "count": 8}],
            "jobs": [{"user": "far", "domain": "example.net", "count": 9, "runtime": 999}, {"user": "ann", "count": 9, "runtime": 999}])",
            {2});
        row("a nice user's factor, 7000 against 1000, leaves it an eighth", R"("cycles": 1,
            "config": ["NICE_USER_PRIO_FACTOR = 7000"],
            "machines": [{"name": "node", "count": 8}],
            "jobs": [{"user": "bob", "group": "nice-user", "count": 9, "runtime": 999}, {"user": "ann", "count": 9, "runtime": 999}])",
            {1});
        row("time() reads the simulated clock", R"("cycles": 4,
            "machines": [{"name": "node", "count": 1, "start": "time() - TARGET.QDate >= 120"}],
            "jobs": [{"user": "ann", "count": 1, "runtime": 999}])",
            {0, 0, 1, 1});
        row("ClockMin and ClockDay are local time", R"("cycles": 3, "start_time": "2026-01-10T23:58:00+02:00",
            "machines": [{"name": "node", "count": 1, "start": "ClockDay == 0 && ClockMin == 0"}],
            "jobs": [{"user": "ann", "count": 1, "runtime": 999}])",
            {0, 0, 1});
        row("GPUs are carved and returned like cores", R"("cycles": 3, "config": ["CLAIM_WORKLIFE = 0"],
            "machines": [{"name": "node", "count": 1, "cpus": 8, "memory": 32768, "slot": "partitionable", "resources": {"GPUs": 2}}],
            "jobs": [{"user": "ann", "count": 5, "runtime": 60, "attributes": {"RequestGPUs": "1"}}])",
            {2, 2, 1});
        row("a claim at the start runs out its time, and its slot returns to the parent", R"("cycles": 3,
            "config": ["CLAIM_WORKLIFE = 0"],
            "machines": [{"name": "node", "count": 1, "cpus": 4, "slot": "partitionable"}],
            "jobs": [{"user": "big", "count": 1, "cpus": 4, "runtime": 999}, {"user": "old", "count": 1, "runtime": 600}],
            "claims": [{"machines": "node", "batch": 1, "cpus": 1, "places": [[1, 500, 500]]}])",
            {0, 0, 4});
    }

    void firstSubmittersUsage() {
        QFETCH(const QByteArray, keys);
        QFETCH(const Series, usage);
        const Outcome<Result> result = run(keys);
        QVERIFY2(result.value, describe(result.problems.front()).c_str());
        QCOMPARE(result.value->submitters.front().usage, usage);
    }

    void theSeedDecidesRandom() {
        const auto usage = [](int seed) {
            return run(R"("cycles": 1, "seed": )" + QByteArray::number(seed) + R"(,
                "machines": [{"name": "node", "count": 1000, "start": "random() < 0.001"}],
                "jobs": [{"user": "ann", "count": 1000, "runtime": 999}])")
                .value.value()
                .submitters.front()
                .usage.front();
        };
        std::set<double> seen;
        for (int seed = 1; seed <= 12; ++seed) {
            QCOMPARE(usage(seed), usage(seed));
            seen.insert(usage(seed));
        }
        QVERIFY(seen.size() > 1);
        QVERIFY(*seen.rbegin() < 100); // drawn slot by slot, not once for all of them
    }

    void aCancelledRunKeepsItsFinishedCycles() {
        const auto result =
            run(R"("cycles": 50, "machines": [], "jobs": [])", {.progress = [](auto done, auto) { return done < 3; }});
        QCOMPARE(result.value.value().time, (Series{0, 60, 120}));
    }

    void aConfigErrorGivesNoResult() {
        const auto result = run(
            R"("cycles": 1, "config": ["", "GROUP_NAMES = a", "GROUP_ACCEPT_SURPLUS = yes"], "machines": [], "jobs": [])");
        QVERIFY(!result.value);
        QCOMPARE(result.problems.front().where.line, 3);
    }
};

QUOTALAB_SUITE(RulesTest)
#include "rules_test.moc"
