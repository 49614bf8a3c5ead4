#include "core/accountant/leveldb_store.h"
#include "core/base/random.h"
#include "tests/accountant/faulty_env.h"
#include "tests/support/first_problem.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;
using test::Fault;

class FaultsTest : public QObject {
    Q_OBJECT

    static constexpr int cyclesInARun = 3;

    struct Books {
        int cyclesCommitted = 0;
        Problems problems;
    };

    /// After cycle k, every account has accumulated k.
    static void run(const std::string& folder, leveldb::Env& env, std::size_t nameBytes, Books& books) {
        const auto store = openLevelDbStore(folder, &env);
        books.problems = store.problems;
        for (int cycle = 0; cycle < cyclesInARun && books.problems.empty(); ++cycle) {
            const Account ann{std::string(nameBytes, 'a'), 1, 1, 2, books.cyclesCommitted + 1.0};
            const Account bob{"bob", 1, 1, 2, books.cyclesCommitted + 1.0};
            books.problems = (*store.value)->writeMatches(std::vector<MatchChange>{{SlotId(cycle), &bob, 1}}, Sync::No);
            if (books.problems.empty()) {
                books.problems = (*store.value)->commitAccounts(std::vector{&ann, &bob});
            }
            books.cyclesCommitted += books.problems.empty() ? 1 : 0;
        }
    }

private slots:
    void usageSurvives_data() {
        QTest::addColumn<Fault>("fault");
        QTest::addColumn<int>("nameBytes");
        QTest::addColumn<int>("stride");
        QTest::newRow("a power cut") << Fault::PowerCut << 3 << 1;
        QTest::newRow("a failed sync") << Fault::FailedSync << 3 << 1;
        QTest::newRow("a full disk") << Fault::FullDisk << 3 << 1;
        QTest::newRow("a power cut, with cycles that fill LevelDB's log") << Fault::PowerCut << 9'000'000 << 331;
    }

    /// The fault strikes at each point in turn of a first run and one that continues it.
    void usageSurvives() {
        QFETCH(const Fault, fault);
        QFETCH(const int, nameBytes);
        QFETCH(const int, stride);
        Random random(1);
        for (int after = 0;; after += stride) {
            const QTemporaryDir parent;
            const std::string folder = parent.filePath("books").toStdString();
            test::FaultyEnv env(fault, after);
            Books books;
            for (int runs = 0; runs < 2 && books.problems.empty(); ++runs) {
                run(folder, env, nameBytes, books);
            }
            if (!env.hasStruck()) {
                QVERIFY(after >= 10 * stride);
                QCOMPARE(books.cyclesCommitted, 2 * cyclesInARun);
                return;
            }
            if (books.cyclesCommitted < 2 * cyclesInARun) {
                QCOMPARE(books.problems.at(0).code, "accountant-unusable");
                QVERIFY(books.problems[0].message.find("IO error") != std::string::npos);
            }
            if (fault != Fault::FullDisk) {
                env.dropUnsyncedData(after % 2 == 0 ? 0 : random.fraction());
            }

            const auto reopened = openLevelDbStore(folder);
            QVERIFY2(reopened.value, (std::to_string(after) + ": " + test::firstOf(reopened.problems)).c_str());
            const std::vector<Account> accounts = (*reopened.value)->load().value.value().accounts;
            const double cycles = accounts.empty() ? 0 : accounts.at(0).accumulatedUsage;
            // A cycle whose sync failed may have reached the disk all the same.
            QVERIFY(cycles == books.cyclesCommitted || cycles == books.cyclesCommitted + 1);
            QVERIFY(accounts.empty() || accounts.at(1).accumulatedUsage == cycles);
        }
    }
};

QUOTALAB_SUITE(FaultsTest)
#include "faults_test.moc"
