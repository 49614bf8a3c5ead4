#pragma once

#include "core/negotiator/negotiator.h"
#include "core/pool/pool.h"

namespace quotalab {

/// All that a run has come to between two cycles. It is a value: a run from a copy goes on just as the original does.
struct State {
    /// Makes the state before the first cycle. `stored` is what the accountant starts from.
    State(const Model& model, const StoredAccountant& stored, Meter& meter);

    std::shared_ptr<const Policy> policy; ///< The members below point into it.
    PoolState pool;
    Negotiator negotiator;
    std::int64_t cyclesDone = 0;
    Seconds now = 0; ///< This is the time of the last cycle.
    Seconds nextCycleAt = 0;

    /// Returns the weight of the slots that run the queue's jobs or, without slot weights, their number.
    double usageOf(QueueId queue) const {
        const RunningJobs& running = pool.schedds.running(queue);
        return policy->settings.negotiator.useSlotWeights ? running.weight : static_cast<double>(running.count);
    }
};

} // namespace quotalab
