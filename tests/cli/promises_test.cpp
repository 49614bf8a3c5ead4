#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace quotalab;

/// The commands of a site's CI.
class PromiseCommandsTest : public QObject {
    Q_OBJECT

    static QByteArray promises(const QByteArray& list) {
        return R"({"format": "quotalab-promises", "version": 1, "promises": [)" + list + "]}";
    }

    test::Program m_program;

private slots:
    void initTestCase() {
        m_program.write("pool.json", R"({"format": "quotalab-scenario", "version": 1, "cycles": 30,
            "config": ["NEGOTIATOR_INTERVAL = 600", "GROUP_NAMES = a, b", "GROUP_QUOTA_a = 100", "GROUP_QUOTA_DYNAMIC_b = 1"],
            "machines": [{"name": "n", "count": 100}],
            "jobs": [{"user": "u", "group": "a", "count": 9999, "runtime": 3600}, {"user": "u", "group": "b", "count": 9999, "runtime": 3600}]})");
        m_program.write("promises.json", promises(R"({"group": "b", "share": 0.4})"));
        QVERIFY(QDir().mkpath(m_program.path("config.d")));
        m_program.write("config.d/10-names.conf", "NEGOTIATOR_INTERVAL = 600\r\nGROUP_NAMES = a, b\r\n");
        m_program.write("config.d/20-quotas.conf", "GROUP_QUOTA_DYNAMIC_a = 0.5\nGROUP_QUOTA_DYNAMIC_b = 0.5\n");
    }

    void verifyExitsWith3WhenAPromiseBreaks() {
        const test::Finished finished =
            m_program.run({"verify", "pool.json", "--promises", "promises.json", "--format", "json"});
        QCOMPARE(finished.status, 3);
        QCOMPARE(finished.json()["kept"], false);
        const QJsonArray cells = finished.json()["cells"].toArray();
        QCOMPARE(cells.size(), 6);
        QCOMPARE(cells[3]["situation"], "pool-up");
        QCOMPARE(cells[3]["promise"], 0);
        QCOMPARE(cells[3]["kept"], false);
        QCOMPARE(cells[3]["value"].toDouble(), 30.0 / 130);
        QCOMPARE(cells[3]["needed"], 0.4);
        QVERIFY(!cells[3]["cause"].toString().isEmpty());
        QVERIFY(cells[4]["kept"].isNull());
    }

    void verifyTakesTheConfigFromFilesOrAFolder() {
        for (const QStringList& words : std::vector<QStringList>{
                 {"pool.json", "--config", "config.d"},
                 {"--config", "config.d/10-names.conf", "config.d/20-quotas.conf", "pool.json"},
                 {"pool.json", "--config=config.d/10-names.conf", "--config", "config.d/20-quotas.conf"}}) {
            const test::Finished finished = m_program.run(QStringList{"verify", "--promises", "promises.json"} + words);
            QVERIFY2(finished.status == 0, qPrintable(finished.err));
            QVERIFY(finished.out.startsWith("1 of 1 promise kept."));
        }
    }

    void writtenSituationsRun() {
        m_program.run({"verify", "pool.json", "--promises", "promises.json", "--write-situations", "out/all"});
        QCOMPARE(QDir(m_program.path("out/all")).entryList(QDir::Files).size(), 6);
        const QJsonDocument result =
            m_program.run({"simulate", "out/all/pool-down.scenario.json", "--format", "json", "--no-findings"}).json();
        QCOMPARE(result["pool_size"][0], 75);
    }

    void errorsNameTheirFileAndPlace() {
        m_program.write("typo.json", promises(R"({"lost_work": 0}, {"group": "c", "share": 0.4})"));
        test::Finished finished = m_program.run({"verify", "pool.json", "--promises", "typo.json"});
        QCOMPARE(finished.status, 1);
        QVERIFY2(finished.err.contains("typo.json") && finished.err.contains("promises[1].group"),
                 qPrintable(finished.err));
        m_program.write("bad.conf", "GROUP_NAMES = a, b\nGROUP_QUOTA_DYNAMIC_b = 40\n");
        finished = m_program.run(
            {"solve", "pool.json", "--promises", "promises.json", "--config", "bad.conf", "-o", "none.json"});
        QCOMPARE(finished.status, 1);
        QVERIFY2(finished.err.contains("bad.conf:2"), qPrintable(finished.err));
        QVERIFY(m_program.read("none.json").isEmpty());
        QCOMPARE(m_program.run({"verify", "pool.json"}).status, 1);
    }

    void solveWritesAScenarioThatVerifies() {
        const test::Finished finished = m_program.run(
            {"solve", "pool.json", "--promises", "promises.json", "-o", "solved.json", "--format", "json"});
        QCOMPARE(finished.status, 0);
        QCOMPARE(finished.json()["config"], QJsonArray{"GROUP_QUOTA_a = 45"});
        QCOMPARE(finished.json()["conflict"], QJsonArray());
        QCOMPARE(m_program.run({"verify", "solved.json"}).status, 0);
    }

    void solveWritesACompromiseAndExitsWith3() {
        m_program.write("greedy.json", promises(R"({"group": "a", "share": 0.7}, {"group": "b", "share": 0.6})"));
        const test::Finished finished =
            m_program.run({"solve", "pool.json", "--promises", "greedy.json", "-o", "best.json", "--format", "json"});
        QCOMPARE(finished.status, 3);
        QCOMPARE(finished.json()["conflict"], (QJsonArray{0, 1}));
        QVERIFY(finished.json()["nearest"][0]["share"].toDouble() > 0.45);
        QCOMPARE(m_program.run({"verify", "best.json"}).status, 3);
    }

    void wrongCallsAreRefused() {
        QCOMPARE(m_program.run({"solve", "pool.json", "--promises", "promises.json"}).status, 2);
        QCOMPARE(m_program.run({"solve", "pool.json", "--promises", "promises.json", "-o", "promises.json"}).status, 2);
        QCOMPARE(
            m_program.run({"solve", "pool.json", "-o", "x.json", "--keep", "CLAIM_WORKLIFE", "CLAIM_WORKLIF"}).status,
            2);
        QCOMPARE(m_program.run({"simulate", "pool.json", "--fail-on", "static-quota-starvaton"}).status, 2);
        QCOMPARE(m_program.run({"simulate", "pool.json", "--fail-on", "any", "--no-findings"}).status, 2);
    }

    void proposedPromisesCanBeVerified() {
        QCOMPARE(m_program.run({"promises", "pool.json", "--config", "config.d", "-o", "meant.json"}).status, 0);
        const test::Finished finished =
            m_program.run({"verify", "pool.json", "--config", "config.d", "--promises", "meant.json"});
        QVERIFY2(finished.out.startsWith("2 of 2 promises kept."), qPrintable(finished.out));
    }

    void simulateFailsOnAFinding() {
        const auto statusWith = [&](const QStringList& words) {
            return m_program.run(QStringList{"simulate", "pool.json", "--accountant", "memory"} + words).status;
        };
        QCOMPARE(statusWith({}), 0);
        QCOMPARE(statusWith({"--fail-on", "any", "--format", "csv"}), 3);
        QCOMPARE(statusWith({"--fail-on", "stale-ads", "--fail-on", "static-quota-starvation"}), 3);
        QCOMPARE(statusWith({"--fail-on", "stale-ads,lost-work"}), 0);
        QCOMPARE(statusWith({"--fail-on", "any", "--config", "config.d"}), 0);
    }

    void compareAndReportSetTheConfigAgainstTheScenariosOwn() {
        const QJsonDocument json =
            m_program.run({"compare", "pool.json", "--config", "config.d", "--format", "json"}).json();
        QCOMPARE(json["groups"][0]["group"], "b");
        QCOMPARE(json["groups"][0]["usage"]["change"], 50);
        const QString page =
            m_program.run({"report", "pool.json", "--config", "config.d", "--promises", "promises.json"}).out;
        QVERIFY(page.contains("</h1><h2>1 of 1 promise kept</h2>") && page.contains("Who gains and who pays"));
    }

    void strictPassesASiteThatDrainsAndHasTwoNegotiators() {
        m_program.write("site.conf",
                        "GROUP_NAMES = a\nGROUP_QUOTA_DYNAMIC_a = 0.6\ngpu.GROUP_QUOTA_DYNAMIC_a = 0.2\n"
                        "gpu.NEGOTIATOR_SLOT_CONSTRAINT = TotalGPUs > 0\nDEFRAG_DRAINING_MACHINES_PER_HOUR = 10\n"
                        "DEFRAG_WHOLE_MACHINE_EXPR = Cpus >= 8\nMAXJOBRETIREMENTTIME = 3 * 24 * 3600\n");
        QCOMPARE(m_program.run({"check", "--strict", "site.conf", "--negotiators", "main,gpu"}).status, 0);
        QCOMPARE(m_program.run({"check", "--strict", "site.conf"}).status, 1);
        QCOMPARE(m_program.run({"check", "--strict", "--ignore", "unread-prefix", "site.conf"}).status, 0);
        // What stops the negotiator cannot be ignored.
        m_program.write("stops.conf", "GROUP_NAMES = a\nGROUP_QUOTA_DYNAMIC_a = 40\n");
        QCOMPARE(m_program.run({"check", "--ignore", "out-of-range", "stops.conf"}).status, 1);
    }
};

QUOTALAB_SUITE(PromiseCommandsTest)
#include "promises_test.moc"
