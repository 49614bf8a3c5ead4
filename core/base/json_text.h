#pragma once

#include "core/base/input_file.h"

#include <QJsonObject>

#include <string_view>

namespace quotalab {

/// Parses JSON that a person may have typed or pasted. An error has the code "json-syntax", the line and the cause. A
/// key that an object has twice is a warning. Anything but an object gives an empty one.
Outcome<QJsonObject> parseJsonObject(std::string_view json, const std::string& file);

/// Whether the start of a file is that of a JSON object or a list of them, perhaps after a comment or a Markdown fence.
bool startsLikeJsonObject(std::string_view head);

/// Whether the file is meant as one of Quotalab's own, valid or not, where `kind` is such as "scenario". Either its
/// name ends in ".KIND.json", or its "format" is "quotalab-KIND".
bool isOwnJsonFile(const InputFile& file, const std::string& kind);

} // namespace quotalab
