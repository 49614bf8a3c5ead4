#include "core/base/folder.h"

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

} // namespace quotalab
