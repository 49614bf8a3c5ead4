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
    Starting, ///< It is claimed, and its job is about to run.
    Busy,     ///< It is claimed, and runs a job.
    Retiring, ///< Its job runs on only until its retirement time is up, because of preemption or draining.
    Idle,     ///< It is still advertised as claimed after its last job.
};

/// A submitter's hold on a slot, which can outlast the job that it was matched for.
struct Claim {
    ClaimantId claimant{};
    TurnId turn{}; ///< It was matched in this group's turn.
    bool autoregroup = false;
    ClaimantId preemptor{}; ///< If it is valid, it gets the slot once the job has retired.
    double currentRank = 0; ///< This is the preemptor's, if there is one.

    bool operator==(const Claim&) const = default;
};

/// All that a slot's ad shows, beyond what its machine's class has in common.
struct Slot {
    PoolPosition position;
    SlotState state = SlotState::Unclaimed;
    bool isDraining = false;
    /// The negotiator has added dynamic slots to this partitionable one, to see whether preempting them would do.
    bool hasVictimsAdded = false;
    Resources resources{};           ///< For a partitionable slot, this is what is left.
    double stateSince = 0;           ///< When it was last claimed or released, or joined the pool.
    double activitySince = 0;        ///< The same, or when a job on it last started or ended.
    Claim claim{};                   ///< It is empty unless the slot is claimed.
    std::int32_t retirementTime = 0; ///< Its job is safe for so many seconds from its start.

    bool isDynamic() const { return position.dynamic != 0; }
    bool isClaimed() const { return state != SlotState::Unclaimed; }
    bool runsJob() const { return state == SlotState::Busy || state == SlotState::Retiring; }
    bool hasJob() const { return runsJob() || state == SlotState::Starting; }
    double retiresAt() const { return activitySince + (runsJob() ? retirementTime : 0); }
    bool operator==(const Slot&) const = default;
};

} // namespace quotalab
