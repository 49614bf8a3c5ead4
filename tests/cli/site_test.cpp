#include "core/config/settings.h"
#include "core/scenario/scenario_file.h"
#include "tests/cli/program.h"
#include "tests/support/stand_in_pool.h"
#include "tests/support/suite.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include <csignal>

using namespace quotalab;
using namespace quotalab::test;

class SiteTest : public QObject {
    Q_OBJECT

    static bool leavesNothing(const Program& program) { return QDir(program.temporaryFolder()).isEmpty(); }

private slots:
    void aSnapshotIsBacktestedAndQuoted() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        const Program program;
        const Finished snapshot = program.run({"snapshot", "--anonymise", "-o", "pool.json", "--format=json"});
        QCOMPARE(std::tuple(snapshot.status, snapshot.err), std::tuple(0, ""));
        QVERIFY(snapshot.json()[u"summary"].toArray().last().toString().endsWith("are the same."));
        QVERIFY(!program.read("pool.json").contains("cleo") && leavesNothing(program));

        const QJsonDocument test = program.run({"backtest", "pool.json", "--format=json"}).json();
        QVERIFY(test[u"good"].toBool());
        QCOMPARE(test[u"pool_cores"].toInt(), 128);
        QCOMPARE(test[u"groups"][test[u"worst"].toString()][u"error"], test[u"error"]);
        QCOMPARE(test[u"pool"][u"real"][u"cores"].toArray().size() * 60, test[u"seconds"].toInt());
        QVERIFY(program.run({"backtest", "pool.json"}).out.contains(test[u"message"].toString()));
        QVERIFY(program.run({"report", "pool.json", "--cycles=5"}).out.contains(test[u"message"].toString()));
        QCOMPARE(program.run({"backtest", "pool.json", "--format=csv"}).out.count('\n'), 7);

        const QDateTime start = QDateTime::fromString(test[u"start_time"].toString(), Qt::ISODate);
        const QString until = start.addSecs(7200).toString("yyyy-MM-ddTHH:mm:ss");
        const QJsonDocument part =
            program.run({"backtest", "pool.json", "--format=json", "--hours=1", "--until", until}).json();
        QCOMPARE(part[u"start_time"].toString(), start.addSecs(3600).toString(Qt::ISODate));
        QCOMPARE(program.run({"backtest", "pool.json", "--until=noon"}).status, 2);
    }

    void anotherConfigKeepsWhatTheMachinesHave() {
        const StandInPool pool = StandInPool::ofSite("plain");
        pool.append("knobs", "<ap2> MAX_JOBS_RUNNING = 7\n");
        const Program program;
        QCOMPARE(program.run({"snapshot", "-o", "pool.json"}).status, 0);
        QVERIFY(!program.run({"export", "pool.json"}).err.contains("Set it there too"));
        program.write("new.conf", "GROUP_NAMES = a\nGROUP_QUOTA_a = 5\nMAXJOBRETIREMENTTIME = 60\n");
        program.run({"backtest", "pool.json", "--config", "new.conf", "--write-replay", "replay.json"});
        const Settings settings =
            readSettings(loadScenario(program.path("replay.json").toStdString()).value.value().config).settings;
        QCOMPARE(settings.startd.claimWorklife.constant, 1800);
        QCOMPARE(settings.startd.maxJobRetirementTime.constant, 60);
        QCOMPARE(settings.scheddNamed("ap2@example.org").maxJobsRunning, 7);
        const QString roles = program.run({"export", "replay.json", "--roles", "roles"}).err;
        QVERIFY2(roles.contains("execute") && !roles.contains("submit"), qPrintable(roles));
        QCOMPARE(program.run({"backtest", "pool.json", "--write-replay", "pool.json"}).status, 2);
    }

    void aWrongConfigFailsTheBacktest() {
        const Program program;
        QStringList call{"backtest", "--max-error=2.5"};
        for (const std::string& file : siteFiles("plain-busy")) {
            call << QString::fromStdString(file);
        }
        QCOMPARE(program.run(call).status, 0);
        program.write("other.conf", "GROUP_NAMES = chemistry\nGROUP_QUOTA_chemistry = 2\n");
        const Finished wrong = program.run(call + QStringList{"--config", "other.conf"});
        QCOMPARE(wrong.status, 3);
        QVERIFY(wrong.out.contains("The likely reasons are:"));

        const Finished none =
            program.run({"backtest", QString::fromStdString(dataPath("scenarios/every-key-v1.json"))});
        QCOMPARE(none.status, 1);
        QVERIFY(none.err.contains("There is no history to replay."));
    }

    void anInterruptedSnapshotEndsItsToolAndWritesNothing() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        pool.write("condor_q.first", "echo $$ > $folder/pid; exec sleep 600");
        const Program program;
        program.write("pool.json", "earlier work");
        const auto process = program.start({"snapshot", "-o", "pool.json"});
        QTRY_VERIFY_WITH_TIMEOUT(!pool.read("pid").empty(), 60'000);
        kill(static_cast<pid_t>(process->processId()), SIGINT);
        QVERIFY(process->waitForFinished(60'000));
        QVERIFY(kill(std::stoi(pool.read("pid")), 0) != 0);
        QCOMPARE(program.read("pool.json"), "earlier work");
        QVERIFY(leavesNothing(program));
    }
};

QUOTALAB_SUITE(SiteTest)
#include "site_test.moc"
