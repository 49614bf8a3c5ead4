#pragma once

#include "core/promises/pool_sizes.h"

// These word promises and their cells, for the command line, the window and the report alike.
namespace quotalab {

/// Returns a short sentence without a full stop, such as "physics gets 1,024 cores within 30 minutes".
std::string sentenceOf(const Promise& promise);

/// Returns a value in the promise's unit, such as "38.7 %", "1,003 cores" or "6 minutes".
std::string valueText(const Promise& promise, double value);
/// Returns "kept", "broken" or "not tested".
std::string nameOf(PromiseStatus status);
/// Returns the margin, such as "+4 %", or nothing if the promise was not tested or is a condition.
std::string marginText(const Promise& promise, const Reading& reading);
/// Returns all that is known of a cell, in sentences: its value, its range over the seeds, and its cause.
std::string describe(const Promise& promise, const PromiseCell& cell);

/// Returns "4 of 6 promises kept" for example, and says how many were never tested.
std::string summaryOf(const Matrix& matrix);
/// Returns a sentence on the tolerance and the seeds.
std::string matrixNote(const Matrix& matrix);
/// Returns "960 to 2,560 cores" for example, or "none".
std::string sizesText(const PoolSizes& sizes, std::size_t promise);
/// Returns a sentence on which sizes were tried, and how.
std::string sizesNote(const PoolSizes& sizes);

} // namespace quotalab
