#pragma once

#include "core/base/descriptor.h"
#include "core/base/problem.h"

#include <cstdint>
#include <span>

struct gzFile_s;

namespace quotalab {

/// An unpacker reads an open file once, through zlib, which unpacks gzip and passes anything else on as it is.
class Unpacker {
public:
    /// If the file is not open, errno must say why. `path` is the name that problems give.
    Unpacker(Descriptor file, std::string path);
    ~Unpacker();
    Unpacker(const Unpacker&) = delete;
    Unpacker& operator=(const Unpacker&) = delete;

    /// Fills the buffer, unless the file ends or fails first, and returns how many bytes it got.
    std::size_t read(std::span<char> buffer);
    bool isPacked() const;
    /// The bytes of the file that have been used, as they are stored.
    std::int64_t offset() const;
    /// Empty unless it has failed.
    const Problems& problems() const { return m_problems; }

private:
    void fail(const char* code, const std::string& message);
    void checkEnd();

    std::string m_path;
    int m_descriptor;
    gzFile_s* m_file = nullptr;
    bool m_hasEnded = false;
    Problems m_problems;
};

} // namespace quotalab
