#include "core/accountant/leveldb_store.h"

#include "core/accountant/records.h"
#include "core/accountant/sync_counting_env.h"

#include <QDir>
#include <QLockFile>
#include <leveldb/db.h>
#include <leveldb/write_batch.h>

namespace quotalab {
namespace {

constexpr auto lockName = "quotalab.lock";

leveldb::ReadOptions verified() {
    leveldb::ReadOptions options;
    options.verify_checksums = true;
    return options;
}

leveldb::WriteOptions synced() {
    leveldb::WriteOptions options;
    options.sync = true;
    return options;
}

class LevelDbStore final : public AccountantStore {
public:
    explicit LevelDbStore(const std::string& folder)
        : m_folder(folder), m_directory(QString::fromStdString(folder)), m_lock(m_directory.filePath(lockName)) {}

    Problems open(IfMissing ifMissing) {
        Problems problems = prepareFolder(ifMissing);
        if (problems.empty()) {
            problems = lock();
        }
        if (problems.empty()) {
            problems = openDatabase();
        }
        return problems.empty() ? checkFormat() : problems;
    }

    Outcome<StoredAccountant> load() override {
        StoredAccountant stored;
        const std::unique_ptr<leveldb::Iterator> record(m_database->NewIterator(verified()));
        for (record->SeekToFirst(); record->Valid(); record->Next()) {
            const std::string key = record->key().ToString();
            if (key != records::formatKey && !records::decode(key, record->value().ToString(), stored)) {
                return {{}, failure("accountant-damaged", "The accountant is damaged: a record makes no sense.")};
            }
        }
        if (!record->status().ok()) {
            return {{}, check(record->status(), "read")};
        }
        return {std::move(stored)};
    }

    Problems writeMatches(std::span<const MatchChange> changes) override {
        m_batch.Clear();
        for (const MatchChange& change : changes) {
            records::encode(change, m_record);
            if (change.account == nullptr) {
                m_batch.Delete(m_record.key);
            } else {
                m_batch.Put(m_record.key, m_record.value);
            }
        }
        return check(m_database->Write({}, &m_batch), "write");
    }

    Problems commitAccounts(std::span<const Account* const> accounts) override {
        m_batch.Clear();
        for (const Account* account : accounts) {
            records::encode(*account, m_record);
            m_batch.Put(m_record.key, m_record.value);
        }
        return check(m_database->Write(synced(), &m_batch), "write");
    }

    std::int64_t syncCount() const override { return m_env.syncCount(); }

private:
    Problems failure(const char* code, const std::string& message) const {
        return {{Severity::Error, code, {m_folder}, message}};
    }

    Problems check(const leveldb::Status& status, const std::string& action) const {
        if (status.ok()) {
            return {};
        }
        return failure(status.IsCorruption() ? "accountant-damaged" : "accountant-unusable",
                       "Cannot " + action + " the accountant. " + status.ToString() + ".");
    }

    Problems prepareFolder(IfMissing ifMissing) const {
        if (m_directory.exists("CURRENT")) {
            return {};
        }
        if (ifMissing == IfMissing::Fail) {
            return failure("not-an-accountant", "There is no accountant here. \"simulate --accountant\" makes one.");
        }
        // Our lock without a database is what a run leaves that was killed while it made one.
        const bool foreign = m_directory.exists() && !m_directory.exists(lockName) &&
                             !m_directory.isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        if (foreign) {
            return failure("not-an-accountant",
                           "This folder holds other files and no accountant. Name a new or empty one.");
        }
        return QDir().mkpath(m_directory.path()) ? Problems{}
                                                 : failure("accountant-unusable", "Cannot make this folder.");
    }

    /// LevelDB's own lock lets a second open within one process through, and is released when that one fails.
    Problems lock() {
        m_lock.setStaleLockTime(0);
        if (m_lock.tryLock()) {
            return {};
        }
        return m_lock.error() == QLockFile::LockFailedError
                   ? failure("accountant-in-use", "Another run is using this accountant.")
                   : failure("accountant-unusable", "Cannot write in this folder, which opening an accountant needs.");
    }

    Problems openDatabase() {
        leveldb::Options options;
        options.env = &m_env;
        options.create_if_missing = true;
        options.paranoid_checks = true;
        // Every cycle rewrites every account, and each full buffer costs a few syncs of housekeeping.
        options.write_buffer_size = std::size_t{16} << 20U;
        leveldb::DB* database = nullptr;
        const leveldb::Status status = leveldb::DB::Open(options, m_folder, &database);
        m_database.reset(database);
        return check(status, "open");
    }

    Problems checkFormat() {
        const std::string key(records::formatKey);
        std::string format;
        const leveldb::Status status = m_database->Get(verified(), key, &format);
        if (status.IsNotFound() && isEmpty()) {
            format = std::string(records::formatPrefix) + std::to_string(records::formatVersion);
            return check(m_database->Put(synced(), key, format), "write");
        }
        if (!status.ok() && !status.IsNotFound()) {
            return check(status, "read");
        }
        if (!format.starts_with(records::formatPrefix)) {
            return failure("not-an-accountant", "This is another program's LevelDB database.");
        }
        const std::string version = format.substr(records::formatPrefix.size());
        if (version != std::to_string(records::formatVersion)) {
            return failure("newer-version", "This accountant has format version " + version +
                                                ", from a newer Quotalab. This one reads version " +
                                                std::to_string(records::formatVersion) + ".");
        }
        return {};
    }

    bool isEmpty() const {
        const std::unique_ptr<leveldb::Iterator> record(m_database->NewIterator(verified()));
        record->SeekToFirst();
        return !record->Valid();
    }

    std::string m_folder;
    QDir m_directory;
    QLockFile m_lock;
    SyncCountingEnv m_env;
    std::unique_ptr<leveldb::DB> m_database;
    leveldb::WriteBatch m_batch;
    records::Record m_record;
};

} // namespace

Outcome<std::unique_ptr<AccountantStore>> openLevelDbStore(const std::string& folder, IfMissing ifMissing) {
    auto store = std::make_unique<LevelDbStore>(folder);
    if (Problems problems = store->open(ifMissing); !problems.empty()) {
        return {{}, std::move(problems)};
    }
    return {std::move(store)};
}

} // namespace quotalab
