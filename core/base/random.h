#pragma once

#include <cstdint>
#include <random>

namespace quotalab {

/// A seeded source that gives the same numbers everywhere, which the standard distributions do not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_engine(seed) {}

    /// From 0 up to but not including 1.
    double fraction() { return static_cast<double>(m_engine() >> 11U) * 0x1p-53; }

    /// From 0 up to but not including `bound`, which must be positive.
    std::int64_t below(std::int64_t bound) {
        return static_cast<std::int64_t>(m_engine() % static_cast<std::uint64_t>(bound));
    }

private:
    std::mt19937_64 m_engine;
};

} // namespace quotalab
