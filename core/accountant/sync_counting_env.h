#pragma once

#include <leveldb/env.h>

#include <atomic>
#include <memory>

namespace quotalab {

/// Counts the syncs that LevelDB really asks for, from any of its threads.
class SyncCountingEnv final : public leveldb::EnvWrapper {
public:
    using EnvWrapper::EnvWrapper;

    std::int64_t syncCount() const { return m_syncs; }

    leveldb::Status NewWritableFile(const std::string& name, leveldb::WritableFile** result) override {
        leveldb::Status status = target()->NewWritableFile(name, result);
        if (status.ok()) {
            *result = new CountedFile(*result, m_syncs);
        }
        return status;
    }

private:
    class CountedFile final : public leveldb::WritableFile {
    public:
        CountedFile(WritableFile* file, std::atomic<std::int64_t>& syncs) : m_file(file), m_syncs(syncs) {}

        leveldb::Status Append(const leveldb::Slice& data) override { return m_file->Append(data); }
        leveldb::Status Close() override { return m_file->Close(); }
        leveldb::Status Flush() override { return m_file->Flush(); }
        leveldb::Status Sync() override {
            ++m_syncs;
            return m_file->Sync();
        }

    private:
        std::unique_ptr<WritableFile> m_file;
        std::atomic<std::int64_t>& m_syncs;
    };

    std::atomic<std::int64_t> m_syncs = 0;
};

} // namespace quotalab
