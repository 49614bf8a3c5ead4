#include "core/benchmark/timed_runs.h"

#include "core/benchmark/workloads.h"

namespace quotalab {

std::int64_t cyclesOfADay(const BenchmarkOptions& options) {
    return options.quick ? 3 : 1440;
}

Scenario dayOf(const std::string& name, const BenchmarkOptions& options) {
    Scenario scenario = benchmarkScenario(name);
    scenario.cycles = options.quick ? cyclesOfADay(options) : scenario.cycles;
    return scenario;
}

Result wholeRun(const Scenario& scenario, const RunOptions& options) {
    Result result = valueOrStop(simulate(scenario, options));
    if (std::ssize(result.time) < scenario.cycles) {
        throw BenchmarkStopped();
    }
    return result;
}

Cost costOfRun(const Scenario& scenario, const BenchmarkOptions& options, AccountantPlace place) {
    return costOf([&] { wholeRun(scenario, {.accountant = place, .progress = options.progress}); });
}

} // namespace quotalab
