#include "core/accountant/leveldb_store.h"
#include "core/base/random.h"
#include "core/scenario/scenario_file.h"
#include "tests/cli/program.h"
#include "tests/support/first_problem.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QProcess>
#include <QTest>
#include <QThread>

#include <csignal>

using namespace quotalab;

class DurabilityTest : public QObject {
    Q_OBJECT

    static constexpr int users = 20;

    /// Every cycle matches every job afresh, and each user gets just its ceiling.
    static QByteArray churningPool() {
        Scenario scenario{.config = {"CLAIM_WORKLIFE = 0\n"}, .cycles = 500'000};
        scenario.machines = {{.name = "node", .count = 2000}};
        for (int user = 0; user < users; ++user) {
            const std::string name = "u" + std::to_string(user);
            scenario.jobs.push_back({.user = name, .count = 10'000'000, .runtimes = {30}});
            scenario.submitters.push_back({.name = name, .ceiling = user % 5 + 1});
        }
        return QByteArray::fromStdString(scenarioJson(scenario));
    }

private slots:
    void aKilledRunLeavesAWholeCycle() {
        const test::Program program;
        program.write("pool.json", churningPool());
        Random random(1);
        // Ten accountants, so that some runs die while making one.
        for (int books = 0; books < 10; ++books) {
            const QString folder = program.path(QString::number(books));
            double cycles = 0;
            for (int kill = 0; kill < 20; ++kill) {
                const auto run = program.start({"simulate", "pool.json", "--accountant", folder});
                while (QDir(folder).isEmpty() && run->state() != QProcess::NotRunning) {
                    run->waitForFinished(1);
                }
                QThread::usleep(random.below(kill < 2 ? 3'000 : 80'000));
                run->kill();
                QVERIFY(run->waitForFinished());
                QVERIFY2(run->exitStatus() == QProcess::CrashExit, run->readAllStandardError());

                const Outcome<StoredAccountant> stored = readAccountant(folder.toStdString());
                QVERIFY2(stored.value, test::firstOf(stored.problems).c_str());
                const std::vector<Account>& accounts = stored.value->accounts;
                QVERIFY(accounts.size() == users || (accounts.empty() && cycles == 0));
                const double before = cycles;
                cycles = accounts.empty() ? 0 : accounts[0].accumulatedUsage / accounts[0].ceiling / 60;
                QVERIFY(cycles >= before);
                for (const Account& account : accounts) {
                    QCOMPARE(account.usage, account.ceiling);
                    QCOMPARE(account.accumulatedUsage, cycles * 60 * account.ceiling);
                }
            }

            QCOMPARE(program.run({"simulate", "pool.json", "--accountant", folder, "--cycles", "1"}).status, 0);
            const StoredAccountant stored = readAccountant(folder.toStdString()).value.value();
            std::map<std::string, double> charged;
            for (const auto& [slot, record] : stored.matches) {
                charged[record.submitter] += record.weight;
            }
            QCOMPARE(stored.accounts.size(), users);
            for (const Account& account : stored.accounts) {
                QCOMPARE(charged[account.name], account.ceiling);
            }
        }
    }

    void aSecondProgramIsTurnedAway() {
        const test::Program program;
        program.write("pool.json", churningPool());
        const auto first = program.start({"simulate", "pool.json", "--accountant", "books"});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(program.path("books/CURRENT")), 60'000);
        for (const QStringList& call :
             {QStringList{"simulate", "pool.json", "--accountant", "books"}, QStringList{"userprio", "books"},
              QStringList{"userprio", "books", "--reset"}}) {
            const test::Finished second = program.run(call);
            QCOMPARE(second.status, 1);
            QVERIFY2(second.err.contains("books: error: Another run"), qPrintable(second.err));
        }
        first->terminate();
        QVERIFY(first->waitForFinished());
        QCOMPARE(program.run({"userprio", "books", "--reset"}).status, 0);
        QCOMPARE(program.run({"userprio", "books", "--format", "json"}).out.simplified(), "[ ]");
    }

    void aSignalLeavesNoTemporaryFolder_data() {
        QTest::addColumn<int>("number");
        QTest::newRow("Ctrl-C") << SIGINT;
        QTest::newRow("kill") << SIGTERM;
        QTest::newRow("a closed terminal") << SIGHUP;
    }
    void aSignalLeavesNoTemporaryFolder() {
        QFETCH(const int, number);
        const test::Program program;
        program.write("pool.json", churningPool());
        const auto run = program.start({"simulate", "pool.json"});
        QTRY_VERIFY_WITH_TIMEOUT(!QDir(program.temporaryFolder()).isEmpty(), 60'000);
        QCOMPARE(kill(static_cast<pid_t>(run->processId()), number), 0);
        QVERIFY(run->waitForFinished());
        QCOMPARE(run->exitStatus(), QProcess::CrashExit); // by the signal, so that a calling script stops too
        QVERIFY(QDir(program.temporaryFolder()).isEmpty());
    }

    void aSaveThatFailsLeavesTheOldFile() {
        test::Program program;
        program.write("pool.json", churningPool());
        program.write("groups.conf", "GROUP_NAMES = a\nGROUP_QUOTA_a = 1\n");
        program.write("old", "as it was");
        program.limit(RLIMIT_FSIZE, 10);
        for (const QStringList& call : {QStringList{"export", "pool.json"}, QStringList{"import", "groups.conf"}}) {
            const test::Finished failed = program.run(call + QStringList{"-o", "old"});
            QCOMPARE(failed.status, 1);
            QVERIFY2(failed.err.contains("old: error: Cannot write it"), qPrintable(failed.err));
            QCOMPARE(program.read("old"), "as it was");
            QCOMPARE(QDir(program.path(".")).entryList(QDir::Files), (QStringList{"groups.conf", "old", "pool.json"}));
        }
    }
};

QUOTALAB_SUITE(DurabilityTest)
#include "durability_test.moc"
