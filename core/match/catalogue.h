#pragma once

#include "core/classad/ad.h"
#include "core/match/slot.h"
#include "core/match/slot_kind.h"

namespace quotalab {

/// What all machines of a class have in common.
struct MachineTemplate {
    std::string name;
    SlotKind kind = SlotKind::Static;
    Resources size;
    classad::Ad ad; ///< Without the attributes that follow the slot's state.
    std::vector<std::string> slotNames;
};

/// One entry of a job's ConcurrencyLimits.
struct LimitUse {
    std::string name; ///< In lower case.
    double amount = 1;
};

/// What a claimed slot shows of the job on it. Batches that agree on all of it share one.
struct Claimant {
    SubmitterId submitter;
    classad::Value user;
    classad::Value accountingGroup; ///< Undefined for a job with no group.
    std::string limitsText;
    std::vector<LimitUse> limits;
};

struct JobTemplate {
    classad::Ad ad;
    ClaimantId claimant;
};

/// A machine resource besides cores, memory and disk.
struct OtherResource {
    classad::Name amount;      ///< GPUs
    classad::Name request;     ///< RequestGPUs
    classad::Name consumption; ///< ConsumptionGPUs
};

/// All the kinds of machine and of job in a run. A config change alters no id in it.
struct Catalogue {
    std::vector<OtherResource> otherResources;
    Table<MachineClassId, MachineTemplate> machines;
    Table<BatchId, JobTemplate> jobs;
    Table<ClaimantId, Claimant> claimants;

    /// A dynamic slot counts as static: it is taken whole.
    SlotKind kindOf(const Slot& slot) const {
        return slot.isDynamic() ? SlotKind::Static : machines[slot.position.machineClass].kind;
    }
    bool isPartitionable(const Slot& slot) const { return kindOf(slot) != SlotKind::Static; }
};

} // namespace quotalab
