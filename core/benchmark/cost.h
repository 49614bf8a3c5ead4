#pragma once

#include <cstdint>
#include <functional>

namespace quotalab {

/// What some work cost the whole process. Memory is resident, and 0 where the system does not say.
struct Cost {
    double cpuSeconds = 0; ///< Of all threads, with the kernel's part.
    double wallSeconds = 0;
    std::int64_t peakBytes = 0;
    std::int64_t addedBytes = 0; ///< How far the peak is above what the process held before.
};

Cost costOf(const std::function<void()>& work);

inline double mebibytes(std::int64_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

} // namespace quotalab
