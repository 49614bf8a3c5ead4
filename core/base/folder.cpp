#include "core/base/folder.h"

#include "core/base/descriptor.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace quotalab {

Problems makeFolder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) {
        return {{Severity::Error, "unwritable-file", {path}, "Cannot make this folder: " + error.message() + "."}};
    }
    return {};
}

Outcome<std::vector<std::string>> namesInFolder(const std::string& path) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
        names.push_back(entry->path().filename());
    }
    if (error) {
        return {{},
                {{Severity::Error, "unreadable-file", {path}, "Cannot read this folder: " + error.message() + "."}}};
    }
    std::ranges::sort(names);
    return {std::move(names)};
}

std::string temporaryRoot() {
    const char* chosen = std::getenv("TMPDIR");
    return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

std::string temporaryPathPattern() {
    return temporaryRoot() + "/quotalab-XXXXXX";
}

ScratchFolder::ScratchFolder() : m_path(temporaryPathPattern()) {
    if (mkdtemp(m_path.data()) == nullptr) {
        m_failure = systemErrorText();
    }
}

ScratchFolder::~ScratchFolder() {
    if (std::error_code ignored; m_failure.empty()) {
        std::filesystem::remove_all(m_path, ignored);
    }
}

} // namespace quotalab
