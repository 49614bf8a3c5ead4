#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QTest>

using namespace quotalab;

/// What the benchmarks count and print. Their times are not judged here.
class BenchTest : public QObject {
    Q_OBJECT
private slots:
    void everyBenchmarkRuns() {
        const test::Program program;
        const test::Finished finished = program.run({"bench", "--quick", "--format", "json"});
        QVERIFY2(finished.status == 0, qPrintable(finished.err));
        const QJsonDocument json = finished.json();
        QVERIFY(json["machine"]["cores"].toInt() > 0);
        QVERIFY(json["machine"]["memory_bytes"].toDouble() > 0);
        QStringList names;
        QStringList parts;
        for (const QJsonValue figure : json["figures"].toArray()) {
            names << figure["name"].toString();
            parts << figure["name"].toString().section('.', 0, 0);
            QVERIFY(figure["value"].isDouble());
            QVERIFY(figure["target"].isUndefined());
        }
        parts.removeDuplicates();
        QCOMPARE(parts, (QStringList{"day", "disk", "loaded", "unlike", "scaling", "untidy", "preemption", "growth",
                                     "findings", "month", "why", "sweep", "import", "queue", "promises"}));
        for (const char* name :
             {"untidy.site.cpu", "untidy.disk-per-job.cpu", "untidy.machine-name.cpu", "untidy.random-rank.cpu",
              "preemption.site.quota.cpu", "preemption.site.priority.cpu", "preemption.site.rank.cpu",
              "preemption.grid.quota.cpu", "preemption.grid.priority.cpu", "preemption.grid.rank.cpu",
              "growth.site.cpu", "growth.groups.cpu", "findings.grid.cpu", "findings.site.cpu", "findings.groups.cpu",
              "queue.import.memory"}) {
            QVERIFY2(names.count(name) == 1, name);
        }
        QVERIFY(QDir(program.temporaryFolder()).isEmpty());

        // Four cases, two sizes, and each with classes and then with every pair.
        const QJsonArray runs = json["runs"].toArray();
        QCOMPARE(runs.size(), 16);
        for (qsizetype index = 0; index < runs.size(); index += 2) {
            const QJsonValue classes = runs[index];
            const QJsonValue everyPair = runs[index + 1];
            QCOMPARE(classes["matches"].toInt(), classes["machines"].toInt() * classes["cycles"].toInt());
            QCOMPARE(classes["matches"], everyPair["matches"]);
            QVERIFY(everyPair["evaluations"].toInt() > 5 * classes["evaluations"].toInt());
        }
    }

    void theTableSaysWhoseTimesTheyAre() {
        const QString path = test::sourcePath("resources/examples/1-lending.scenario.json").c_str();
        const test::Finished finished = test::Program().run({"bench", "--scenario", path, "--every-pair"});
        QCOMPARE(finished.status, 0);
        for (const char* words : {"Qt 6", "matching", "every-pair", "not a real negotiator's seconds"}) {
            QVERIFY2(finished.out.contains(words), words);
        }
    }

    void refusesWhatItCannotRun() {
        const test::Program program;
        QCOMPARE(program.run({"bench", "week"}).status, 2);
        QCOMPARE(program.run({"bench", "day", "--cycles", "3"}).status, 2);
        QCOMPARE(program.run({"bench", "--scenario", "missing.json"}).status, 1);
    }
};

QUOTALAB_SUITE(BenchTest)
#include "bench_test.moc"
