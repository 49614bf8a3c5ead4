#pragma once

#include <leveldb/env.h>

#include <map>
#include <memory>
#include <mutex>

namespace quotalab {

/// Lets LevelDB open a database and change nothing on the disk. Opening always rewrites some files, so here what it
/// writes stays in memory.
class TrialEnv final : public leveldb::EnvWrapper {
public:
    using EnvWrapper::EnvWrapper;

    leveldb::Status NewWritableFile(const std::string& name, leveldb::WritableFile** result) override;
    leveldb::Status NewRandomAccessFile(const std::string& name, leveldb::RandomAccessFile** result) override;

    leveldb::Status CreateDir(const std::string& /*name*/) override { return {}; }
    leveldb::Status RemoveFile(const std::string& /*name*/) override { return {}; }
    leveldb::Status RenameFile(const std::string& /*from*/, const std::string& /*to*/) override { return {}; }
    leveldb::Status LockFile(const std::string& /*name*/, leveldb::FileLock** /*lock*/) override { return {}; }

private:
    std::mutex m_mutex; ///< LevelDB may start compacting on a thread of its own.
    std::map<std::string, std::shared_ptr<std::string>> m_written;
};

} // namespace quotalab
