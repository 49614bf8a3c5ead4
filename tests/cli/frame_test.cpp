#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTest>

using namespace quotalab;

class FrameTest : public QObject {
    Q_OBJECT
private slots:
    void everyCommandHasHelpWithAnExample() {
        const test::Program program;
        const QRegularExpression listed(u"^  ([a-z]+)  +[A-Z]"_qs, QRegularExpression::MultilineOption);
        int commands = 0;
        for (const QRegularExpressionMatch& line : listed.globalMatch(program.run({u"--help"_qs}).out)) {
            const test::Finished help = program.run({line.captured(1), u"--help"_qs});
            QCOMPARE(help.status, 0);
            QVERIFY(help.out.section(u"Example:"_qs, 1).contains(u"quotalab-cli "_qs + line.captured(1)));
            ++commands;
        }
        QVERIFY(commands > 0);
    }

    void refusesAWrongCall_data() {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("cause");
        QTest::newRow("nothing") << "" << "Usage:";
        QTest::newRow("unknown command") << "frob" << "\"frob\" is not a command";
        QTest::newRow("unknown option") << "import a -o b --frob" << "frob";
        QTest::newRow("missing argument") << "import -o b" << "An argument is missing";
        QTest::newRow("missing option") << "import a" << "-o SCENARIO";
        QTest::newRow("unknown format") << "import a -o b --format xml" << "takes table or json";
    }

    void refusesAWrongCall() {
        QFETCH(QString, call);
        QFETCH(QString, cause);
        const test::Finished finished = test::Program().run(QProcess::splitCommand(call));
        QCOMPARE(finished.status, 2);
        QVERIFY(finished.out.isEmpty());
        QVERIFY2(finished.err.contains(cause), qPrintable(finished.err));
    }

    void noticesAFailedWrite() {
        QProcess process;
        process.setStandardOutputFile(u"/dev/full"_qs);
        process.start(QStringLiteral(QUOTALAB_CLI), {u"--version"_qs});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 1);
        QVERIFY(process.readAllStandardError().contains("could not be written"));
    }
};

QUOTALAB_SUITE(FrameTest)
#include "frame_test.moc"
