#pragma once

#include "core/accountant/ids.h"
#include "core/quota/group_tree.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace quotalab {

using MachineClassId = Id<struct MachineClassKind>;
using SlotClassId = Id<struct SlotClassKind>;
using JobClassId = Id<struct JobClassKind>;
using ClaimantId = Id<struct ClaimantKind>;
using BatchId = Id<struct BatchKind>;

struct Resources {
    std::int64_t cpus = 0;
    std::int64_t memory = 0;
    std::int64_t disk = 0;
    /// One amount for each of Catalogue::otherResources.
    std::vector<std::int64_t> others{};

    bool holds(const Resources& part) const;
    Resources& operator+=(const Resources& part);
    Resources& operator-=(const Resources& part);
    auto operator<=>(const Resources&) const = default;
};

/// Sorts in pool order.
struct PoolPosition {
    MachineClassId machineClass;
    std::uint32_t machine = 0; ///< From 0 in its class.
    std::uint32_t dynamic = 0; ///< 0 for the machine's own slot, then from 1 in the order of making.

    auto operator<=>(const PoolPosition&) const = default;
};

struct Claim {
    ClaimantId claimant;
    bool running = true; ///< False for a claim that is still advertised after its last job.
    double currentRank = 0;
    GroupId negotiatingGroup{}; ///< In whose turn it was matched.
    bool autoregroup = false;

    bool operator==(const Claim&) const = default;
};

struct Slot {
    PoolPosition position;
    Resources resources;      ///< Of a partitionable slot, what is left.
    double stateSince = 0;    ///< When it was last claimed or released, or joined the pool.
    double activitySince = 0; ///< Likewise, or when a job on it last started or ended.
    std::optional<Claim> claim{};

    bool isDynamic() const { return position.dynamic != 0; }
    bool operator==(const Slot&) const = default;

    struct Hash {
        std::size_t operator()(const Slot& slot) const;
    };
};

} // namespace quotalab
