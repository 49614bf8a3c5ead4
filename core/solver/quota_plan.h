#pragma once

#include "core/solver/needs.h"

namespace quotalab {

/// A planned fraction has at most four decimals, so floors that fit exactly may lack this part of the pool.
inline constexpr double finestFraction = 0.0001;

struct QuotaBrief {
    const GroupTree& tree;
    std::span<const PoolStage> stages;
    double weightPerCore = 1;
    std::span<const Promise> promises; ///< Only floors, caps and leftovers count.
    std::function<bool(GroupId)> isFixed;
};

/// Works out quotas that cover the floors and respect the caps at every size of the pool, as near to today's as it can
/// and in round numbers. Groups that have more than they need give way in proportion. Where even that is too little,
/// all floors fall short alike. The answer lists only the quotas that change.
std::vector<QuotaSetting> planQuotas(const QuotaBrief& brief);

} // namespace quotalab
