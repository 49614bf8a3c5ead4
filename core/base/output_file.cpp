#include "core/base/output_file.h"

#include "core/base/files.h"

#include <cstdio>
#include <fcntl.h>
#include <random>
#include <sys/stat.h>

namespace quotalab {
namespace {

constexpr const char* openFilesFolder = "/proc/self/fd/";

/// It follows a link to a file that is not there yet too, which std::filesystem::canonical() does not.
std::filesystem::path targetOfLinks(std::filesystem::path path) {
    for (std::error_code error; std::filesystem::is_symlink(path, error);) {
        path = path.parent_path() / std::filesystem::read_symlink(path, error);
    }
    return path;
}

} // namespace

OutputFile::OutputFile(const std::string& path) {
    if (namesStandardOutput(path)) {
        std::fflush(stdout);
        m_file = Descriptor(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
        check(m_file.isOpen());
        return;
    }
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    // A file that is read-only could still be replaced, but its owner has asked that it stay.
    if (!check(exists ? access(path.c_str(), W_OK) == 0 : errno == ENOENT && !path.empty())) {
        return;
    }
    if ((exists && !S_ISREG(old.st_mode)) || !openDraft(path, exists ? &old : nullptr)) {
        m_file = Descriptor(open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
        check(m_file.isOpen());
    }
}

/// Returns false if a new file cannot be given the owner of the one that it would replace.
bool OutputFile::openDraft(const std::string& path, const struct stat* old) {
    m_target = targetOfLinks(path);
    const std::filesystem::path folder = m_target.has_parent_path() ? m_target.parent_path() : ".";
    m_draft = folder / (".quotalab-" + std::to_string(std::random_device()()));
    const mode_t mode = old != nullptr ? S_IRUSR | S_IWUSR : DEFFILEMODE;
    // A draft without a name leaves nothing behind if the program is killed. NFS has none, and naming one takes /proc.
    if (access(openFilesFolder, X_OK) == 0) {
        m_file = Descriptor(open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode));
    }
    if (!m_file.isOpen()) {
        m_file = Descriptor(open(m_draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
        m_draftHasName = m_file.isOpen();
    }
    // A change of owner clears the set-id bits, so the mode comes second.
    if (!check(m_file.isOpen()) || old == nullptr ||
        (fchown(m_file.number(), old->st_uid, old->st_gid) == 0 &&
         fchmod(m_file.number(), old->st_mode & ALLPERMS) == 0)) {
        return true;
    }
    dropDraft();
    m_target.clear();
    return false;
}

void OutputFile::dropDraft() {
    if (std::exchange(m_draftHasName, false)) {
        unlink(m_draft.c_str());
    }
}

bool OutputFile::check(bool hasWorked) {
    if (!hasWorked && m_failure.empty()) {
        m_failure = systemErrorText();
    }
    return m_failure.empty();
}

bool OutputFile::write(std::string_view piece) {
    return m_failure.empty() && check(m_file.writeAll(piece));
}

void OutputFile::finish() {
    if (!m_failure.empty() || m_target.empty() || !check(fdatasync(m_file.number()) == 0)) {
        return;
    }
    const std::string nameless = openFilesFolder + std::to_string(m_file.number());
    m_draftHasName =
        m_draftHasName || check(linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, m_draft.c_str(), AT_SYMLINK_FOLLOW) == 0);
    if (m_draftHasName && check(std::rename(m_draft.c_str(), m_target.c_str()) == 0)) {
        m_draftHasName = false;
    }
}

} // namespace quotalab
