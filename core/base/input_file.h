#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"

#include <cstdint>
#include <memory>

namespace quotalab {

class Spool;

/// An input file is anything that a user names to be read: a file, a pipe, or "-" for standard input, plain or in gzip.
/// It can be read any number of times, on any thread. A pipe gives its bytes only once, so they are kept for as long as
/// a copy of this lives: pass the copy on, not the path.
class InputFile {
public:
    /// The path is bytes, in any encoding. Nothing is opened until it is read.
    InputFile(std::string path);
    InputFile(const char* path) : InputFile(std::string(path)) {}

    const std::string& path() const { return m_path; }
    bool exists() const;
    bool isFolder() const;
    /// Whether its path would not give the same bytes again, as with a pipe or a device.
    bool isPipe() const { return m_spool != nullptr; }
    /// Whether it is in gzip.
    bool isPacked() const;
    /// The bytes that a file takes up, or that a pipe has given so far.
    std::int64_t size() const;

    static constexpr std::int64_t headBytes = 1 << 20;
    /// Returns its start, unpacked, by which to tell what it is.
    Outcome<std::string> head() const;

    /// Waits until a pipe has given so many bytes, or has ended. Returns false if that was cancelled.
    bool receive(std::int64_t bytes, const Progress& progress) const;

    /// Damaged gzip unpacks to nonsense long before its checksum fails. So this returns the damage, if there is any, in
    /// place of the errors that a reader found in the text.
    Problems damageOr(Problems errors) const;

private:
    friend class InputStream;

    std::string m_path;
    std::shared_ptr<Spool> m_spool;
};

/// Input files in the order given. A pipe that is named twice is read once.
struct InputFiles : std::vector<InputFile> {
    InputFiles() = default;
    InputFiles(const std::vector<std::string>& paths);
    InputFiles(std::initializer_list<std::string> paths) : InputFiles(std::vector(paths)) {}

    /// Adds a file at the end, and returns it.
    InputFile add(const std::string& path);
};

/// Returns the error for a call that names standard input more than once, or nothing.
std::optional<std::string> standardInputTwiceIn(const std::vector<std::string>& paths);

/// Returns the path that the file would have if it were saved unpacked, which lacks any ".gz". It is empty for "-" and
/// for the names that a shell makes up for its pipes.
std::string plainPathOf(const std::string& path);

/// Returns the path of a file that another file names, which starts in that one's folder unless it is absolute.
std::string pathBeside(const std::string& neighbour, const std::string& path);

} // namespace quotalab
