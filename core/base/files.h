#pragma once

#include "core/base/problem.h"

#include <cstdint>
#include <string_view>

namespace quotalab {

/// The file's bytes, unchanged. A file of more than `maxBytes` is refused.
Outcome<std::string> readFile(const std::string& path, std::int64_t maxBytes);

/// Replaces the file in one step, so that a failure leaves the old one whole.
Problems writeFile(const std::string& path, std::string_view content);

} // namespace quotalab
