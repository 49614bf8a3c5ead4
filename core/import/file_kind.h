#pragma once

#include "core/base/input_file.h"

namespace quotalab {

enum class FileKind { Config, Ads, AdTable, AccountantLog, Empty };

/// Tells a file by its first part. What cannot be imported gets an error that says what to give instead.
/// It takes in the rest of a pipe too, because whoever writes to it may write the next file only afterwards. If that is
/// cancelled, there is neither a value nor a problem.
Outcome<FileKind> kindOfFile(const InputFile& file, const Progress& progress = {});

} // namespace quotalab
