#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QProcess>
#include <QTest>

#include <csignal>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace quotalab::test;

class OutputTest : public QObject {
    Q_OBJECT

    static void addCommands() {
        QTest::addColumn<QStringList>("call");
        QTest::newRow("import") << QStringList{"import", "site.conf"};
        QTest::newRow("export") << QStringList{"export", "pool.json"};
        QTest::newRow("report") << QStringList{"report", "pool.json"};
        QTest::newRow("generate") << QStringList{"generate", "--count", "1"};
    }

    static Finished runTo(const Program& program, const QString& output) {
        QFETCH(const QStringList, call);
        program.write("site.conf", "GROUP_NAMES = a\nGROUP_QUOTA_a = 1\n");
        program.write("pool.json", R"({"format": "quotalab-scenario", "version": 1, "cycles": 1, "config": ["A = 1"],
                                       "machines": [{"name": "node", "count": 1}]})");
        return program.run(call + QStringList{"-o", output});
    }

    static QByteArray plainOutput() {
        const Program program;
        runTo(program, "plain");
        return program.read("plain");
    }

    static struct stat statusOf(const QString& path) {
        struct stat status{};
        lstat(qPrintable(path), &status);
        return status;
    }

private slots:
    void aSignalEndsAProgramThatIsBlockedOnAFullFifo() {
        const Program program;
        QCOMPARE(mkfifo(qPrintable(program.path("fifo")), 0600), 0);
        const int reader = open(qPrintable(program.path("fifo")), O_RDONLY | O_NONBLOCK);
        const auto run = program.start({"generate", "--count", "100000", "-o", "fifo"});
        const auto isFull = [reader] {
            int bytes = 0;
            return ioctl(reader, FIONREAD, &bytes) == 0 && bytes > fcntl(reader, F_GETPIPE_SZ) / 2;
        };
        QTRY_VERIFY_WITH_TIMEOUT(isFull(), 60'000);
        QCOMPARE(kill(static_cast<pid_t>(run->processId()), SIGINT), 0);
        QVERIFY(run->waitForFinished());
        QCOMPARE(run->exitStatus(), QProcess::CrashExit);
        close(reader);
    }

    void writesThroughAFifo_data() { addCommands(); }
    void writesThroughAFifo() {
        const Program program;
        QCOMPARE(mkfifo(qPrintable(program.path("fifo")), 0600), 0);
        QFile reader;
        QVERIFY(reader.open(open(qPrintable(program.path("fifo")), O_RDONLY | O_NONBLOCK), QIODevice::ReadOnly,
                            QFile::AutoCloseHandle));
        QCOMPARE(runTo(program, "fifo").status, 0);
        QVERIFY(S_ISFIFO(statusOf(program.path("fifo")).st_mode));
        const QByteArray received = reader.readAll();
        QVERIFY(!received.isEmpty());
        QCOMPARE(received, plainOutput());
    }

    void takesADashForStandardOutput_data() { addCommands(); }
    void takesADashForStandardOutput() {
        const Program program;
        QCOMPARE(runTo(program, "-").out.toUtf8(), plainOutput());
        QVERIFY(!QFileInfo::exists(program.path("-")));
    }

    void keepsTheOwnerTheModeAndALink_data() { addCommands(); }
    void keepsTheOwnerTheModeAndALink() {
        const Program program;
        program.write("old", "old");
        const QString path = program.path("old");
        const uid_t owner = geteuid() == 0 ? 12345 : geteuid();
        const gid_t group = geteuid() == 0 ? 54321 : getegid();
        QVERIFY(chown(qPrintable(path), owner, group) == 0 && chmod(qPrintable(path), 0640) == 0);
        QVERIFY(QFile::link(path, program.path("link")));

        QCOMPARE(runTo(program, "link").status, 0);
        QCOMPARE(program.read("old"), plainOutput());
        QVERIFY(S_ISLNK(statusOf(program.path("link")).st_mode));
        QCOMPARE(statusOf(path).st_uid, owner);
        QCOMPARE(statusOf(path).st_gid, group);
        QCOMPARE(statusOf(path).st_mode & ALLPERMS, 0640U);
    }
};

QUOTALAB_SUITE(OutputTest)
#include "output_test.moc"
