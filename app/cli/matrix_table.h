#pragma once

#include "core/promises/verify.h"

namespace quotalab::cli {

/// Returns "[2] physics gets 1,024 cores" for example. The number is its index, as in JSON and in errors.
std::string numberedSentence(const std::vector<Promise>& promises, std::size_t promise);

/// Prints the margins, with a row for each situation, and then the worst cell of each broken promise.
void printMatrix(const Matrix& matrix);

} // namespace quotalab::cli
