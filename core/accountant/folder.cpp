#include "core/accountant/folder.h"

#include <QDir>

#include <algorithm>
#include <fcntl.h>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>

namespace quotalab {
namespace {

constexpr auto noAccountant = "There is no accountant here. \"simulate --accountant\" makes one.";

QStringList entriesOf(const std::string& path, const QStringList& patterns = {}) {
    return QDir(QString::fromStdString(path))
        .entryList(patterns, QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
}

/// What a run leaves that was killed while it made the database.
bool isLeftFromMaking(const QString& name) {
    return name == u"LOCK" || name == u"MANIFEST-000001" || name == u"000001.dbtmp";
}

} // namespace

AccountantFolder::~AccountantFolder() {
    if (m_descriptor >= 0) {
        close(m_descriptor);
    }
}

Problems AccountantFolder::take(FolderUse use) {
    const QFileInfo folder(QString::fromStdString(m_path));
    if (folder.exists() && !folder.isDir()) {
        return failure("not-an-accountant", "This is a file, and an accountant is a folder.");
    }
    if (!folder.exists() && use != FolderUse::ChangeOrMake) {
        return failure("not-an-accountant", noAccountant);
    }
    if (!QDir().mkpath(folder.filePath())) {
        return failure("accountant-unusable", "Cannot make this folder.");
    }
    if (Problems problems = lock(use); !problems.empty()) {
        return problems;
    }
    if (Problems problems = checkFiles(use); !problems.empty()) {
        return problems;
    }
    if (use != FolderUse::Read && !QFileInfo(folder.filePath()).isWritable()) {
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
    const QStringList entries = entriesOf(m_path);
    if (entries.isEmpty() && use != FolderUse::ChangeOrMake) {
        return failure("not-an-accountant", noAccountant);
    }
    if (std::ranges::all_of(entries, isLeftFromMaking)) {
        return {};
    }
    if (!entriesOf(m_path, {"MANIFEST-[0-9]*"}).isEmpty()) {
        return damaged("its file CURRENT is missing");
    }
    return failure("not-an-accountant", std::string("This folder holds other files and no accountant.") +
                                            (use == FolderUse::ChangeOrMake ? " Name a new or empty one." : ""));
}

bool AccountantFolder::holdsDatabase() const {
    return !entriesOf(m_path, {"CURRENT"}).isEmpty();
}

bool AccountantFolder::holdsTables() const {
    return !entriesOf(m_path, {"*.ldb"}).isEmpty();
}

Problems AccountantFolder::failure(const char* code, const std::string& message) const {
    return {{Severity::Error, code, {m_path}, message}};
}

Problems AccountantFolder::damaged(const std::string& cause) const {
    return failure("accountant-damaged", "The accountant is damaged, and was left as it is: " + cause +
                                             ". Restore a copy, or start afresh in another folder.");
}

} // namespace quotalab
