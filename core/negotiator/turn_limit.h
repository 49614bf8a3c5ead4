#pragma once

#include "core/negotiator/cycle.h"
#include "core/negotiator/trace.h"
#include "core/quota/share.h"

namespace quotalab {

/// How far the round-robin passes have come.
struct Pass {
    double opened = 0;
    double widest = 0; ///< The largest gap between a group's allocation and its usage.

    bool isLast() const { return opened >= widest; }
};

/// The most that the group may hold after its turn in this pass. `held` is its usage as the round began.
TurnLimit limitOfTurn(const Cycle& cycle, const Shares& shares, GroupId group, double held, Pass pass);

} // namespace quotalab
