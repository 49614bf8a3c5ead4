#pragma once

#include "core/match/moment.h"
#include "core/quota/share.h"

namespace quotalab {

/// The order in which groups take their turns: ascending GROUP_SORT_EXPR, with the root last if `rootLast`.
std::vector<GroupId> orderGroups(const classad::Expression& sortKey, const Shares& shares, bool rootLast,
                                 Moment& moment);

} // namespace quotalab
