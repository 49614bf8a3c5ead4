#pragma once

#include <cstdint>

namespace quotalab {

/// A seeded source that gives the same numbers everywhere, which the standard distributions do not promise. It is
/// Steele, Lea and Flood's SplitMix64, so making one costs nothing.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(seed) {}

    /// A source of its own for each `key`, however much has been drawn from the others.
    Random branch(std::uint64_t key) const { return Random(mixed(m_state ^ mixed(key + step))); }

    /// From 0 up to but not including 1.
    double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    /// From 0 up to but not including `bound`, which must be positive.
    std::int64_t below(std::int64_t bound) {
        return static_cast<std::int64_t>(next() % static_cast<std::uint64_t>(bound));
    }

private:
    static constexpr std::uint64_t step = 0x9e3779b97f4a7c15U;

    static std::uint64_t mixed(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31U);
    }
    std::uint64_t next() { return mixed(m_state += step); }

    std::uint64_t m_state;
};

} // namespace quotalab
