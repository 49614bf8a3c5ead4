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
    classad::Ad ad; ///< It lacks the attributes that follow the slot's state.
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
    QueueId queue;
    classad::Value user;
    classad::Value accountingGroup; ///< It is undefined for a job with no group.
    std::string limitsText;
    std::vector<LimitUse> limits;
};

/// What all jobs of a batch have in common.
struct JobTemplate {
    classad::Ad ad;
    ClaimantId claimant;
    /// Its requests are these, and follow each other. There are several only if its jobs differ in RequestDisk.
    RequestId firstRequest;
    std::size_t requestCount = 1;
    /// Whether it asks the same of every slot at every moment, so that Request::size is all there is to know.
    bool hasFixedSize = true;
    /// The resources that it asks for with a fixed number.
    StandardResourceSet numericRequests{};
};

/// The jobs of a batch that ask for the same, which a schedd presents to the negotiator as one resource request.
struct Request {
    BatchId batch;
    QueueId queue;
    Resources size;
    double weight = 1;     ///< A slot of just its size would weigh this.
    double idleWeight = 1; ///< One idle job adds this whole number to its submitter's WeightedIdleJobs.
};

/// One submitter's jobs at one schedd. It has an ad of its own, and is charged to the submitter's account.
struct Queue {
    SubmitterId submitter;
    ScheddId schedd;
    bool usesConcurrencyLimits = false;
};

/// A machine resource besides cores, memory and disk.
struct OtherResource {
    classad::Name amount;      ///< Such as GPUs.
    classad::Name request;     ///< Such as RequestGPUs.
    classad::Name consumption; ///< Such as ConsumptionGPUs.
};

/// The scenario's machines, jobs and submitters, with their ads parsed. A config change alters no id in it.
struct Catalogue {
    std::int64_t startTime = 0; ///< Seconds since 1970.
    int utcOffset = 0;
    std::uint64_t seed = 0;
    bool usesConcurrencyLimits = false;
    bool hasRealTiming = false;
    /// Whether any machine or job has its own CLAIM_WORKLIFE, MaxJobRetirementTime or MachineMaxVacateTime.
    bool hasOwnStartdPolicies = false;

    std::vector<OtherResource> otherResources;
    Table<MachineClassId, MachineTemplate> machines;
    Table<BatchId, JobTemplate> jobs;
    Table<RequestId, Request> requests; ///< In queue order.
    Table<ClaimantId, Claimant> claimants;
    Table<QueueId, Queue> queues;               ///< In the order of their first batches.
    Table<SubmitterId, std::string> submitters; ///< Their names, in the same order.
    Table<ScheddId, std::string> schedds;       ///< Likewise.

    const MachineTemplate& machineOf(const Slot& slot) const { return machines[slot.position.machineClass]; }
    /// A dynamic slot counts as static, because it is taken whole.
    SlotKind kindOf(const Slot& slot) const { return slot.isDynamic() ? SlotKind::Static : machineOf(slot).kind; }
    bool isPartitionable(const Slot& slot) const { return kindOf(slot) != SlotKind::Static; }
    SubmitterId holderOf(const Slot& slot) const { return claimants[slot.claim.claimant].submitter; }
    /// Returns whom a newcomer would displace: a submitter that waits for the slot, or else its holder.
    SubmitterId incumbentOf(const Slot& slot) const {
        return claimants[slot.claim.preemptor.valid() ? slot.claim.preemptor : slot.claim.claimant].submitter;
    }

    const JobTemplate& jobOf(RequestId request) const { return jobs[requests[request].batch]; }
    const Claimant& claimantOf(RequestId request) const { return claimants[jobOf(request).claimant]; }
    SubmitterId submitterOf(RequestId request) const { return queues[requests[request].queue].submitter; }
    ScheddId scheddOf(RequestId request) const { return queues[requests[request].queue].schedd; }
    /// Returns the request of the batch's n-th job, from 0.
    RequestId requestOf(BatchId batch, std::size_t job) const {
        return RequestId(jobs[batch].firstRequest.index() + job % jobs[batch].requestCount);
    }

    /// Returns how long it takes, on average, until a startd next sends an ad that no change of state calls for.
    double regularAdDelay(const StartdSettings& startd) const {
        return hasRealTiming ? static_cast<double>(startd.updateInterval) / 2 : 0;
    }

    /// Returns a time of the run as ads show it, in whole seconds since 1970.
    std::int64_t timestamp(double time) const {
        const auto whole = static_cast<std::int64_t>(time);
        return startTime + whole - (static_cast<double>(whole) > time ? 1 : 0);
    }
};

} // namespace quotalab
