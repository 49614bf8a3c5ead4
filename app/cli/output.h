#pragma once

#include "app/cli/command.h"

#include <string_view>

class QJsonDocument;

namespace quotalab::cli {

/// Writes to standard output, as it is. A write that fails is reported when the program ends.
void print(std::string_view text);
void printJson(const QJsonDocument& document);

/// Writes a line to standard error.
void printMessage(std::string_view line);

/// Writes each to standard error, unless it has been written before. Returns BadInput if one of them is an error.
ExitStatus report(const Problems& problems);

/// Flushes standard output. If some of it was lost, says so and returns false.
bool finishOutput();

} // namespace quotalab::cli
