#pragma once

#include "core/simulation/cycle_trace.h"

namespace quotalab {

/// Why the group's idle jobs were not matched in the cycle: a sentence for each cause.
std::vector<std::string> refusalSentences(const CycleTrace& trace, GroupId group);

} // namespace quotalab
