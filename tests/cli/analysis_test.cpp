#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QRegularExpression>
#include <QTest>

using namespace quotalab::test;

namespace {

QString recorded(const std::string& name) {
    return QString::fromStdString(dataPath("negotiator/" + name + ".scenario.json"));
}

/// The recording with these keys replaced.
QByteArray recordedWith(const std::string& name, const QJsonObject& keys) {
    QFile file(recorded(name));
    QJsonObject scenario = QJsonDocument::fromJson(file.open(QFile::ReadOnly) ? file.readAll() : "").object();
    for (const QString& key : keys.keys()) {
        scenario[key] = keys[key];
    }
    return QJsonDocument(scenario).toJson();
}

} // namespace

class AnalysisCommandsTest : public QObject {
    Q_OBJECT

    const Program m_program;

private slots:
    void simulateGivesFindingsWithFixes() {
        const QJsonValue finding =
            m_program.run({"simulate", recorded("overlap-starved"), "--format", "json"}).json()["findings"][0];
        QCOMPARE(finding["code"], "overlap-starvation");
        QCOMPARE(finding["group"], "b");
        QVERIFY(finding["message"].toString().contains("Group b"));
        QCOMPARE(finding["fixes"][0]["config"], QJsonArray{"GROUP_QUOTA_ROUND_ROBIN_RATE = 1"});
        QVERIFY(finding["fixes"][0]["message"].toString().contains("from 0 to 10"));
    }

    void findingsCanBeEmptyOrTurnedOff() {
        QCOMPARE(m_program.run({"simulate", recorded("quota-dynamic"), "--format", "json"}).json()["findings"],
                 QJsonArray());
        const QJsonObject quiet =
            m_program.run({"simulate", recorded("rounds-1"), "--format", "json", "--no-findings"}).json().object();
        QVERIFY(quiet.contains("groups") && !quiet.contains("findings"));
    }

    void oneFindingListsAllGroupsOfItsCause() {
        const QJsonArray findings = m_program.run({"simulate", recorded("remainder-many-weighted"), "--format", "json"})
                                        .json()["findings"]
                                        .toArray();
        QCOMPARE(findings.size(), 2);
        QCOMPARE(findings[0]["cause"], "rounding");
        QCOMPARE(findings[0]["groups"].toArray().size(), 7);
    }

    void theVerdictSplitsWhatIsUnusedAndWhatIsLacking() {
        const QJsonValue verdict =
            m_program.run({"simulate", recorded("rounds-1"), "--format", "json"}).json()["verdict"];
        QCOMPARE(verdict["utilization"], 0.5);
        QCOMPARE(verdict["unused"], QJsonValue(QJsonObject{{"unmatchable", 2.5}}));
        QCOMPARE(verdict["lost_work"], 0);
        QCOMPARE(verdict["groups"]["a"]["shortfall"], QJsonValue(QJsonObject{{"unmatchable", 2.5}}));
    }

    void sweepGivesCliffsAndStarvedRanges() {
        const auto swept = [&](const std::string& name, const QString& format) {
            return m_program.run({"sweep", recorded(name), "--from", "2000", "--to", "5000", "--format", format});
        };
        const QJsonObject cliff{{"group", "cms.t3"}, {"pool_size", 2501}, {"change", -799.9}};
        const QJsonObject found = swept("cliff-jump", "json").json()["cliffs"][0].toObject();
        QCOMPARE(found.keys(), cliff.keys());
        QCOMPARE(found["group"], cliff["group"]);
        QCOMPARE(found["pool_size"], cliff["pool_size"]);
        QCOMPARE(found["change"].toDouble(), -799.9);

        const QJsonDocument gradual = swept("cliff-rescaled", "json").json();
        QCOMPARE(gradual["cliffs"], QJsonArray());
        QCOMPARE(gradual["starved"], (QJsonArray{QJsonObject{{"group", "cms.other"}, {"from", 2000}, {"to", 2500}}}));
        QCOMPARE(swept("cliff-rescaled", "csv").out.count(u'\n'), 1 + 3001);
        QVERIFY(swept("cliff-rescaled", "table").out.contains("Starved from 2000 to 2500: group cms.other."));
    }

    void explainTakesACycle() {
        const QString scenario = recorded("cliff-jump");
        QCOMPARE(m_program.run({"explain", scenario, "cms.t3", "--cycle", "1", "--format", "json"}).json()["usage"],
                 1000);
        QVERIFY(m_program.run({"explain", scenario, "cms.t3"})
                    .out.startsWith("Group cms.t3 holds 200 cores after cycle 3"));
    }

