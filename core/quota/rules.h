#pragma once

// Rules that HTCondor's developers and users have proposed. Only the first of each kind is available in HTCondor.
namespace quotalab {

enum class RemainderRule {
    HTCondor,
    WholeSlot, ///< Round down at every level of the tree, and pass the fractions up as surplus.
    Carry,     ///< Carry lost fractions across cycles, and give spare slots to the most owed.
};

enum class SurplusRule {
    HTCondor,
    Continuous, ///< "Static first, the rest to the dynamic siblings" holds for all that a parent gets.
};

enum class OverlapRule {
    HTCondor,
    Even,  ///< Round-robin passes hand each group the same amount.
    Prune, ///< A group whose jobs are refused gives up its unused allocation within the round.
};

struct AllocationRules {
    RemainderRule remainders = RemainderRule::HTCondor;
    SurplusRule surplus = SurplusRule::HTCondor;
    OverlapRule overlap = OverlapRule::HTCondor;

    bool operator==(const AllocationRules&) const = default;
};

} // namespace quotalab
