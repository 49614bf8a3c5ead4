#pragma once

#include "core/simulation/cycle_trace.h"

namespace quotalab {

/// Whether the group holds all that its turns allowed it.
bool reachedItsLimit(const CycleTrace& trace, GroupId group);

/// Says what holds back these jobs of the group, in words that can follow "they wait because".
std::string holdupSentence(const CycleTrace& trace, GroupId group, const WaitingBatch& batch);

/// Says why the group's jobs wait, and what the ledger has of its shortfall.
std::vector<std::string> refusalSentences(const CycleTrace& trace, GroupId group);

} // namespace quotalab
