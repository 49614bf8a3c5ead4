#pragma once

#include "core/base/problem.h"

namespace quotalab {

enum class FolderUse {
    Read,
    Change,
    ChangeOrMake, ///< The folder may also be missing or empty.
};

/// The folder of an accountant, locked while this lives. Readers share it, and one who changes it has it alone.
class AccountantFolder {
public:
    explicit AccountantFolder(std::string path) : m_path(std::move(path)) {}
    ~AccountantFolder();
    AccountantFolder(const AccountantFolder&) = delete;
    AccountantFolder& operator=(const AccountantFolder&) = delete;

    /// Locks it, once, and sees whether its files can be an accountant's. It writes no file.
    Problems take(FolderUse use);

    const std::string& path() const { return m_path; }
    /// False while it is new.
    bool holdsDatabase() const;
    bool holdsTables() const;

    Problems failure(const char* code, const std::string& message) const;
    Problems damaged(const std::string& cause) const;

private:
    Problems lock(FolderUse use);
    Problems checkFiles(FolderUse use) const;

    std::string m_path;
    int m_descriptor = -1;
};

} // namespace quotalab
