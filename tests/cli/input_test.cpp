#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QProcess>
#include <QTest>

#include <filesystem>

using namespace quotalab;

/// Pipes, gzip and odd names, as a shell gives them.
class InputTest : public QObject {
    Q_OBJECT

    /// `q` is the program, and $odd is a name that is not UTF-8.
    test::Finished shell(const QString& script) const {
        QProcess bash;
        bash.setWorkingDirectory(m_program.path("."));
        bash.start("bash",
                   {"-ec", "export LC_ALL=C; odd=$'caf\\xe9'; q() { \"$0\" \"$@\"; }\n" + script, QUOTALAB_CLI});
        bash.closeWriteChannel();
        const bool hasEnded = bash.waitForFinished(120'000);
        const QByteArray out = bash.readAllStandardOutput();
        return {hasEnded ? bash.exitCode() : -1, out.isValidUtf8() ? QString::fromUtf8(out) : "not UTF-8",
                QString::fromUtf8(bash.readAllStandardError())};
    }

    test::Program m_program;

private slots:
    void initTestCase() {
        std::filesystem::copy(test::dataPath("pool"), m_program.path(".").toStdString());
        std::filesystem::copy(test::sourcePath("resources/lessons/15-promises.lesson.json"),
                              m_program.path("lesson").toStdString());
        m_program.write("promises",
                        R"({"format": "quotalab-promises", "version": 1, "promises": [{"holds": "true"}]})");
        m_program.write("scenario", R"({"format": "quotalab-scenario", "version": 1, "cycles": 2,
            "config": ["GROUP_NAMES = a", "GROUP_QUOTA_a = 3"], "machines": [{"name": "node", "count": 8}],
            "jobs": [{"user": "ann", "group": "a", "count": 9, "runtime": 600}]})");
        m_program.write("ad", "Cpus = 4\n");
    }

    void readsEveryFileAsItComes_data() {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("file");
        const auto row = [](const char* call, const char* file) {
            QTest::addRow("%s < %s", call, file) << call << file;
        };
        row("check @ --format csv", "scenario");
        row("check @ --format csv", "50-groups.conf");
        row("check @", "lesson");
        row("export @", "scenario");
        row("compare @ --config 50-groups.conf", "scenario");
        row("compare --config 50-groups.conf @ scenario", "scenario");
        row("compare scenario --config 50-groups.conf @", "50-groups.conf");
        row("verify scenario --promises @", "promises");
        row("eval --my @ Cpus", "ad");
        row("ads @", "any.long");
        for (const char* file : {"q.long", "status.json", "status.xml", "status.new", "status-af.txt", "userprio.long",
                                 "Accountantnew.log"}) {
            row("import 50-groups.conf @ -o -", file);
        }
    }

    void readsEveryFileAsItComes() {
        QFETCH(const QString, call);
        QFETCH(const QString, file);
        const auto with = [&](const QString& name) { return "q " + QString(call).replace('@', name); };
        const test::Finished plain = shell(with(file));
        QCOMPARE(plain.status, 0);
        QVERIFY(!plain.out.isEmpty());
        for (const QString& script :
             {"cat " + file + " | " + with("-"), with("<(gzip < " + file + ")"),
              "(head -c 5 " + file + " | gzip; tail -c +6 " + file + " | gzip) > $odd.gz; " + with("$odd.gz")}) {
            const test::Finished other = shell(script);
            QVERIFY2(other.status == 0 && other.out == plain.out, qPrintable(script + "\n" + other.err));
        }
    }

    void readsFifosThatAreWrittenInTurn() {
        const test::Finished import = shell(R"(q generate --count 1000 -o slots; mkfifo first second
            (cat slots > first; cat q.long > second) &
            q import first second -o - | cmp - <(q import slots q.long -o -))");
        QVERIFY2(import.status == 0, qPrintable(import.err));
    }

    void readsAnIncludedPipeOnceForSeveralNegotiators() {
        const test::Finished check = shell(R"(echo 'GROUP_NAMES = piped' |
            q check --negotiators A,B <(printf 'A.GROUP_QUOTA_piped = 1\ninclude : /dev/stdin\n') --format json)");
        QCOMPARE(check.json()["groups"][0]["name"].toString(), "piped");
    }

    void takesNamesThatAreNotUtf8() {
        const test::Finished run = shell(R"(mkdir -p $odd/$odd.d $odd/tmp; export TMPDIR=$PWD/$odd/tmp; cd $odd
            echo "include : ../$odd.part" > $odd.d/$odd.conf; cp ../50-groups.conf $odd.part
            q import $odd.d -o $odd.json --format json > summary; q import $odd.d -o $odd.json > /dev/null
            q export $odd.json -o $odd.conf --roles $odd.roles; test -s $odd.conf -a -d $odd.roles
            q simulate $odd.json --cycles 1 --no-findings > /dev/null
            q simulate $odd.json --cycles 1 --no-findings --accountant $odd.db > /dev/null
            q userprio $odd.db | grep -q group_physics
            cat summary)");
        QVERIFY2(run.status == 0, qPrintable(run.err));
        QVERIFY(run.json()["summary"][0].toString().contains("4 groups"));
        QCOMPARE(run.json()["scenario"].toString(), "caf\uFFFD.json");
        QVERIFY(shell("q check $odd.absent --format json").json()["problems"][0]["file"].isString());
        QVERIFY(shell("cp 50-groups.conf $odd.conf; q report scenario --config $odd.conf").out.contains("</html>"));
    }

    void says_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* script, int status, const char* words) {
            QTest::newRow(script) << script << status << words;
        };
        row("q import - - -o out", 2, "more than once");
        row("q simulate - --config -", 2, "more than once");
        row("q eval --my -", 2, "as arguments");
        row("(head -3 q.long; echo oops) | q import - -o out", 1, "-:4: error");
        row("gzip < q.long | head -c 900 > cut.gz; q import cut.gz -o out", 1,
            "cut.gz: error: This gzip file ends early");
        row("yes '# more' | q check -", 1, "limit of 16 MiB");
        row("yes '# more' | gzip -1 | q import - -o out", 1, "Unpacked, it is larger");
        row("q generate --count 2000 | TMPDIR=absent q ads -", 1, "Set TMPDIR");
        row("q check - <&-", 1, "-: error: Cannot read it");
        row("q check status.json", 1, "This is not a scenario");
        row("q ads -", 0, "-: warning: It is empty");
        row("q eval --my - Cpus", 0, "-: warning: It holds no ad");
        row("q check -", 0, "-: warning: It is empty");
        row("echo '# GROUP_NAMES = a' | q check - --strict", 1, "empty-config");
        row("sed 's/\"config\": [^]]*],//' scenario | q check -", 0, "empty-config");
        row("q simulate scenario --config <(true)", 0, "It is empty");
        row("(echo '```'; cat scenario) | q check -", 1, "Markdown code fence");
        row("(echo '// mine'; cat lesson) | q check -", 1, "This is a comment");
        row("q check promises", 1, "it is a file of promises");
        row("gzip < 50-groups.conf > part; echo 'include : part' | q check -", 0, "packed-config");
        row("q import - -o - < 50-groups.conf | q export -", 0, "Put it in the central manager's config.d.");
    }

    void says() {
        QFETCH(const QString, script);
        QFETCH(const QString, words);
        const test::Finished run = shell(script);
        QVERIFY2((run.out + run.err).contains(words), qPrintable(run.out + run.err));
        QTEST(run.status, "status");
    }
};

QUOTALAB_SUITE(InputTest)
#include "input_test.moc"
