#pragma once

#include "core/negotiator/cycle.h"
#include "core/quota/share.h"

#include <span>

namespace quotalab {

/// What the negotiator remembers of a group from cycle to cycle. See Share.
struct GroupHistory {
    double lastServed = Share{}.lastServed;
    double owed = 0;
};

/// Allocates the pool to the groups and gives them their turns, round after round until all have used what they were
/// allocated. Returns the shares of the first round.
Shares negotiateInRounds(Cycle& cycle, std::span<const SubmitterAd> ads, Table<GroupId, GroupHistory>& histories);

} // namespace quotalab
