#pragma once

#include "core/simulation/cycle_trace.h"

namespace quotalab {

/// Whether it held, with its new matches, all that its turns allowed.
bool reachedItsLimit(const CycleTrace& trace, GroupId group);

/// Why the group's idle jobs were not matched in the cycle: a sentence for each cause.
std::vector<std::string> refusalSentences(const CycleTrace& trace, GroupId group);

} // namespace quotalab
