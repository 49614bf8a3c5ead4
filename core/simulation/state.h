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
    std::vector<Negotiator> negotiators; ///< They are in the order of Settings::negotiatorAt().
    std::int64_t cyclesDone = 0;
    Seconds now = 0;
    Seconds intervalStart = 0; ///< The run is in, or about to begin, the NEGOTIATOR_INTERVAL from this time.

    /// Returns the one that is shown, whose accountant is also the one that is stored.
    const Negotiator& negotiator() const { return negotiators.front(); }
    /// Returns what the slot adds to the pool's size, with the first negotiator that counts it.
    double sizeOf(SlotId slot) const {
        for (const Negotiator& each : negotiators) {
            if (const auto size = each.slotAds().sizeOf(slot, policy->settings.negotiator.useSlotWeights)) {
                return *size;
            }
        }
        return 0;
    }
    /// Returns the weight of the slots that run the queue's jobs, or are about to, or, without slot weights, their
    /// number.
    double usageOf(QueueId queue) const {
        const RunningJobs& running = pool.schedds.running(queue);
        return policy->settings.negotiator.useSlotWeights ? running.weight : static_cast<double>(running.count);
    }
};

} // namespace quotalab
