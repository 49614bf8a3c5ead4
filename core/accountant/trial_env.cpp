#include "core/accountant/trial_env.h"

#include <algorithm>

namespace quotalab {
namespace {

/// LevelDB reads a file only once it has finished writing it.
class FileInMemory final : public leveldb::WritableFile, public leveldb::RandomAccessFile {
public:
    explicit FileInMemory(std::shared_ptr<std::string> bytes) : m_bytes(std::move(bytes)) {}

    leveldb::Status Append(const leveldb::Slice& data) override {
        m_bytes->append(data.data(), data.size());
        return {};
    }
    leveldb::Status Close() override { return {}; }
    leveldb::Status Flush() override { return {}; }
    leveldb::Status Sync() override { return {}; }

    leveldb::Status Read(std::uint64_t offset, std::size_t size, leveldb::Slice* result,
                         char* /*scratch*/) const override {
        const std::size_t start = std::min<std::uint64_t>(offset, m_bytes->size());
        *result = {m_bytes->data() + start, std::min(size, m_bytes->size() - start)};
        return {};
    }

private:
    std::shared_ptr<std::string> m_bytes;
};

} // namespace

leveldb::Status TrialEnv::NewWritableFile(const std::string& name, leveldb::WritableFile** result) {
    const std::scoped_lock lock(m_mutex);
    *result = new FileInMemory(m_written[name] = std::make_shared<std::string>());
    return {};
}

leveldb::Status TrialEnv::NewRandomAccessFile(const std::string& name, leveldb::RandomAccessFile** result) {
    const std::scoped_lock lock(m_mutex);
    const auto written = m_written.find(name);
    if (written == m_written.end()) {
        return target()->NewRandomAccessFile(name, result);
    }
    *result = new FileInMemory(written->second);
    return {};
}

} // namespace quotalab
