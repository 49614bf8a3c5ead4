#pragma once

#include "core/base/input_file.h"

#include <cstdint>
#include <functional>
#include <string_view>

namespace quotalab {

/// Returns the file's bytes, unpacked. A file that has more than `maxBytes` of them is refused.
Outcome<std::string> readFile(const InputFile& file, std::int64_t maxBytes);

/// Whether the path is "-", or another name of the pipe or file that standard output goes to.
bool namesStandardOutput(const std::string& path);

/// Replaces a plain file in one step, with its owner and mode, so that a failure leaves the old one whole. It writes
/// through to standard output, a FIFO, a device, and a file whose owner could not be kept otherwise.
Problems writeFile(const std::string& path, std::string_view content);

/// Adds to the file that is being written. It returns false once a write has failed.
using WritePiece = std::function<bool(std::string_view)>;

/// Does the same for content that is too large to hold. If `produce` returns false, a plain file stays as it was.
Problems writeFileInPieces(const std::string& path, const std::function<bool(const WritePiece&)>& produce);

} // namespace quotalab
