#pragma once

#include "core/base/progress.h"
#include "core/base/unpacker.h"

#include <mutex>

namespace quotalab {

/// A spool keeps what a pipe has given, unpacked, so that it can be read again. It takes no more from the pipe than it
/// is asked for. The start stays in memory, and the rest goes to a nameless file in the temporary folder.
/// Any thread may call it.
class Spool {
public:
    explicit Spool(std::string path) : m_path(std::move(path)) {}

    /// Waits until it holds so many bytes, or the pipe has ended or failed. Returns false if that was cancelled.
    bool receive(std::int64_t bytes, const Progress& progress = {});
    /// Returns how many bytes it got, which are too few only at the end, or the error that came before them.
    Outcome<std::size_t> read(std::int64_t offset, std::span<char> buffer);

    std::int64_t size() const;
    bool isPacked();

private:
    bool awaitWriter(const Progress& progress);
    void keep(std::string_view piece);
    void fail(const char* code, const std::string& message);

    const std::string m_path;
    mutable std::mutex m_mutex;
    Descriptor m_silentPipe; ///< Open only until the pipe's first bytes come.
    std::optional<Unpacker> m_pipe;
    std::string m_start;
    Descriptor m_rest;
    std::int64_t m_size = 0;
    bool m_hasEnded = false;
    Problems m_problems;
};

} // namespace quotalab
