#include "core/accountant/folder.h"

#include "core/base/folder.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>

namespace quotalab {
namespace {

constexpr auto noAccountant = "There is no accountant here. \"simulate --accountant\" makes one.";

std::vector<std::string> entriesOf(const std::string& path) {
    return namesInFolder(path).value.value_or(std::vector<std::string>());
}

/// What a run leaves that was killed while it made the database.
bool isLeftFromMaking(const std::string& name) {
    return name == "LOCK" || name == "MANIFEST-000001" || name == "000001.dbtmp";
}

} // namespace

AccountantFolder::~AccountantFolder() {
    if (m_descriptor >= 0) {
        close(m_descriptor);
    }
}

Problems AccountantFolder::take(FolderUse use) {
    std::error_code missing;
    const std::filesystem::file_status folder = std::filesystem::status(m_path, missing);
    if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder)) {
        return failure("not-an-accountant", "This is a file, and an accountant is a folder.");
    }
    if (!std::filesystem::exists(folder) && use != FolderUse::ChangeOrMake) {
        return failure("not-an-accountant", noAccountant);
    }
    if (!makeFolder(m_path).empty()) {
        return failure("accountant-unusable", "Cannot make this folder.");
    }
    if (Problems problems = lock(use); !problems.empty()) {
        return problems;
    }
    if (Problems problems = checkFiles(use); !problems.empty()) {
        return problems;
    }
    if (use != FolderUse::Read && access(m_path.c_str(), W_OK) != 0) {
        return failure("accountant-read-only", "This folder is read-only, so no accountant can be kept in it.");
    }
    return {};
}

/// LevelDB's own lock lets a second open within one process through, and a lock file would outlast a killed run.
Problems AccountantFolder::lock(FolderUse use) {
    m_descriptor = open(m_path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (m_descriptor >= 0 && flock(m_descriptor, (use == FolderUse::Read ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0) {
        return {};
    }
    return errno == EWOULDBLOCK ? failure("accountant-in-use", "Another run is using this accountant.")
                                : failure("accountant-unusable",
                                          "Cannot open this folder: " + std::generic_category().message(errno) + ".");
}

Problems AccountantFolder::checkFiles(FolderUse use) const {
    if (holdsDatabase()) {
        return {};
    }
    const std::vector<std::string> entries = entriesOf(m_path);
    if (entries.empty() && use != FolderUse::ChangeOrMake) {
        return failure("not-an-accountant", noAccountant);
    }
    if (std::ranges::all_of(entries, isLeftFromMaking)) {
        return {};
    }
    if (std::ranges::any_of(entries, [](const std::string& name) { return name.starts_with("MANIFEST-"); })) {
        return damaged("its file CURRENT is missing");
    }
    return failure("not-an-accountant", std::string("This folder holds other files and no accountant.") +
                                            (use == FolderUse::ChangeOrMake ? " Name a new or empty one." : ""));
}

bool AccountantFolder::holdsDatabase() const {
    return std::ranges::count(entriesOf(m_path), "CURRENT") > 0;
}

bool AccountantFolder::holdsTables() const {
    return std::ranges::any_of(entriesOf(m_path), [](const std::string& name) { return name.ends_with(".ldb"); });
}

Problems AccountantFolder::failure(const char* code, const std::string& message) const {
    return {{Severity::Error, code, {m_path}, message}};
}

Problems AccountantFolder::damaged(const std::string& cause) const {
    return failure("accountant-damaged", "The accountant is damaged, and was left as it is: " + cause +
                                             ". Restore a copy, or start afresh in another folder.");
}

} // namespace quotalab
