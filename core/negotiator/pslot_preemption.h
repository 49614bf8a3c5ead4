#pragma once

#include "core/negotiator/cycle.h"

namespace quotalab {

/// A partitionable slot that matches a request once some of its dynamic slots are preempted.
struct PslotPreemption {
    SlotId slot;
    Slot ad; ///< It has the victims' resources too.
    OfferKind kind = OfferKind::PreemptByRank;
    std::vector<SlotId> victims{};
};

/// Looks at every machine, as ALLOW_PSLOT_PREEMPTION has the negotiator do. The victims are then spent for this cycle.
std::vector<PslotPreemption> findPslotPreemptions(Cycle& cycle, RequestId request, bool rankOnly);

} // namespace quotalab
