#pragma once

#include "core/base/problem.h"
#include "core/config/config.h"

#include <string>

namespace quotalab {

/// The text to deploy, or no value if the config has errors. One file exports as that file with the edits. Several
/// export as one text that needs no other file, which is read again to confirm that it means the same.
Outcome<std::string> exportConfig(const Config& config);

} // namespace quotalab
