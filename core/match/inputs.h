#pragma once

#include <bit>
#include <cstdint>

namespace quotalab {

/// Something that an expression can read. Two evaluations that read equal inputs give the same result.
enum class Input : std::uint8_t {
    // These belong to the slot.
    MachineAd,
    MachineName,
    SlotName,
    Cpus,
    Memory,
    Disk,
    OtherResources,
    CurrentRank,
    StateSince,
    ActivitySince,
    RetirementTime,
    ClaimTurn, ///< The turn in which the claim was matched.
    Holder,
    HolderPriority,
    HolderUsage,
    HolderGroup, ///< Its name and its quota.
    HolderGroupUsage,
    // These belong to the job.
    JobAd,
    RequestCpus,
    RequestMemory,
    RequestDisk,
    SubmitterPriority,
    SubmitterUsage,
    SubmitterGroup, ///< Its name and its quota.
    SubmitterGroupUsage,
    Turn,
    // These belong to neither.
    Second,
    Minute,
    Random,
};

/// A set of inputs.
class Inputs {
public:
    constexpr Inputs() = default;
    constexpr Inputs(Input input) : m_bits(1U << static_cast<unsigned>(input)) {}
    /// Returns those from `first` to `last`, both included.
    static constexpr Inputs between(Input first, Input last) {
        Inputs inputs;
        inputs.m_bits = 2 * Inputs(last).m_bits - Inputs(first).m_bits;
        return inputs;
    }

    constexpr bool hasAny(Inputs other) const { return (m_bits & other.m_bits) != 0; }
    constexpr bool hasAll(Inputs other) const { return (m_bits & other.m_bits) == other.m_bits; }
    constexpr Inputs& operator|=(Inputs other) {
        m_bits |= other.m_bits;
        return *this;
    }

    template <typename Visit>
    void forEach(Visit visit) const {
        for (std::uint32_t rest = m_bits; rest != 0; rest &= rest - 1) {
            visit(static_cast<Input>(std::countr_zero(rest)));
        }
    }

private:
    std::uint32_t m_bits = 0;
};

constexpr Inputs operator|(Inputs left, Inputs right) {
    return left |= right;
}

constexpr Inputs operator|(Input left, Input right) {
    return Inputs(left) | right;
}

namespace inputs {

inline constexpr Inputs ofSlot = Inputs::between(Input::MachineAd, Input::HolderGroupUsage);
inline constexpr Inputs ofSlotSize = Inputs::between(Input::Cpus, Input::OtherResources);
inline constexpr Inputs ofHolder = Inputs::between(Input::Holder, Input::HolderGroupUsage);
inline constexpr Inputs ofJob = Inputs::between(Input::JobAd, Input::Turn);
inline constexpr Inputs ofRequestSize = Inputs::between(Input::RequestCpus, Input::RequestDisk);
inline constexpr Inputs ofSubmitter = Inputs::between(Input::SubmitterPriority, Input::Turn);
inline constexpr Inputs ofAge = Input::StateSince | Input::ActivitySince;
/// These change while a slot stays as it is.
inline constexpr Inputs ofChanceOrClock = Inputs::between(Input::Second, Input::Random);
/// These can change from one search of a cycle to the next.
inline constexpr Inputs ofOneSearch = ofSubmitter | Input::HolderUsage | Input::HolderGroupUsage | Input::Random;

} // namespace inputs
} // namespace quotalab
