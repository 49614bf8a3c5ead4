#pragma once

#include "core/negotiator/candidates.h"

namespace quotalab {

struct ServingTerms {
    Serving serving;
    Budgets budgets;
    double headroom = 0; ///< What its ceiling leaves.
    /// Once the allowance is spent, go on with slots whose Rank prefers the submitter's jobs.
    bool lenient = false;
};

enum class AfterServing { Keep, Remove };

/// Matches the submitter's idle jobs, in queue order, for as long as the terms allow. The cost comes off `pie`.
AfterServing serve(Cycle& cycle, const ServingTerms& terms, double& pie);

} // namespace quotalab
