#pragma once

#include "core/base/problem.h"

namespace quotalab {

/// Makes the folder and those above it, unless they are there.
Problems makeFolder(const std::string& path);

} // namespace quotalab
