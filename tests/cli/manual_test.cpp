#include "core/base/files.h"
#include "tests/support/stand_in_pool.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;

class ManualTest : public QObject {
    Q_OBJECT

    static QString textOf(const QString& path) {
        return QString::fromStdString(readFile(path.toStdString(), 1 << 20).value.value());
    }

    static QStringList captures(const QString& pattern, const QString& text) {
        QStringList found;
        for (const auto& match : QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text)) {
            found << match.captured(1);
        }
        return found;
    }

    static QStringList pages() {
        QStringList paths{test::sourcePath("README.md").c_str()};
        for (const QFileInfo& page : QDir(test::sourcePath("docs").c_str()).entryInfoList({"*.md"})) {
            paths << page.filePath();
        }
        return paths;
    }

    /// Returns the page's shell blocks that run quotalab-cli from PATH. Benchmarks take minutes, and a program that is
    /// named by its path comes from a package. Both have tests of their own.
    static QString scriptOf(const QString& page) {
        return captures("```sh\n([^`]*)```", textOf(page))
            .filter(QRegularExpression("(?<!/)quotalab-cli (?!bench)"))
            .join("");
    }

private slots:
    void commandsRun_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("shown");
        int rows = 0;
        for (const QString& page : pages()) {
            if (const QString script = scriptOf(page); !script.isEmpty()) {
                const QString shown = captures("```text\n([^`]*)```", textOf(page)).join("");
                QTest::newRow(qPrintable(QFileInfo(page).fileName())) << script << shown;
                ++rows;
            }
        }
        QVERIFY(rows >= 3);
    }

    /// A page's commands run in order, in a folder that holds the sample pool. A recorded site answers the tools.
    /// They must print every line of the page's text blocks.
    void commandsRun() {
        QFETCH(const QString, script);
        QFETCH(const QString, shown);
        const QTemporaryDir folder;
        for (const QFileInfo& file : QDir(test::dataPath("pool").c_str()).entryInfoList(QDir::Files)) {
            QVERIFY(QFile::copy(file.filePath(), folder.filePath(file.fileName())));
        }
        const test::StandInPool pool = test::StandInPool::ofSite("plain-busy");
        QProcess shell;
        shell.setWorkingDirectory(folder.path());
        shell.start("bash", {"-exc", "PATH=$0:$PATH\n" + script, QFileInfo(QUOTALAB_CLI).path()});
        QVERIFY(shell.waitForFinished(300'000));
        QVERIFY2(shell.exitCode() == 0, shell.readAllStandardError().right(900));
        const QString printed = QString::fromUtf8(shell.readAllStandardOutput());
        for (const QString& line : shown.split('\n')) {
            QVERIFY2(printed.contains(line), qPrintable(line));
        }
    }

    void linksLeadSomewhere() {
        QStringList broken;
        for (const QString& page : pages()) {
            for (const QString& link : captures("\\]\\(([^):]+)\\)", textOf(page))) {
                const QString file = link.section('#', 0, 0);
                const QString anchor = link.section('#', 1);
                const QString target = file.isEmpty() ? page : QFileInfo(page).dir().filePath(file);
                const auto anchors = [&] {
                    return captures("^#+ (.*)", textOf(target).toLower())
                        .replaceInStrings(QRegularExpression("[^\\w -]"), "")
                        .replaceInStrings(" ", "-");
                };
                if (!QFileInfo::exists(target) || (!anchor.isEmpty() && !anchors().contains(anchor))) {
                    broken << QFileInfo(page).fileName() + ": " + link;
                }
            }
        }
        QCOMPARE(broken.join(", "), "");
    }
};

QUOTALAB_SUITE(ManualTest)
#include "manual_test.moc"
