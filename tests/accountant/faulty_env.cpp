#include "tests/accountant/faulty_env.h"

#include <filesystem>

namespace quotalab::test {

using leveldb::Status;

class FaultyEnv::File final : public leveldb::WritableFile {
public:
    File(FaultyEnv& env, WritableFile* file, std::uintmax_t& syncedBytes)
        : m_env(env), m_file(file), m_syncedBytes(syncedBytes) {}

    Status Append(const leveldb::Slice& data) override {
        if (m_env.m_fault == Fault::FullDisk && --m_env.m_left < 0) {
            m_file->Append({data.data(), m_env.m_left == -1 ? data.size() / 2 : 0});
            return Status::IOError("No space left on device");
        }
        m_bytes += data.size();
        return m_env.isOff() ? Status::IOError("No power") : m_file->Append(data);
    }

    /// No real sync is needed, because dropUnsyncedData() decides what lasts.
    Status Sync() override {
        if (m_env.isOff() || (m_env.m_fault == Fault::FailedSync && --m_env.m_left == -1)) {
            return Status::IOError("Input/output error");
        }
        m_syncedBytes = m_bytes;
        return m_file->Flush();
    }

    Status Close() override { return m_file->Close(); }
    Status Flush() override { return m_file->Flush(); }

private:
    FaultyEnv& m_env;
    std::unique_ptr<WritableFile> m_file;
    std::uintmax_t& m_syncedBytes;
    std::uintmax_t m_bytes = 0;
};

Status FaultyEnv::NewWritableFile(const std::string& name, leveldb::WritableFile** result) {
    Status status = isOff() ? Status::IOError("No power") : target()->NewWritableFile(name, result);
    if (status.ok()) {
        const std::scoped_lock lock(m_mutex);
        *result = new File(*this, *result, m_syncedBytes[name] = 0);
    }
    return status;
}

Status FaultyEnv::RemoveFile(const std::string& name) {
    return isOff() ? Status::IOError("No power") : target()->RemoveFile(name);
}

Status FaultyEnv::RenameFile(const std::string& from, const std::string& to) {
    return isOff() ? Status::IOError("No power") : target()->RenameFile(from, to);
}

void FaultyEnv::dropUnsyncedData(double keptShare) const {
    for (const auto& [name, synced] : m_syncedBytes) {
        if (std::filesystem::exists(name)) {
            const auto unsynced = static_cast<double>(std::filesystem::file_size(name) - synced);
            std::filesystem::resize_file(name, synced + static_cast<std::uintmax_t>(unsynced * keptShare));
        }
    }
}

} // namespace quotalab::test
