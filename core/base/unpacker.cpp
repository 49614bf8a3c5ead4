#include "core/base/unpacker.h"

#include <new>
#include <zlib.h>

namespace quotalab {

Unpacker::Unpacker(Descriptor file, std::string path) : m_path(std::move(path)), m_descriptor(file.number()) {
    if (!file.isOpen()) {
        fail("unreadable-file", "Cannot read it: " + systemErrorText() + ".");
        return;
    }
    m_file = gzdopen(m_descriptor, "rb");
    if (m_file == nullptr) {
        throw std::bad_alloc();
    }
    file.release();
    // zlib silently drops whatever follows the gzip data. With so small a buffer, checkEnd() finds it still unread.
    gzbuffer(m_file, 256);
}

Unpacker::~Unpacker() {
    gzclose(m_file);
}

std::size_t Unpacker::read(std::span<char> buffer) {
    if (m_hasEnded) {
        return 0;
    }
    const std::size_t count = gzfread(buffer.data(), 1, buffer.size(), m_file);
    if (count < buffer.size()) {
        m_hasEnded = true;
        checkEnd();
    }
    return count;
}

bool Unpacker::isPacked() const {
    return m_file != nullptr && gzdirect(m_file) == 0;
}

std::int64_t Unpacker::offset() const {
    return gzoffset(m_file);
}

void Unpacker::fail(const char* code, const std::string& message) {
    m_hasEnded = true;
    m_problems = {{Severity::Error, code, {m_path}, message}};
}

void Unpacker::checkEnd() {
    int status = Z_OK;
    std::string cause = gzerror(m_file, &status);
    cause.erase(0, cause.find(' ') + 1); // It starts with the descriptor's number.
    if (status == Z_BUF_ERROR) {
        fail("damaged-gzip", "This gzip file ends early, so it was cut short. Copy or make it again.");
    } else if (status == Z_DATA_ERROR) {
        fail("damaged-gzip", "This gzip file is damaged: " + cause + ". Copy or make it again.");
    } else if (status != Z_OK) {
        fail("unreadable-file", "Cannot read it: " + cause + ".");
    } else if (char next = 0; isPacked() && ::read(m_descriptor, &next, 1) > 0) {
        fail("damaged-gzip", "Its gzip data is followed by something that is not gzip. If files were joined, give each "
                             "by itself.");
    }
}

} // namespace quotalab
