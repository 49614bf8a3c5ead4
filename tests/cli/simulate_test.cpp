#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTest>

using namespace quotalab;

class SimulateTest : public QObject {
    Q_OBJECT

    static QByteArray scenarioWith(const QByteArray& keys) {
        return R"({"format": "quotalab-scenario", "version": 1, "cycles": 2, )" + keys + "}";
    }

    const QByteArray m_busyPool =
        scenarioWith(R"("config": ["GROUP_NAMES = a", "GROUP_QUOTA_a = 4", "PRIORITY_HALFLIFE = 60"],
        "machines": [{"name": "node", "count": 10}], "jobs": [{"user": "ann", "group": "a", "count": 9, "runtime": 999}],
        "submitters": [{"name": "a.ann", "priority": 8}])");

private slots:
    void keepsMeansOverCyclesAndSaysSo() {
        const quotalab::test::Program program;
        program.write("late.json", R"({"format": "quotalab-scenario", "version": 1, "cycles": 5,
            "machines": [{"name": "node", "count": 4}],
            "jobs": [{"user": "ann", "count": 4, "runtime": 6000, "submit_at": 60}]})");
        const auto finished = program.run({"simulate", "late.json", "--mean-over", "4", "--format", "json"});
        QCOMPARE(finished.json()["cycles_per_entry"], 4);
        QCOMPARE(finished.json()["time"].toArray(), (QJsonArray{0, 240}));
        QCOMPARE(finished.json()["submitters"]["ann@example.org"]["usage"].toArray(), (QJsonArray{3, 4}));
        QVERIFY(finished.json()["findings"].isUndefined() && finished.err.contains("mean over 4 cycles"));
    }

    void printsATableOrCsv() {
        const test::Program program;
        program.write("pool.json", m_busyPool);
        const test::Finished table = program.run({"simulate", "pool.json"});
        QCOMPARE(table.status, 0);
        QVERIFY2(table.out.contains(QRegularExpression(R"(\na +4 +9 +4 +4 +4\n)")), qPrintable(table.out));
        QVERIFY(program.run({"simulate", "pool.json", "--format", "csv"}).out.contains("1,60,10,a,4,9,4,4"));
    }

    void anAccountantCarriesOverToTheNextRun() {
        const test::Program program;
        program.write("pool.json", m_busyPool);
        const QStringList simulate{"simulate", "pool.json", "--accountant", "books", "--format", "json"};
        const auto priorities = [&] {
            return program.run(simulate).json()["submitters"]["a.ann@example.org"]["priority"].toArray();
        };
        QCOMPARE(priorities(), (QJsonArray{8, 6})); // half way to a usage of 4
        QCOMPARE(priorities(), (QJsonArray{6, 5}));
        const QJsonObject expected{{"name", "a.ann@example.org"}, {"priority", 5}, {"priority_factor", 1000},
                                   {"effective_priority", 5000},  {"usage", 4},    {"accumulated_usage", 480}};
        QCOMPARE(program.run({"userprio", "books", "--format", "json"}).json().array(), QJsonArray{expected});
    }

    void badInputIsStatus1AndABadCallStatus2() {
        const test::Program program;
        program.write(
            "pool.json",
            scenarioWith(R"("config": ["GROUP_NAMES = a", "GROUP_QUOTA_a = 40%"], "machines": [], "jobs": [])"));
        const test::Finished broken = program.run({"simulate", "pool.json"});
        QCOMPARE(broken.status, 1);
        QVERIFY2(broken.err.contains("pool.json") && broken.err.contains("GROUP_QUOTA_a"), qPrintable(broken.err));
        QVERIFY(broken.out.isEmpty());
        QCOMPARE(program.run({"userprio", "absent"}).status, 1);
        QCOMPARE(program.run({"simulate", "pool.json", "--cycles", "many"}).status, 2);
    }

    void aCycleSyncsOnceHoweverManySubmitters() {
        if (QStandardPaths::findExecutable("strace").isEmpty()) {
            QSKIP("strace is not installed");
        }
        QByteArrayList jobs;
        for (int user = 0; user < 1000; ++user) {
            jobs += QString(R"({"count": 9, "runtime": 30, "user": "u%1"})").arg(user).toUtf8();
        }
        const test::Program program;
        program.write(
            "pool.json",
            scenarioWith(
                R"("config": ["CLAIM_WORKLIFE = 0"], "machines": [{"name": "node", "count": 1000}], "jobs": [)" +
                jobs.join(',') + "]"));
        const auto syncs = [&](const QString& cycles) {
            QProcess strace;
            strace.start("strace", {"-f", "-e", "trace=fsync,fdatasync", "-o", program.path("trace"), QUOTALAB_CLI,
                                    "simulate", program.path("pool.json"), "--cycles", cycles});
            strace.waitForFinished(-1);
            return program.read("trace").count("sync(");
        };
        const auto first = syncs("1");
        QVERIFY2(first >= 1 && first <= 12, qPrintable(QString::number(first)));
        QCOMPARE(syncs("8"), first + 7);
    }
};

QUOTALAB_SUITE(SimulateTest)
#include "simulate_test.moc"
