#pragma once

#include "core/analysis/comparison.h"

namespace quotalab {

/// A gain is one row of the table of who gains and who pays.
struct Gain {
    std::string group;
    int depth = 0;        ///< It is 0 for a top group.
    bool isTotal = false; ///< It adds up the rows of a parent and its subgroups, which follow it.
    BeforeAndAfter usage{};

    /// Returns "physics", or "physics, in all".
    std::string label() const;
    /// Returns the change as a part of the usage before, unless that was nothing.
    std::optional<double> relativeChange() const;
};

/// Returns a row for each group that had jobs in either run, and a total for each parent of those. Among siblings, the
/// greatest gain comes first.
std::vector<Gain> gainsOf(const Comparison& comparison);

/// Returns the baseline's result under the names that its groups have since been given, or no value if none was renamed
/// or moved. A group counts as renamed if its name is gone, and its jobs are now in one that is new.
std::optional<Result> withNewNames(const Scenario& baseline, const Result& baselineResult, const Scenario& scenario,
                                   const Result& result);

} // namespace quotalab
