#pragma once

#include "core/base/problem.h"

namespace quotalab {

enum class FileKind { Config, Ads, AdTable, AccountantLog, Empty };

/// Tells a file by its first part. What cannot be imported gets an error that says what to give instead.
Outcome<FileKind> kindOfFile(const std::string& path);

} // namespace quotalab
