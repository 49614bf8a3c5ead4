#pragma once

#include "core/negotiator/cycle.h"
#include "core/quota/share.h"

namespace quotalab {

/// Returns the order in which groups take their turns in a round: by ascending GROUP_SORT_EXPR, and with the root last
/// if `rootLast`.
std::vector<GroupId> orderGroups(const Cycle& cycle, const Shares& shares, std::int64_t round, bool rootLast);

} // namespace quotalab
