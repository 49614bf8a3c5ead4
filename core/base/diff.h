#pragma once

#include <string>
#include <string_view>

namespace quotalab {

/// The hunks of a unified diff, with three lines of context. Empty if the texts have the same lines.
std::string unifiedDiff(std::string_view before, std::string_view after);

} // namespace quotalab
