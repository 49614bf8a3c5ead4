#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab::test;

class ExportCommandTest : public QObject {
    Q_OBJECT

    static QByteArray scenarioWith(const QByteArray& quota) {
        return R"({"format": "quotalab-scenario", "version": 1, "cycles": 1, "machines": [], "jobs": [],
                   "config": ["# ours", "GROUP_NAMES = a", "GROUP_QUOTA_DYNAMIC_a = )" +
               quota + "\"]}";
    }

private slots:
    void writesToOutputOrAFile() {
        const Program program;
        program.write("pool.json", scenarioWith("0.4"));
        const QString expected = "# ours\nGROUP_NAMES = a\nGROUP_QUOTA_DYNAMIC_a = 0.4\n";
        QCOMPARE(program.run({"export", "pool.json"}).out, expected);
        QCOMPARE(program.run({"export", "pool.json", "-o", "out.conf"}).status, 0);
        QCOMPARE(program.read("out.conf"), expected);
    }

    void refusesErrorsAndKeepsTheOldFile() {
        const Program program;
        program.write("pool.json", scenarioWith("40%"));
        program.write("out.conf", "old");
        const Finished finished = program.run({"export", "pool.json", "-o", "out.conf"});
        QCOMPARE(finished.status, 1);
        QVERIFY2(finished.err.contains("pool.json") && finished.err.contains("0.4"), qPrintable(finished.err));
        QCOMPARE(program.read("out.conf"), "old");
    }

    void neverOverwritesTheScenario() {
        const Program program;
        program.write("pool.json", scenarioWith("0.4"));
        QCOMPARE(program.run({"export", "pool.json", "-o", "./pool.json"}).status, 2);
        QCOMPARE(program.read("pool.json"), scenarioWith("0.4"));
    }

    void failsOnAMissingFileOrFolder() {
        const Program program;
        QCOMPARE(program.run({"export", "pool.json"}).status, 1);
        program.write("pool.json", scenarioWith("0.4"));
        QCOMPARE(program.run({"export", "pool.json", "-o", "absent/out.conf"}).status, 1);
    }
};

QUOTALAB_SUITE(ExportCommandTest)
#include "export_test.moc"
