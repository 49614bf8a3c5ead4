#pragma once

#include <leveldb/env.h>

#include <atomic>
#include <map>
#include <mutex>

namespace quotalab::test {

enum class Fault {
    PowerCut,   ///< From some operation on, nothing reaches the disk.
    FailedSync, ///< One sync fails.
    FullDisk,   ///< One write gets half way, and no later one starts.
};

/// The real file system, until a fault strikes.
class FaultyEnv final : public leveldb::EnvWrapper {
public:
    /// The fault strikes after so many of the operations that it can strike.
    FaultyEnv(Fault fault, int after) : EnvWrapper(Env::Default()), m_fault(fault), m_left(after) {}

    bool hasStruck() const { return m_left < 0; }
    /// Once the database is closed: cuts each file back to its last sync, and this share of what came after.
    void dropUnsyncedData(double keptShare) const;

    leveldb::Status NewWritableFile(const std::string& name, leveldb::WritableFile** result) override;
    leveldb::Status RemoveFile(const std::string& name) override;
    leveldb::Status RenameFile(const std::string& from, const std::string& to) override;

private:
    class File;

    bool isOff() { return m_fault == Fault::PowerCut && --m_left < 0; }

    Fault m_fault;
    std::atomic<int> m_left;
    std::mutex m_mutex;
    std::map<std::string, std::uintmax_t> m_syncedBytes;
};

} // namespace quotalab::test
