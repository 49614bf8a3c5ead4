#pragma once

#include "core/promises/verify.h"

namespace quotalab::test {

/// Reads a scenario from its keys but "format" and "version". Throws if it has errors.
Scenario scenarioOf(const std::string& keys);
/// Returns one of the problems that the benchmarks solve.
Scenario problemNamed(const std::string& name);

const PromiseCell& cellOf(const Matrix& matrix, std::size_t promise, const std::string& situation);

} // namespace quotalab::test
