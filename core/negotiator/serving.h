#pragma once

#include "core/negotiator/candidates.h"

namespace quotalab {

struct ServingTerms {
    QueueId queue;
    Serving serving;
    SubmitterLimits limits;
    double headroom = 0; ///< Its ceiling leaves this much.
    /// Once its limit is spent, it may go on with slots whose Rank prefers its jobs.
    bool lenient = false;
};

enum class AfterServing { Keep, Remove };

/// Matches a queue's idle jobs, in queue order, for as long as the terms allow. The cost comes off `pie`.
AfterServing serve(Cycle& cycle, const ServingTerms& terms, double& pie);

} // namespace quotalab
