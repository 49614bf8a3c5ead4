#pragma once

#include <bit>
#include <cstdint>

namespace quotalab {

/// Mixes a sequence of numbers into 64 bits. Two different sequences agree about once in 10^19 comparisons.
class Fingerprint {
public:
    explicit Fingerprint(std::uint64_t start) { add(start); }

    Fingerprint& add(std::uint64_t word) {
        // Each step is one to one, so sequences that differ in only one place never agree.
        m_state = (m_state ^ word) * 0xbf58476d1ce4e5b9U;
        m_state = (m_state ^ (m_state >> 32U)) * 0x94d049bb133111ebU;
        m_state ^= m_state >> 29U;
        return *this;
    }
    Fingerprint& add(std::int64_t number) { return add(static_cast<std::uint64_t>(number)); }
    Fingerprint& add(double number) { return add(std::bit_cast<std::uint64_t>(number)); }
    /// Adds two numbers of 32 bits in one step.
    Fingerprint& add(std::uint64_t high, std::uint64_t low) { return add(high << 32U | low); }

    std::uint64_t value() const { return m_state; }

private:
    std::uint64_t m_state = 0x9e3779b97f4a7c15U;
};

} // namespace quotalab
