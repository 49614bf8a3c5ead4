#pragma once

#include "core/base/descriptor.h"
#include "core/base/problem.h"

#include <cstdint>
#include <memory>
#include <span>

struct z_stream_s;

namespace quotalab {

/// An unpacker reads an open file once. It unpacks gzip through zlib, and passes anything else on as it is.
/// It does not use gzread(), which silently drops whatever follows the gzip data.
class Unpacker {
public:
    /// If the file is not open, errno must say why. `path` is the name that problems give. It waits for the first
    /// two bytes, which tell whether the file is packed.
    Unpacker(Descriptor file, std::string path);
    ~Unpacker();
    Unpacker(const Unpacker&) = delete;
    Unpacker& operator=(const Unpacker&) = delete;

    /// Fills the buffer, unless the file ends or fails first, and returns how many bytes it got.
    std::size_t read(std::span<char> buffer);
    bool isPacked() const { return m_stream != nullptr; }
    /// The bytes of the file that have been used, as they are stored.
    std::int64_t offset() const { return m_offset; }
    /// Empty unless it has failed.
    const Problems& problems() const { return m_problems; }

private:
    bool has(std::size_t bytes);
    bool isAtGzip();
    void use(std::size_t bytes);
    std::size_t copyInto(std::span<char> buffer);
    std::size_t unpackInto(std::span<char> buffer);
    void endMember();
    void failToRead();
    void fail(const char* code, const std::string& message);

    std::string m_path;
    Descriptor m_file;
    std::vector<unsigned char> m_input;
    std::span<unsigned char> m_unused;    ///< This is a part of `m_input`.
    std::unique_ptr<z_stream_s> m_stream; ///< There is none unless the file is packed.
    std::int64_t m_offset = 0;
    bool m_hasEnded = false;
    Problems m_problems;
};

} // namespace quotalab
