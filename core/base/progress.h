#pragma once

#include <cstdint>
#include <functional>

namespace quotalab {

/// Called on the working thread as long work advances. Returning false cancels the work. May be empty.
using Progress = std::function<bool(std::int64_t done, std::int64_t total)>;

} // namespace quotalab
