#include "core/accountant/leveldb_store.h"

#include "core/accountant/database.h"
#include "core/accountant/sync_counting_env.h"

#include <leveldb/write_batch.h>

#include <set>
#include <utility>

namespace quotalab {
namespace {

class LevelDbStore final : public AccountantStore {
public:
    LevelDbStore(const std::string& folder, leveldb::Env* env)
        : m_folder(folder), m_env(env != nullptr ? env : leveldb::Env::Default()) {}

    /// Moves the log into a table. A log that was cut short looks like a crash, but a table shows the damage.
    ~LevelDbStore() override {
        if (m_database) {
            const leveldb::Slice noKeys;
            m_database->CompactRange(&noKeys, &noKeys);
        }
    }

    Problems open(FolderUse use) {
        if (Problems problems = m_folder.take(use); !problems.empty()) {
            return problems;
        }
        Outcome<records::Decoder> found = inspectDatabase(m_folder, m_env);
        if (!found.value) {
            return found.problems;
        }
        m_singleKeys.insert(found.value->keysOfSingleAccounts().begin(), found.value->keysOfSingleAccounts().end());
        auto database = openDatabase(m_folder, m_env);
        m_database = std::move(database.value).value_or(nullptr);
        return database.problems;
    }

    Outcome<StoredAccountant> load() override {
        const Outcome<records::Decoder> found = readRecords(m_folder, *m_database);
        return {found.value ? std::optional(found.value->stored()) : std::nullopt, found.problems};
    }

    Problems writeMatches(std::span<const MatchChange> changes, Sync sync) override {
        for (const MatchChange& change : changes) {
            records::encode(change, m_record);
            if (change.account == nullptr) {
                m_batch.Delete(m_record.key);
            } else {
                m_batch.Put(m_record.key, m_record.value);
            }
        }
        return writeBatch(sync);
    }

    Problems commitAccounts(std::span<const Account* const> accounts) override {
        for (const std::string& key : std::exchange(m_singleKeys, {})) {
            m_batch.Delete(key);
        }
        records::encode(accounts, m_record);
        m_batch.Put(m_record.key, m_record.value);
        return writeBatch(Sync::Yes);
    }

    Problems commitAccount(const Account& account) override {
        records::encode(account, m_record);
        m_singleKeys.insert(m_record.key);
        m_batch.Put(m_record.key, m_record.value);
        return writeBatch(Sync::Yes);
    }

    std::int64_t syncCount() const override { return m_env.syncCount(); }

    Problems clear() {
        const std::unique_ptr<leveldb::Iterator> record(m_database->NewIterator({}));
        for (record->SeekToFirst(); record->Valid(); record->Next()) {
            m_batch.Delete(record->key());
        }
        return writeBatch(Sync::Yes);
    }

private:
    /// Every batch names the format, because any unsynced one may be lost.
    Problems writeBatch(Sync sync) {
        m_batch.Put(std::string(records::formatKey), m_format);
        leveldb::WriteOptions options;
        options.sync = sync == Sync::Yes;
        const leveldb::Status status = m_database->Write(options, &m_batch);
        m_batch.Clear();
        if (status.ok()) {
            return {};
        }
        return m_folder.failure("accountant-unusable", "Cannot write the accountant. " + status.ToString() +
                                                           ". The usage of the cycles before is safe.");
    }

    const std::string m_format = std::string(records::formatPrefix) + std::to_string(records::formatVersion);
    AccountantFolder m_folder;
    SyncCountingEnv m_env;
    std::unique_ptr<leveldb::DB> m_database;
    std::set<std::string> m_singleKeys;
    leveldb::WriteBatch m_batch;
    records::Record m_record;
};

} // namespace

Outcome<std::unique_ptr<AccountantStore>> openLevelDbStore(const std::string& folder, leveldb::Env* env) {
    auto store = std::make_unique<LevelDbStore>(folder, env);
    if (Problems problems = store->open(FolderUse::ChangeOrMake); !problems.empty()) {
        return {{}, std::move(problems)};
    }
    return {std::move(store)};
}

Outcome<StoredAccountant> readAccountant(const std::string& folder) {
    AccountantFolder taken(folder);
    if (Problems problems = taken.take(FolderUse::Read); !problems.empty()) {
        return {{}, std::move(problems)};
    }
    const Outcome<records::Decoder> found = inspectDatabase(taken, *leveldb::Env::Default());
    return {found.value ? std::optional(found.value->stored()) : std::nullopt, found.problems};
}

Problems resetAccountant(const std::string& folder) {
    LevelDbStore store(folder, nullptr);
    const Problems problems = store.open(FolderUse::Change);
    return problems.empty() ? store.clear() : problems;
}

} // namespace quotalab
