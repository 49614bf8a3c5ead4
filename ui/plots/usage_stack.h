#pragma once

#include "core/simulation/result.h"

namespace quotalab {

/// One layer of the stacked plot.
struct UsageBand {
    std::string group;
    bool withSubgroups = false; ///< Their usage is in it, as they have no bands of their own.
    bool selected = false;      ///< It or an ancestor is.
    Series usage{};
};

inline constexpr std::size_t mostLegibleBands = 40;

/// From the bottom up, each family together. A group that never uses anything has no band. Where there would be too
/// many, the deepest levels fold into their parents, except around the groups in `selected`.
std::vector<UsageBand> usageBands(const Result& result, const std::vector<std::string>& selected);

/// The cycles from `first` to before `end`, in runs of `width`.
struct Buckets {
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t width = 1;

    /// At most `most` runs that cover the visible range. Cycle k reaches from k to k + 1.
    static Buckets covering(double from, double to, std::size_t cycles, std::size_t most);

    /// Means, because unlike peaks they still add up when stacked.
    Series means(const Series& series) const;
};

} // namespace quotalab
