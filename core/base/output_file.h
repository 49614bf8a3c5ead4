#pragma once

#include "core/base/descriptor.h"

#include <filesystem>

struct stat;

namespace quotalab {

/// An output file does the work of writeFile(). It stands in for QSaveFile, which takes only names that are UTF-8.
/// A plain file stays as it was until finish() succeeds, unless only writing into it can keep its owner.
class OutputFile {
public:
    explicit OutputFile(const std::string& path);
    ~OutputFile() { dropDraft(); }
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Returns false once anything has failed.
    bool write(std::string_view piece);
    void finish();
    /// The cause of the first failure. Empty while there is none.
    const std::string& failure() const { return m_failure; }

private:
    bool openDraft(const std::string& path, const struct stat* old);
    void dropDraft();
    bool check(bool hasWorked);

    Descriptor m_file;
    std::filesystem::path m_target; ///< What the draft replaces. Empty if the path is written through.
    std::filesystem::path m_draft;
    bool m_draftHasName = false;
    std::string m_failure;
};

} // namespace quotalab
