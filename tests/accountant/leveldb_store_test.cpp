#include "core/accountant/leveldb_store.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>
#include <leveldb/db.h>

using namespace quotalab;

class LevelDbStoreTest : public QObject {
    Q_OBJECT

    static std::string refusal(const std::string& folder, IfMissing ifMissing = IfMissing::Create) {
        const auto store = openLevelDbStore(folder, ifMissing);
        const Problems problems = store.value ? (*store.value)->load().problems : store.problems;
        return problems.empty() ? "none" : problems.front().code;
    }

    static void put(const std::string& folder, const std::string& key, const std::string& value) {
        leveldb::Options options;
        options.create_if_missing = true;
        leveldb::DB* opened = nullptr;
        QVERIFY(leveldb::DB::Open(options, folder, &opened).ok());
        QVERIFY(std::unique_ptr<leveldb::DB>(opened)->Put({}, key, value).ok());
    }

private slots:
    void onlyAccountsAreSynced() {
        const QTemporaryDir folder;
        const auto store = openLevelDbStore(folder.path().toStdString(), IfMissing::Create).value.value();
        const std::int64_t opening = store->syncCount();
        const Account account{.name = "ann@example.org", .priorityFactor = 1000};
        QVERIFY(store->writeMatches(std::vector<MatchChange>(500, {SlotId(1), &account, 2})).empty());
        QCOMPARE(store->syncCount(), opening);
        QVERIFY(store->commitAccounts(std::vector<const Account*>(500, &account)).empty());
        QCOMPARE(store->syncCount(), opening + 1);
    }

    void formatVersion1StillOpens() {
        const QTemporaryDir copy;
        for (const QFileInfo& file : QDir(test::dataPath("accountant-v1").c_str()).entryInfoList(QDir::Files)) {
            QVERIFY(QFile::copy(file.filePath(), copy.filePath(file.fileName())));
        }
        const auto store = openLevelDbStore(copy.path().toStdString(), IfMissing::Fail).value.value();
        const StoredAccountant stored = store->load().value.value();
        // Two cycles a half-life of 60 s apart, with two slots held: 3 / 2 + 2 / 2.
        QVERIFY((stored.accounts == std::vector<Account>{{"a.ann@example.org", 2.5, 200, 2, 120, 1, 5}}));
        const MatchRecord record{"a.ann@example.org", 1};
        QVERIFY((stored.matches == std::map<SlotId, MatchRecord>{{SlotId(0), record}, {SlotId(1), record}}));
    }

    void aSecondUserIsRefused() {
        const QTemporaryDir folder;
        const auto first = openLevelDbStore(folder.path().toStdString(), IfMissing::Create);
        QCOMPARE(refusal(folder.path().toStdString() + "/."), "accountant-in-use");
    }

    void aFolderOfOtherFilesIsLeftAlone() {
        const QTemporaryDir folder;
        QVERIFY(QFile(folder.filePath("notes.txt")).open(QIODevice::WriteOnly));
        QCOMPARE(refusal(folder.path().toStdString()), "not-an-accountant");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files), QStringList{"notes.txt"});
    }

    void readingMakesNoAccountant() {
        const QTemporaryDir folder;
        QCOMPARE(refusal(folder.filePath("absent").toStdString(), IfMissing::Fail), "not-an-accountant");
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void unknownContentIsRefused() {
        const QTemporaryDir parent;
        const std::string folder = parent.filePath("books").toStdString();
        put(folder, "colour", "blue");
        QCOMPARE(refusal(folder), "not-an-accountant");
        put(folder, "format", "quotalab-accountant 2");
        QCOMPARE(refusal(folder), "newer-version");
        put(folder, "format", "quotalab-accountant 1");
        QCOMPARE(refusal(folder), "accountant-damaged");
    }
};

QUOTALAB_SUITE(LevelDbStoreTest)
#include "leveldb_store_test.moc"
