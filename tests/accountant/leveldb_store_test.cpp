#include "core/accountant/leveldb_store.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>
#include <leveldb/db.h>

#include <unistd.h>

using namespace quotalab;

class LevelDbStoreTest : public QObject {
    Q_OBJECT

    const Account m_ann{"ann@example.org", 2, 1000, 3, 180};
    std::optional<QTemporaryDir> m_folder;

    std::string path() const { return m_folder->path().toStdString(); }

    QMap<QString, QByteArray> files() const {
        QMap<QString, QByteArray> contents;
        for (const QFileInfo& entry : QDir(m_folder->path()).entryInfoList(QDir::Files | QDir::Hidden)) {
            QFile file(entry.filePath());
            contents[entry.fileName()] = file.open(QIODevice::ReadOnly) ? file.readAll() : "unreadable";
        }
        return contents;
    }

    void write(const QString& name, const QByteArray& content) const {
        QFile file(m_folder->filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(content) == content.size());
    }

    void put(const std::string& key, const std::string& value) const {
        leveldb::Options options;
        options.create_if_missing = true;
        leveldb::DB* opened = nullptr;
        QVERIFY(leveldb::DB::Open(options, path(), &opened).ok());
        QVERIFY(std::unique_ptr<leveldb::DB>(opened)->Put({}, key, value).ok());
    }

    void keepAnn() const {
        QVERIFY(openLevelDbStore(path()).value.value()->commitAccounts(std::vector{&m_ann}).empty());
    }

    void copySample(const std::string& name) const {
        for (const QFileInfo& file : QDir(test::dataPath(name).c_str()).entryInfoList(QDir::Files)) {
            QVERIFY(QFile::copy(file.filePath(), m_folder->filePath(file.fileName())));
        }
    }

    /// What running, reading and resetting all say, if they agree and change nothing.
    std::string refusal() const {
        const auto codeOf = [](const Problems& problems) { return problems.empty() ? "none" : problems.front().code; };
        const auto before = files();
        const std::string code = codeOf(openLevelDbStore(path()).problems);
        const bool agreed = codeOf(readAccountant(path()).problems) == code && codeOf(resetAccountant(path())) == code;
        return !agreed ? "they disagree" : files() != before ? "changed after " + code : code;
    }

private slots:
    void init() { m_folder.emplace(); }

    void onlyAccountsAreSynced() {
        const auto store = openLevelDbStore(path()).value.value();
        const std::int64_t opening = store->syncCount();
        QVERIFY(store->writeMatches(std::vector<MatchChange>(500, {SlotId(1), &m_ann, 2}), Sync::No).empty());
        QCOMPARE(store->syncCount(), opening);
        QVERIFY(store->commitAccounts(std::vector(500, &m_ann)).empty());
        QCOMPARE(store->syncCount(), opening + 1);
    }

    void everyFormatStillOpensAndGoesOn_data() {
        QTest::addColumn<QString>("sample");
        QTest::newRow("version 1") << "accountant-v1";
        QTest::newRow("version 2") << "accountant-v2";
    }
    void everyFormatStillOpensAndGoesOn() {
        QFETCH(const QString, sample);
        copySample(sample.toStdString());
        const auto untouched = files();
        StoredAccountant stored = readAccountant(path()).value.value();
        QCOMPARE(files(), untouched);
        // Two cycles a half-life of 60 s apart, with two slots held: 3 / 2 + 2 / 2.
        QVERIFY((stored.accounts == std::vector<Account>{{"a.ann@example.org", 2.5, 200, 2, 120, 1, 5}}));
        const MatchRecord record{"a.ann@example.org", 1};
        QVERIFY((stored.matches == std::map<SlotId, MatchRecord>{{SlotId(0), record}, {SlotId(1), record}}));

        stored.accounts[0].priority = 7;
        QVERIFY(openLevelDbStore(path())
                    .value.value()
                    ->commitAccounts(std::vector<const Account*>{stored.accounts.data()})
                    .empty());
        QVERIFY(readAccountant(path()).value == stored);
    }

