#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace quotalab;

class ImportCommandTest : public QObject {
    Q_OBJECT
private slots:
    void theSamplePoolGivesTheRealFirstCycle() {
        const test::Program program;
        QStringList call{u"import"_qs, u"-o"_qs, u"pool.json"_qs};
        for (const char* name : {"pool/50-groups.conf", "pool/status.long", "pool/q.long"}) {
            call << QString::fromStdString(test::dataPath(name));
        }
        const test::Finished import = program.run(call);
        QCOMPARE(import.status, 0);
        QVERIFY(import.out.contains(u"Left out held jobs: 1."));

        const QJsonDocument result = program.run({u"simulate"_qs, u"pool.json"_qs, u"--format=json"_qs}).json();
        const auto usageAndRequest = [&](const char* name) {
            const QJsonValue group = result[u"groups"][QLatin1String(name)];
            return QList{group[u"usage"][0].toInt(), group[u"requested"][0].toInt()};
        };
        QCOMPARE(result[u"pool_size"][0].toInt(), 32);
        QCOMPARE(usageAndRequest("group_physics.hep"), (QList{16, 19}));
        QCOMPARE(usageAndRequest("group_physics.astro"), (QList{8, 16}));
        QCOMPARE(usageAndRequest("group_chem"), (QList{8, 16}));

        // The imported Requirements of both sides must let the idle jobs in, or the queue would never empty.
        double matches = 0;
        for (const auto& submitter : result[u"submitters"].toObject()) {
            for (const auto& inCycle : submitter[u"matches"].toArray()) {
                matches += inCycle.toDouble();
            }
        }
        QVERIFY(matches > 0);
    }

    void writesNothingFromABrokenConfig() {
        const test::Program program;
        program.write(u"a.conf"_qs, "GROUP_NAMES = a\nnonsense here\n");
        program.write(u"pool.json"_qs, "earlier work");
        const test::Finished import = program.run({u"import"_qs, u"a.conf"_qs, u"-o"_qs, u"pool.json"_qs});
        QCOMPARE(import.status, 1);
        QVERIFY2(import.err.contains(u"a.conf:2: error"), qPrintable(import.err));
        QCOMPARE(program.read(u"pool.json"_qs), "earlier work");
    }

    void neverOverwritesItsInput() {
        const test::Program program;
        program.write(u"a.conf"_qs, "GROUP_NAMES = a\n");
        QCOMPARE(program.run({u"import"_qs, u"a.conf"_qs, u"-o"_qs, u"./a.conf"_qs}).status, 2);
        QCOMPARE(program.read(u"a.conf"_qs), "GROUP_NAMES = a\n");
    }
};

QUOTALAB_SUITE(ImportCommandTest)
#include "import_command_test.moc"
