#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonObject>
#include <QJsonValue>
#include <QTest>

using namespace quotalab::test;

/// Runs the sample pool as it is, and with 40 % in place of 30 % for chemistry.
class FiguresCommandsTest : public QObject {
    Q_OBJECT

    const Program m_program;

    Finished run(const QString& line) const { return m_program.run(line.split(u' ')); }
    QJsonDocument json(const QString& line) const { return run(line + " --format json").json(); }

private slots:
    void initTestCase() {
        for (const char* name : {"50-groups.conf", "status.long", "q.long"}) {
            QVERIFY(QFile::copy(QString::fromStdString(dataPath("pool/")) + name, m_program.path(name)));
        }
        m_program.write("new.conf",
                        m_program.read("50-groups.conf").replace("= 0.3", "= 0.4").replace("= 0.7", "= 0.6"));
        QCOMPARE(run("import 50-groups.conf status.long q.long -o today.json").status, 0);
        QCOMPARE(run("import new.conf status.long q.long -o proposed.json").status, 0);
    }

    void simulateGivesFiguresWithTotalsForParents() {
        const QJsonValue groups = json("simulate today.json --no-findings")["verdict"]["groups"];
        QCOMPARE(groups["group_physics"]["core_hours"].toDouble(),
                 groups["group_physics.hep"]["core_hours"].toDouble() +
                     groups["group_physics.astro"]["core_hours"].toDouble());
        QCOMPARE(groups["group_physics"]["own"]["share"], 0);
        QCOMPARE(groups["group_chem"]["started"], 8);
        QVERIFY(groups["group_chem"]["wait"]["median"].toDouble() > 3000);
        QVERIFY(groups["<none>"]["wait"]["median"].isNull());
        QVERIFY(run("simulate today.json --no-findings").out.contains("median wait"));
    }

    void seedsGiveRanges() {
        const QJsonValue hours =
            json("simulate today.json --no-findings --busy --seeds 4")["verdict"]["groups"]["group_chem"]["range"]
                                                                      ["core_hours"];
        QVERIFY(hours["min"].toDouble() < hours["max"].toDouble());
        QVERIFY(run("simulate today.json --no-findings --seeds 3").out.contains("All 3 seeds give the same figures"));
        const QString page = run("report proposed.json --baseline today.json --busy --seeds 3").out;
        for (const char* part : {R"(class="range")", "<th>stands out</th>", "<th>median wait</th>"}) {
            QVERIFY2(page.contains(part), part);
        }
    }

    void compareSaysThatAQueueWhichRunsDryTellsLittle() {
        const Finished dry = run("compare today.json proposed.json");
        QVERIFY(dry.err.contains("competed") && dry.err.contains("--busy"));
        const QJsonDocument busy = json("compare today.json proposed.json --busy --seeds 5 --cycles 480");
        QCOMPARE(busy["competed"], true);
        QCOMPARE(busy["groups"][0]["group"], "group_chem");
        QVERIFY(busy["groups"][0]["usage"]["change"].toDouble() > 2);
        QCOMPARE(busy["groups"][0]["figures"]["share"]["stands_out"], true);
    }

    void everyCommandStatesTheAssumptions() {
        const QString sentence = json("simulate today.json --no-findings")["assumptions"][0].toString();
        QVERIFY(sentence.contains("Run times"));
        for (const QString line :
             {"simulate today.json --no-findings", "compare today.json today.json", "explain today.json group_chem",
              "explain today.json --job 1.0", "sweep today.json --from 1 --to 9"}) {
            QVERIFY2(run(line).out.contains(sentence), qPrintable(line));
            QCOMPARE(json(line)["assumptions"][0], sentence);
        }
        QVERIFY(run("report today.json").out.contains(sentence.toHtmlEscaped().left(30)));
    }

    void sweepSpreadsAParentsDemandOverItsSubgroups() {
        const QJsonDocument swept = json("sweep today.json --demand group_physics --from 0 --to 14 --step 7");
        QCOMPARE(swept["today"], 35);
        for (int point = 0; point < 3; ++point) {
            QCOMPARE(qRound(swept["groups"]["group_physics"]["subtree_allocated"][point].toDouble()), 7 * point);
            QCOMPARE(swept["groups"]["group_physics"]["allocated"][point], 0);
        }
        QVERIFY(
            run("sweep today.json --quota group_physics --from 0 --to 9").out.contains("group_physics with subgroups"));
    }

    void explainTakesAnImportedJobOrItsSubmitter() {
        const QJsonDocument job = json("explain today.json --job 1.39");
        QCOMPARE(job["idle_jobs"], 1);
        QVERIFY(!job["holdups"].toArray().isEmpty());
        QVERIFY(job["start"]["min"].toDouble() < job["start"]["max"].toDouble());
        QCOMPARE(json("explain today.json --submitter " + job["submitters"][0].toString())["start"]["seeds_started"],
                 8);
    }

    void wrongCallsAreStatus2() {
        for (const QString line :
             {"explain today.json", "explain today.json group_chem --job 1.0", "explain today.json --job 12",
              "explain today.json --job 999.0", "explain today.json --submitter nobody",
              "simulate today.json --seeds 0", "simulate today.json --seeds 2 --format csv"}) {
            QVERIFY2(run(line).status == 2, qPrintable(line));
        }
    }
};

QUOTALAB_SUITE(FiguresCommandsTest)
#include "figures_test.moc"
