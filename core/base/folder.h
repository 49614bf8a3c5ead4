#pragma once

#include "core/base/problem.h"

namespace quotalab {

/// Makes the folder and those above it, unless they are there.
Problems makeFolder(const std::string& path);

/// Returns the names of all that the folder holds, in the order of their bytes.
Outcome<std::vector<std::string>> namesInFolder(const std::string& path);

/// Returns TMPDIR, or else /tmp.
std::string temporaryRoot();
/// Returns a path in that folder for mkstemp() or mkdtemp() to complete.
std::string temporaryPathPattern();

/// A new folder in the temporary one, which is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::string& path() const { return m_path; }
    /// Why it could not be made. Empty if it was.
    const std::string& failure() const { return m_failure; }

private:
    std::string m_path;
    std::string m_failure;
};

} // namespace quotalab
