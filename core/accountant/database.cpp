#include "core/accountant/database.h"

#include "core/accountant/trial_env.h"

#include <QString>

namespace quotalab {
namespace {

/// In place of LevelDB's diary, the file LOG.
class NoLogger final : public leveldb::Logger {
public:
    void Logv(const char* /*format*/, std::va_list /*arguments*/) override {}
};

leveldb::ReadOptions verified() {
    leveldb::ReadOptions options;
    options.verify_checksums = true;
    options.fill_cache = false;
    return options;
}

Problems problemsOf(const leveldb::Status& status, const AccountantFolder& folder) {
    return status.IsCorruption() || status.IsNotFound()
               ? folder.damaged(status.ToString())
               : folder.failure("accountant-unusable", "Cannot open the accountant. " + status.ToString() + ".");
}

Problems checkFormat(const AccountantFolder& folder, const std::string& format) {
    if (!format.starts_with(records::formatPrefix)) {
        return folder.failure("not-an-accountant", "This is another program's LevelDB database.");
    }
    const int version = QString::fromStdString(format.substr(records::formatPrefix.size())).toInt();
    if (version > records::formatVersion) {
        return folder.failure("newer-version", "This accountant has format version " + std::to_string(version) +
                                                   ", from a newer Quotalab. This one reads up to version " +
                                                   std::to_string(records::formatVersion) + ".");
    }
    return version >= 1 ? Problems{} : folder.damaged("its format version makes no sense");
}

} // namespace

Outcome<std::unique_ptr<leveldb::DB>> openDatabase(const AccountantFolder& folder, leveldb::Env& env) {
    static NoLogger noLogger;
    leveldb::Options options;
    options.env = &env;
    options.info_log = &noLogger;
    options.create_if_missing = true;
    options.paranoid_checks = true;
    // Every cycle rewrites every account, and each full buffer costs a few syncs of housekeeping.
    options.write_buffer_size = std::size_t{16} << 20U;
    leveldb::DB* database = nullptr;
    if (const leveldb::Status status = leveldb::DB::Open(options, folder.path(), &database); !status.ok()) {
        return {{}, problemsOf(status, folder)};
    }
    return {std::unique_ptr<leveldb::DB>(database)};
}

Outcome<records::Decoder> readRecords(const AccountantFolder& folder, leveldb::DB& database) {
    std::string format;
    bool empty = true;
    bool sensible = true;
    records::Decoder decoder;
    const leveldb::Status found = database.Get(verified(), std::string(records::formatKey), &format);
    if (!found.ok() && !found.IsNotFound()) {
        return {{}, folder.damaged(found.ToString())};
    }
    const std::unique_ptr<leveldb::Iterator> record(database.NewIterator(verified()));
    for (record->SeekToFirst(); record->Valid() && sensible; record->Next()) {
        const std::string key = record->key().ToString();
        sensible = key == records::formatKey || decoder.add(key, record->value().ToString());
        empty = false;
    }
    if (!record->status().ok()) {
        return {{}, folder.damaged(record->status().ToString())};
    }
    if (empty) {
        // A run that was killed before its first write leaves no record, and no table either.
        return folder.holdsTables() ? Outcome<records::Decoder>{{}, folder.damaged("its records cannot be found")}
                                    : Outcome<records::Decoder>{std::move(decoder)};
    }
    if (Problems problems = checkFormat(folder, format); !problems.empty()) {
        return {{}, std::move(problems)};
    }
    if (!sensible) {
        return {{}, folder.damaged("a record makes no sense")};
    }
    return {std::move(decoder)};
}

Outcome<records::Decoder> inspectDatabase(const AccountantFolder& folder, leveldb::Env& env) {
    if (!folder.holdsDatabase()) {
        return {records::Decoder()};
    }
    TrialEnv trial(&env);
    const auto database = openDatabase(folder, trial);
    return database.value ? readRecords(folder, **database.value) : Outcome<records::Decoder>{{}, database.problems};
}

} // namespace quotalab
