#pragma once

#include "core/simulation/result.h"

#include <algorithm>

namespace quotalab {

/// This has what is needed of a group to choose what to plot. A list of them starts at the root, and parents precede
/// children.
struct PlottedGroup {
    std::string name;
    std::size_t parent = 0;
    bool isActive = false;  ///< It has jobs of its own at some time.
    bool isNotable = false; ///< It must not be folded into its parent.
};

std::vector<PlottedGroup> plottedGroups(const Result& result);

/// A group series is one band or line of a plot: a group's own jobs, or those of a subtree.
struct GroupSeries {
    std::string group;
    std::vector<std::size_t> members; ///< Indexes of the active groups that it adds up.
    bool withSubgroups = false;
    bool isFaded = false; ///< Others are selected.

    /// Returns "physics", or "physics.*" with its subgroups.
    std::string label() const;
};

/// The active groups in the subtree of `focus`, in the order of the tree table. Where there would be more than `most`,
/// the deepest levels fold into their parents, except around notable and selected groups.
std::vector<GroupSeries> groupSeriesOf(const std::vector<PlottedGroup>& groups, const std::string& focus,
                                       const std::vector<std::string>& selected, std::size_t most);

template <typename Group>
Series sumOf(const GroupSeries& series, const std::vector<Group>& groups, Series Group::* figure) {
    Series sum((groups.front().*figure).size());
    for (const std::size_t member : series.members) {
        std::ranges::transform(sum, groups[member].*figure, sum.begin(), std::plus());
    }
    return sum;
}

} // namespace quotalab
