#pragma once

#include "core/negotiator/cycle.h"
#include "core/quota/share.h"

#include <span>

namespace quotalab {

/// Allocates the pool to the groups and gives them their turns, round after round until all have used what they were
/// allocated. `lastServed` lasts from cycle to cycle. Returns the shares of the first round.
Shares negotiateInRounds(Cycle& cycle, std::span<const SubmitterAd> ads, Table<GroupId, double>& lastServed);

} // namespace quotalab
