#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace quotalab;

class GenerateTest : public QObject {
    Q_OBJECT

    test::Program m_program;

    test::Finished run(const QString& line) const { return m_program.run(line.split(u' ')); }

private slots:
    void padsToTheMeasuredSizes_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("attributes");
        QTest::addColumn<int>("bytes");
        QTest::newRow("today") << "--slot partitionable --claimed --groups a,b" << 190 << 5552;
        QTest::newRow("no statistics") << "--size level0 --complex --slot consumption" << 103 << 3691;
        QTest::newRow("level 1") << "--size level1" << 133 << 4347;
        QTest::newRow("level 2") << "--size level2" << 259 << 9232;
        QTest::newRow("job") << "--type job --complex" << 104 << 2799;
        QTest::newRow("master") << "--type master --size level0" << 38 << 1212;
    }

    void padsToTheMeasuredSizes() {
        QFETCH(QString, options);
        QFETCH(int, attributes);
        QFETCH(int, bytes);
        QCOMPARE(run("generate --count 20 -o ads " + options).status, 0);
        QCOMPARE(m_program.read("ads").size(), 20 * bytes);
        const QJsonValue total = run("ads ads --format json").json()["total"];
        QCOMPARE(total["count"].toInt(), 20);
        QCOMPARE(total["attributes"].toInt(), 20 * attributes);
    }

    void followsTheSeed() {
        QCOMPARE(run("generate --seed 1").out, run("generate --seed 1").out);
        QVERIFY(run("generate --seed 1").out != run("generate --seed 2").out);
    }

    void complexJobsRunOnComplexSlots() {
        run("generate --count 24 --complex -o slots");
        run("generate --type job --count 100 --complex -o jobs");
        QCOMPARE(run("import slots jobs -o pool.json").status, 0);
        const QJsonObject submitters =
            run("simulate pool.json --cycles 1 --format json").json()["submitters"].toObject();
        int running = 0;
        for (const QJsonValue submitter : submitters) {
            running += submitter["usage"][0].toInt();
        }
        // A quarter of the machines lack the software.
        QVERIFY2(running > 0 && running <= 18, qPrintable(QString::number(running)));
    }

    void namesTheChoices() {
        const test::Finished wrong = run("generate --size huge");
        QCOMPARE(wrong.status, 2);
        QVERIFY(wrong.err.contains("level2 or today"));
    }

    void sizesTheSamplePool() {
        const QString file = QString::fromStdString(test::dataPath("pool/any.long"));
        const QJsonDocument json = m_program.run({"ads", file, "--scale", "100", "--format", "json"}).json();
        QCOMPARE(json["types"].toArray().size(), 8);
        const QJsonValue machines = json["types"][0];
        QCOMPARE(machines["type"].toString(), "Machine");
        QCOMPARE(machines["count"].toInt(), 26);
        QCOMPARE(qRound(machines["estimated_memory"].toDouble() / 26 / 1024), 20);
        QCOMPARE(qRound(machines["estimated_memory_scaled"].toDouble() / machines["estimated_memory"].toDouble()), 100);
        QVERIFY(m_program.run({"ads", file}).out.contains("is an estimate"));
    }
};

QUOTALAB_SUITE(GenerateTest)
#include "generate_test.moc"
