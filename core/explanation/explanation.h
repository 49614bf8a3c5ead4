#pragma once

#include "core/explanation/waterfall.h"

namespace quotalab {

/// An explanation says why a group holds what it holds after a cycle.
struct Explanation {
    std::string group;
    std::size_t cycle = 0;
    double usage = 0;
    std::string headline;
    std::vector<Step> steps;            ///< Their changes add up to the usage.
    std::vector<std::string> sentences; ///< In the order of the steps.
};

/// It only reads the trace, so it is quick. `group` is an id in the trace's own tree: see groupNamed().
Explanation explain(const CycleTrace& trace, GroupId group);

} // namespace quotalab
