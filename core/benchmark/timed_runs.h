#pragma once

#include "core/benchmark/benchmarks.h"
#include "core/benchmark/cost.h"
#include "core/simulation/simulate.h"

// The runs that the benchmarks time. Each throws BenchmarkStopped if it fails or is cancelled.
namespace quotalab {

/// 1,440 at the default interval, and only a few in a quick benchmark.
std::int64_t cyclesOfADay(const BenchmarkOptions& options);

/// The built-in scenario of this name, cut to a few cycles in a quick benchmark.
Scenario dayOf(const std::string& name, const BenchmarkOptions& options);

Result wholeRun(const Scenario& scenario, const RunOptions& options);

Cost costOfRun(const Scenario& scenario, const BenchmarkOptions& options,
               AccountantPlace place = AccountantPlace::Memory);

} // namespace quotalab
