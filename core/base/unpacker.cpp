#include "core/base/unpacker.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <zlib.h>

namespace quotalab {
namespace {

constexpr std::size_t unpackerInputBytes = 64 << 10;
constexpr int gzipOnly = 16 + MAX_WBITS;

} // namespace

Unpacker::Unpacker(Descriptor file, std::string path) : m_path(std::move(path)), m_file(std::move(file)) {
    if (!m_file.isOpen()) {
        failToRead();
        return;
    }
    m_input.resize(unpackerInputBytes);
    if (isAtGzip()) {
        m_stream = std::make_unique<z_stream>();
        if (inflateInit2(m_stream.get(), gzipOnly) != Z_OK) {
            throw std::bad_alloc();
        }
    }
}

Unpacker::~Unpacker() {
    if (m_stream) {
        inflateEnd(m_stream.get());
    }
}

std::size_t Unpacker::read(std::span<char> buffer) {
    std::size_t count = 0;
    while (count < buffer.size() && !m_hasEnded) {
        count += isPacked() ? unpackInto(buffer.subspan(count)) : copyInto(buffer.subspan(count));
    }
    return count;
}

/// Returns whether so many unused bytes are at hand, after reading more if need be.
bool Unpacker::has(std::size_t bytes) {
    while (m_unused.size() < bytes) {
        const std::size_t kept = m_unused.size();
        if (kept > 0) {
            std::memmove(m_input.data(), m_unused.data(), kept);
        }
        const ssize_t more = ::read(m_file.number(), &m_input[kept], m_input.size() - kept);
        if (more < 0) {
            failToRead();
        }
        m_unused = std::span(m_input).first(kept + static_cast<std::size_t>(std::max<ssize_t>(more, 0)));
        if (more <= 0) {
            return false;
        }
    }
    return true;
}

bool Unpacker::isAtGzip() {
    return has(2) && m_unused[0] == 0x1f && m_unused[1] == 0x8b;
}

void Unpacker::use(std::size_t bytes) {
    m_unused = m_unused.subspan(bytes);
    m_offset += static_cast<std::int64_t>(bytes);
}

std::size_t Unpacker::copyInto(std::span<char> buffer) {
    if (!has(1)) {
        m_hasEnded = true;
        return 0;
    }
    const std::size_t count = std::min(buffer.size(), m_unused.size());
    std::memcpy(buffer.data(), m_unused.data(), count);
    use(count);
    return count;
}

std::size_t Unpacker::unpackInto(std::span<char> buffer) {
    // A whole gzip member ends in its checksum, so output is never left over once the input has ended.
    if (!has(1)) {
        fail("damaged-gzip", "This gzip file ends early, so it was cut short. Copy or make it again.");
        return 0;
    }
    const auto room = static_cast<uInt>(std::min<std::size_t>(buffer.size(), 1 << 30));
    m_stream->next_in = m_unused.data();
    m_stream->avail_in = static_cast<uInt>(m_unused.size());
    m_stream->next_out = reinterpret_cast<Bytef*>(buffer.data());
    m_stream->avail_out = room;
    const int status = inflate(m_stream.get(), Z_NO_FLUSH);
    use(m_unused.size() - m_stream->avail_in);
    const std::size_t count = room - m_stream->avail_out;
    if (status == Z_STREAM_END) {
        endMember();
    } else if (status == Z_MEM_ERROR) {
        throw std::bad_alloc();
    } else if (status != Z_OK) {
        const std::string cause = m_stream->msg != nullptr ? m_stream->msg : zError(status);
        fail("damaged-gzip", "This gzip file is damaged: " + cause + ". Copy or make it again.");
    }
    return count;
}

void Unpacker::endMember() {
    if (!has(1)) {
        m_hasEnded = true;
    } else if (isAtGzip()) {
        inflateReset(m_stream.get());
    } else {
        fail("damaged-gzip", "Its gzip data is followed by something that is not gzip. If files were joined, give each "
                             "by itself.");
    }
}

void Unpacker::failToRead() {
    fail("unreadable-file", "Cannot read it: " + systemErrorText() + ".");
}

/// Only the first failure counts, since it is the cause of any other.
void Unpacker::fail(const char* code, const std::string& message) {
    if (!std::exchange(m_hasEnded, true)) {
        m_problems = {{Severity::Error, code, {m_path}, message}};
    }
}

} // namespace quotalab
