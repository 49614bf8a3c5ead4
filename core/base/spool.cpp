#include "core/base/spool.h"

#include "core/base/folder.h"

#include <algorithm>
#include <cstdlib>
#include <fcntl.h>
#include <poll.h>

namespace quotalab {
namespace {

constexpr std::size_t spoolPieceBytes = 256 << 10;
constexpr std::size_t spoolMemoryBytes = 16 * spoolPieceBytes;
constexpr std::int64_t mostSpooledBytes = std::int64_t{16} << 30;

int copyOfStandardInput() {
    // If the caller closed it, Qt has taken its number. Nothing that was inherited has this flag.
    if (fcntl(STDIN_FILENO, F_GETFD) == FD_CLOEXEC) {
        errno = EBADF;
        return -1;
    }
    return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
}

} // namespace

bool Spool::receive(std::int64_t bytes, const Progress& progress) {
    const std::scoped_lock lock(m_mutex);
    if (!m_pipe && !awaitWriter(progress)) {
        return false;
    }
    std::string piece;
    while (m_size < bytes && !m_hasEnded) {
        if (progress && !progress(0, 0)) {
            return false;
        }
        piece.resize(spoolPieceBytes);
        piece.resize(m_pipe->read(piece));
        m_hasEnded = piece.size() < spoolPieceBytes;
        m_problems = m_pipe->problems();
        keep(piece);
    }
    return true;
}

Outcome<std::size_t> Spool::read(std::int64_t offset, std::span<char> buffer) {
    receive(offset + std::ssize(buffer));
    const std::scoped_lock lock(m_mutex);
    if (m_size < offset + std::ssize(buffer) && !m_problems.empty()) {
        return {{}, m_problems};
    }
    buffer = buffer.first(std::min(buffer.size(), static_cast<std::size_t>(m_size - offset)));
    std::size_t count =
        offset < std::ssize(m_start) ? m_start.copy(buffer.data(), buffer.size(), static_cast<std::size_t>(offset)) : 0;
    while (count < buffer.size()) {
        const ssize_t more = pread(m_rest.number(), &buffer[count], buffer.size() - count,
                                   offset + static_cast<off_t>(count) - std::ssize(m_start));
        if (more <= 0) {
            fail("unreadable-file", "Cannot read its temporary copy: " + systemErrorText() + ".");
            return {{}, m_problems};
        }
        count += static_cast<std::size_t>(more);
    }
    return {count};
}

std::int64_t Spool::size() const {
    const std::scoped_lock lock(m_mutex);
    return m_size;
}

bool Spool::isPacked() {
    receive(1);
    const std::scoped_lock lock(m_mutex);
    return m_pipe->isPacked();
}

/// A plain open() of a FIFO that nobody writes to could not be cancelled.
bool Spool::awaitWriter(const Progress& progress) {
    constexpr int waitMs = 100;
    const bool isStandardInput = m_path == "-";
    if (!m_silentPipe.isOpen()) {
        m_silentPipe = Descriptor(isStandardInput ? copyOfStandardInput()
                                                  : open(m_path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    }
    if (m_silentPipe.isOpen()) {
        for (pollfd wanted{m_silentPipe.number(), POLLIN, 0}; poll(&wanted, 1, waitMs) <= 0;) {
            if (progress && !progress(0, 0)) {
                return false;
            }
        }
        if (!isStandardInput) {
            fcntl(m_silentPipe.number(), F_SETFL, 0);
        }
    }
    m_pipe.emplace(std::move(m_silentPipe), m_path);
    return true;
}

void Spool::keep(std::string_view piece) {
    if (m_start.size() < spoolMemoryBytes) {
        m_start += piece;
    } else if (m_size >= mostSpooledBytes) {
        return fail("limit", "It is larger than the limit of " + std::to_string(mostSpooledBytes >> 30) +
                                 " GiB for a pipe. Save it to a file first.");
    } else {
        if (!m_rest.isOpen()) {
            std::string name = temporaryPathPattern();
            m_rest = Descriptor(mkostemp(name.data(), O_CLOEXEC));
            if (m_rest.isOpen()) {
                unlink(name.c_str());
            }
        }
        if (!m_rest.isOpen() || !m_rest.writeAll(piece)) {
            const std::string cause = systemErrorText();
            return fail("unreadable-file", "Cannot keep a copy of this pipe in " + temporaryRoot() + ": " + cause +
                                               ". Set TMPDIR to another folder, or give a file.");
        }
    }
    m_size += std::ssize(piece);
}

void Spool::fail(const char* code, const std::string& message) {
    m_hasEnded = true;
    m_problems = {{Severity::Error, code, {m_path}, message}};
}

} // namespace quotalab
