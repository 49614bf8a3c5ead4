#pragma once

#include "core/benchmark/benchmarks.h"

// The benchmarks of untidy pools, real policies and large trees. Each throws BenchmarkStopped if it cannot finish.
namespace quotalab {

Measurements measureUntidyPools(const BenchmarkOptions& options);
Measurements measurePreemption(const BenchmarkOptions& options);
Measurements measureGrowth(const BenchmarkOptions& options);
Measurements measureFindings(const BenchmarkOptions& options);
Measurements measureLargeQueue(const BenchmarkOptions& options);

} // namespace quotalab
