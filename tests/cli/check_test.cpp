#include "core/base/files.h"
#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>
#include <QFileInfoList>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace quotalab;

class CheckCommandTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheNegotiatorOnEveryRecordedConfig() {
        const QFileInfoList files = QDir(test::dataPath("config").c_str()).entryInfoList({"*.conf"});
        QCOMPARE(files.size(), 41);
        for (const QFileInfo& file : files) {
            const auto recorded =
                readFile(file.dir().filePath(file.baseName() + ".expected.json").toStdString(), 1 << 20);
            const QJsonObject expected = QJsonDocument::fromJson(recorded.value.value().c_str()).object();
            const test::Finished check = test::Program().run({"check", file.filePath(), "--format", "json"});
            QCOMPARE(check.status, expected["starts"].toBool() ? 0 : 1);
            QJsonArray groups;
            for (const auto value : check.json()["groups"].toArray()) {
                QJsonObject group = value.toObject();
                group["quota"] = QString::number(group["quota"].toDouble(), 'g', 6).toDouble(); // as it logs them
                groups.append(group);
            }
            QVERIFY2(check.status != 0 || groups == expected["groups"].toArray(), qPrintable(file.fileName()));
        }
    }

    void reportsEveryProblemWithItsLineAndFix() {
        const test::Program program;
        program.write("a.conf", "GROUP_NAMES = a\nGROUP_QUOTA_DYNAMIC_a = 40%\nGROUP_AUTOREGROUP = yes\n");
        const test::Finished check = program.run({"check", "a.conf"});
        QCOMPARE(check.status, 1);
        QVERIFY(check.out.contains("a.conf:2: error") && check.out.contains("fix: Write 0.4"));
        QVERIFY(check.out.contains("a.conf:3: error") && check.out.contains("2 errors"));
    }

    void failsOnWarningsOnlyWhenStrict() {
        const test::Program program;
        program.write("a.conf", "GROUP_NAMES = a\nN2.GROUP_QUOTA_a = 3\n");
        QCOMPARE(program.run({"check", "a.conf"}).status, 0);
        QCOMPARE(program.run({"check", "a.conf", "--strict"}).status, 1);
        QCOMPARE(program.run({"check", "a.conf", "--strict", "--local-name", "N2"}).status, 0);
    }

    void takesTheVersionAndTheNegotiators() {
        const test::Program program;
        program.write("a.conf",
                      "if version < 25.0\nGROUP_NAMES = a\nendif\nN1.GROUP_QUOTA_a = 2\nN2.GROUP_QUOTA_a = 3\n");
        const QStringList daemons{"--htcondor-version", "24.0.19", "--negotiators", "N1,N2"};
        QCOMPARE(program.run({"check", "a.conf", "--strict"}).status, 1);
        QCOMPARE(program.run(QStringList{"check", "a.conf", "--strict"} + daemons).status, 0);
        QCOMPARE(program.run({"check", "a.conf", "--htcondor-version", "new"}).status, 2);
        QCOMPARE(program.run(QStringList{"check", "a.conf", "--local-name", "N3"} + daemons).status, 2);

        // The option wins over the 25.7.2 of the ads.
        const QString pool = test::dataPath("pool/status.long").c_str();
        QCOMPARE(program.run(QStringList{"import", "a.conf", pool, "-o", "s.json"} + daemons).status, 0);
        QCOMPARE(program.run({"check", "s.json", "--format", "json"}).json()["groups"][0]["quota"].toInt(), 2);
        QVERIFY(program.run({"export", "s.json", "--htcondor-version", "9.0"}).err.contains("9.0.0 is older"));
    }

    void checksAScenarioAgainstItsPool() {
        const test::Program program;
        program.write("a.conf", "GROUP_NAMES = a\nN2.GROUP_QUOTA_a = 3\nPREEMPTION_RANK = Urgent\n");
        QCOMPARE(program.run({"import", "a.conf", "--local-name", "N2", "-o", "pool.json"}).status, 0);
        const QJsonDocument verdict = program.run({"check", "pool.json", "--format", "json"}).json();
        QCOMPARE(verdict["groups"][0]["quota"].toInt(), 3);
        QCOMPARE(verdict["problems"][0]["code"].toString(), "unknown-attribute");
        QCOMPARE(verdict["problems"][0]["line"].toInt(), 3);
    }
};

QUOTALAB_SUITE(CheckCommandTest)
#include "check_test.moc"
