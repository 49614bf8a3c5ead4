#pragma once

#include "core/match/ids.h"
#include "core/match/resources.h"
#include "core/quota/group_tree.h"

namespace quotalab {

/// A slot's place in the pool. Positions sort in pool order.
struct PoolPosition {
    MachineClassId machineClass;
    std::uint32_t machine = 0; ///< From 0 in its class.
    std::uint32_t dynamic = 0; ///< 0 for the machine's own slot, then from 1 in the order of making.

    auto operator<=>(const PoolPosition&) const = default;
};

enum class SlotState : std::uint8_t {
    Unclaimed,
    Busy, ///< It is claimed, and runs a job.
    Idle, ///< It is still advertised as claimed after its last job.
};

/// A submitter's hold on a slot, which can outlast the job that it was matched for.
struct Claim {
    ClaimantId claimant{};
    GroupId negotiatingGroup{}; ///< The group in whose turn it was matched.
    bool autoregroup = false;
    double currentRank = 0;

    bool operator==(const Claim&) const = default;
};

/// All that a slot's ad shows, beyond what its machine's class has in common.
struct Slot {
    PoolPosition position;
    SlotState state = SlotState::Unclaimed;
    Resources resources{};    ///< For a partitionable slot, this is what is left.
    double stateSince = 0;    ///< When it was last claimed or released, or joined the pool.
    double activitySince = 0; ///< The same, or when a job on it last started or ended.
    Claim claim{};            ///< It is empty unless the slot is claimed.

    bool isDynamic() const { return position.dynamic != 0; }
    bool isClaimed() const { return state != SlotState::Unclaimed; }
    bool runsJob() const { return state == SlotState::Busy; }
    bool operator==(const Slot&) const = default;
};

} // namespace quotalab
