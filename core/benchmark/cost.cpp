#include "core/benchmark/cost.h"

#include "core/benchmark/machine.h"

#include <chrono>
#include <ctime>
#include <fstream>
#include <malloc.h>

namespace quotalab {
namespace {

std::int64_t peakResidentBytes() {
    return kernelBytes("/proc/self/status", "VmHWM");
}

/// Memory that earlier work freed would otherwise count for this work, or hide it.
void resetResidentPeak() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
}

} // namespace

Cost costOf(const std::function<void()>& work) {
    resetResidentPeak();
    const std::int64_t heldBefore = peakResidentBytes();
    const auto wallStart = std::chrono::steady_clock::now();
    const std::clock_t cpuStart = std::clock();
    work();
    const double cpuSeconds = static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC;
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wallStart;
    const std::int64_t peak = peakResidentBytes();
    return {cpuSeconds, wall.count(), peak, peak - heldBefore};
}

} // namespace quotalab