    void theLastWriteOfAnAccountCounts() {
        const auto store = openLevelDbStore(path()).value.value();
        Account ann = m_ann;
        for (const bool single : {false, true, false}) {
            ++ann.priority;
            QVERIFY((single ? store->commitAccount(ann) : store->commitAccounts(std::vector<const Account*>{&ann}))
                        .empty());
            QVERIFY(store->load().value.value().accounts == std::vector{ann});
        }
    }

    void aResetForgetsEverything() {
        copySample("accountant-v1");
        QVERIFY(resetAccountant(path()).empty());
        QVERIFY(readAccountant(path()).value == StoredAccountant{});
    }

    void aSecondUserIsRefused() {
        const auto first = openLevelDbStore(path() + "/.");
        QCOMPARE(refusal(), "accountant-in-use");
    }

    void aFolderOfOtherFilesIsLeftAlone() {
        write("LOG", "my notes");
        QCOMPARE(refusal(), "not-an-accountant");
        QCOMPARE(openLevelDbStore(path() + "/LOG").problems.at(0).code, "not-an-accountant");
    }

    void readingMakesNoAccountant() {
        QCOMPARE(readAccountant(path() + "/absent").problems.at(0).code, "not-an-accountant");
        QCOMPARE(resetAccountant(path()).at(0).code, "not-an-accountant");
        QVERIFY(QDir(m_folder->path()).isEmpty());
    }

    void unknownContentIsLeftAlone() {
        put("colour", "blue");
        QCOMPARE(refusal(), "not-an-accountant");
        put("format", "quotalab-accountant 3");
        QCOMPARE(refusal(), "newer-version");
        put("format", "quotalab-accountant 1");
        QCOMPARE(refusal(), "accountant-damaged");
    }

    void aDamagedFileIsLeftAlone() {
        keepAnn();
        const auto whole = files();
        int damaged = 0;
        for (const auto& [name, content] : whole.toStdMap()) {
            if (content.isEmpty()) {
                continue;
            }
            QByteArray flipped = content;
            flipped[content.size() / 4] ^= 1;
            for (const QByteArray& broken : {flipped, content.first(content.size() / 2), QByteArray()}) {
                write(name, broken);
                QCOMPARE(name + ": " + refusal().c_str(), name + ": accountant-damaged");
            }
            QVERIFY(QFile::remove(m_folder->filePath(name)));
            QCOMPARE(refusal(), "accountant-damaged");
            write(name, content);
            ++damaged;
        }
        QCOMPARE(damaged, 3); // CURRENT, the manifest and the table
        QVERIFY(readAccountant(path()).value.value().accounts == std::vector{m_ann});
    }

    void aReadOnlyFolderCanOnlyBeRead() {
        keepAnn();
        const auto before = files();
        QVERIFY(QFile::setPermissions(m_folder->path(), QFile::Permissions(0x5555)));
        // Nothing is read-only to root.
        constexpr uid_t nobody = 65534;
        const bool wasRoot = geteuid() == 0;
        const auto restore = qScopeGuard([&] {
            QVERIFY(!wasRoot || setresuid(0, 0, 0) == 0);
            QFile::setPermissions(m_folder->path(), QFile::Permissions(0x7700));
        });
        QVERIFY(!wasRoot || setresuid(nobody, nobody, 0) == 0);
        QCOMPARE(openLevelDbStore(path()).problems.at(0).code, "accountant-read-only");
        QCOMPARE(resetAccountant(path()).at(0).code, "accountant-read-only");
        QVERIFY(readAccountant(path()).value.value().accounts == std::vector{m_ann});
        QCOMPARE(files(), before);
    }
};

QUOTALAB_SUITE(LevelDbStoreTest)
#include "leveldb_store_test.moc"
