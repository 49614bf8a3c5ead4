#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonObject>
#include <QTest>

using namespace quotalab;

class EvalTest : public QObject {
    Q_OBJECT
private slots:
    void evaluatesArgumentsAgainstAds() {
        const test::Program program;
        program.write("slot", "Cpus = 8\n");
        program.write("job", "RequestCpus = 2\n");
        const auto finished = program.run({"eval", "--my", "slot", "--target", "job", "-7/2", "Cpus / RequestCpus"});
        QCOMPARE(finished.out, "-3\n4\n");
        QCOMPARE(finished.status, 0);
    }

    void answersEachLineOfInput() {
        const auto finished = test::Program().run({"eval", "--format", "json"}, "1 +\r\n\n1 + 2\r\n");
        const QByteArrayList lines = finished.out.toUtf8().trimmed().split('\n');
        QCOMPARE(lines.size(), 2);
        QCOMPARE(QJsonDocument::fromJson(lines[0]).object(),
                 (QJsonObject{{"expression", "1 +"}, {"type", "syntax-error"}}));
        QCOMPARE(QJsonDocument::fromJson(lines[1]).object(),
                 (QJsonObject{{"expression", "1 + 2"}, {"type", "integer"}, {"value", 3}}));
        QCOMPARE(finished.status, 0);
    }

    void failsOnBadSyntax() {
        const auto finished = test::Program().run({"eval", "(1"});
        QVERIFY(finished.err.contains("expected ')'"));
        QCOMPARE(finished.status, 1);
    }

    void holdsTheClock() {
        QCOMPARE(test::Program().run({"eval", "time()"}).out, "1767571200\n");
        QCOMPARE(test::Program().run({"eval", "--time", "5", "CurrentTime"}).out, "5\n");
    }

    void wantsOneAdInAFile() {
        const test::Program program;
        program.write("two", "A = 1\n\nA = 2\n");
        const auto finished = program.run({"eval", "--my", "two", "A"});
        QVERIFY(finished.err.contains("two:3"));
        QCOMPARE(finished.status, 1);
    }
};

QUOTALAB_SUITE(EvalTest)
#include "eval_test.moc"