    void compareSaysWhoGains() {
        const QJsonDocument json =
            m_program.run({"compare", recorded("rounds-1"), recorded("rounds-3"), "--format", "json"}).json();
        QCOMPARE(json["groups"][0]["group"], "b");
        QCOMPARE(json["groups"][0]["usage"], (QJsonObject{{"before", 50}, {"after", 100}, {"change", 50}}));
        QCOMPARE(json["idle"]["change"], -50);
    }

    void aWrongCallIsStatus2AndAMissingFileStatus1_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        const QString pool = recorded("cliff-jump");
        QTest::newRow("no range") << QStringList{"sweep", pool} << 2;
        QTest::newRow("backward") << QStringList{"sweep", pool, "--from", "9", "--to", "1"} << 2;
        QTest::newRow("endless") << QStringList{"sweep", pool, "--from", "0", "--to", "999999999"} << 2;
        QTest::newRow("unknown group") << QStringList{"explain", pool, "cms.t4"} << 2;
        QTest::newRow("negative cycle") << QStringList{"explain", pool, "cms", "--cycle=-1"} << 2;
        QTest::newRow("no baseline") << QStringList{"compare", "absent.json", pool} << 1;
        QTest::newRow("no folder") << QStringList{"report", pool, "-o", "absent/report.html"} << 1;
    }
    void aWrongCallIsStatus2AndAMissingFileStatus1() {
        QFETCH(const QStringList, arguments);
        const Finished finished = m_program.run(arguments);
        QTEST(finished.status, "status");
        QVERIFY(finished.out.isEmpty() && !finished.err.isEmpty());
    }

    void everyCommandSaysThatAnExperimentIsOn() {
        m_program.write("trial.json", recordedWith("rounds-1", {{"experiments", QJsonObject{{"overlap", "prune"}}}}));
        for (const QString call :
             {"export", "simulate", "explain b", "sweep --from 1 --to 9", "compare trial.json", "report"}) {
            QStringList arguments = call.split(u' ');
            arguments.insert(1, "trial.json");
            const Finished finished = m_program.run(arguments);
            QCOMPARE(finished.status, 0);
            QVERIFY2((finished.out + finished.err).contains("not available in HTCondor"), qPrintable(call));
        }
    }

    void theReportStandsAlone() {
        QCOMPARE(
            m_program.run({"report", recorded("rounds-1"), "--baseline", recorded("rounds-3"), "-o", "r.html"}).status,
            0);
        const QString page = m_program.read("r.html");
        for (const char* part :
             {"<ins>+GROUP_QUOTA_MAX_ALLOCATION_ROUNDS = 1</ins>", "<td>b</td><td>100</td><td>50</td>",
              "unmatchable-demand", "<pre>GROUP_QUOTA_MAX_ALLOCATION_ROUNDS = 3", "<svg"}) {
            QVERIFY2(page.contains(part), part);
        }
        QVERIFY(!page.contains(QRegularExpression("<script|<link|src=|href=|url[(]|nan")));
    }

    void theReportNeverOverwritesItsScenario() {
        const QByteArray scenario = recordedWith("rounds-1", {});
        m_program.write("pool.json", scenario);
        QCOMPARE(m_program.run({"report", "pool.json", "-o", "./pool.json"}).status, 2);
        QCOMPARE(m_program.read("pool.json"), scenario);
    }

    void usersTextStaysText() {
        const QJsonArray config{"# <b>ours</b>", "GROUP_NAMES = <b>x</b>, =1+1, a", "GROUP_QUOTA_a = 50"};
        const QJsonArray jobs{QJsonObject{{"user", "u"}, {"group", "<b>x</b>"}, {"count", 9}, {"runtime", 60}}};
        m_program.write("odd.json",
                        recordedWith("rounds-1", {{"title", "<b>R&D</b>"}, {"config", config}, {"jobs", jobs}}));
        const QString page = m_program.run({"report", "odd.json"}).out;
        QVERIFY(page.contains("<h1>&lt;b&gt;R&amp;D&lt;/b&gt;</h1>") && page.contains("&lt;b&gt;x"));
        QVERIFY(!page.contains("<b>"));
        QVERIFY(m_program.run({"compare", "odd.json", "odd.json", "--format", "csv"}).out.contains("\n'=1+1,"));
        QVERIFY(
            m_program.run({"sweep", "odd.json", "--from", "1", "--to", "2", "--format", "csv"}).out.contains(",'=1+1"));
    }

    void anEmptyPoolIsReportedToo() {
        m_program.write("empty.json", recordedWith("rounds-1", {{"machines", QJsonArray()}, {"jobs", QJsonArray()}}));
        const Finished finished = m_program.run({"report", "empty.json"});
        QCOMPARE(finished.status, 0);
        QVERIFY(finished.out.endsWith("</html>\n") && !finished.out.contains("nan"));
    }
};

QUOTALAB_SUITE(AnalysisCommandsTest)
#include "analysis_test.moc"
