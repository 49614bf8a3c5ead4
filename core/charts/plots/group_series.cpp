#include "core/charts/plots/group_series.h"

#include "core/prose/prose.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

struct SeriesNode {
    std::vector<std::size_t> children;
    std::size_t depth = 0;
    bool isSelected = false; ///< It or an ancestor is.
    bool isOpen = false;     ///< Its children have series of their own, however deep they are.
};

std::vector<SeriesNode> nodesOf(const std::vector<PlottedGroup>& groups, const std::set<std::string>& selected) {
    std::vector<SeriesNode> nodes(groups.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const PlottedGroup& group = groups[index];
        SeriesNode& node = nodes[index];
        node.isSelected = node.isOpen = selected.contains(group.name);
        if (index > 0) {
            nodes[group.parent].children.push_back(index);
            node.depth = nodes[group.parent].depth + 1;
            // Selecting the root selects the ungrouped users alone.
            node.isSelected |= group.parent > 0 && nodes[group.parent].isSelected;
        }
    }
    for (std::size_t index = nodes.size(); index-- > 1;) {
        nodes[groups[index].parent].isOpen |= nodes[index].isOpen || groups[index].isNotable;
    }
    return nodes;
}

std::vector<GroupSeries> foldedBelow(std::size_t depth, std::size_t top, const std::vector<PlottedGroup>& groups,
                                     const std::vector<SeriesNode>& nodes) {
    std::vector<GroupSeries> allSeries;
    // Depth first, so that the members of a series come together. Each is paired with the group that owns its series.
    for (std::vector<std::pair<std::size_t, std::size_t>> pending{{top, top}}; !pending.empty();) {
        const auto [index, owner] = pending.back();
        pending.pop_back();
        const SeriesNode& node = nodes[index];
        for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) {
            pending.emplace_back(*child, node.depth < depth || node.isOpen ? *child : owner);
        }
        if (groups[index].isActive) {
            if (allSeries.empty() || allSeries.back().group != groups[owner].name) {
                allSeries.push_back({groups[owner].name, {}, false, !nodes[owner].isSelected});
            }
            allSeries.back().members.push_back(index);
            allSeries.back().withSubgroups |= owner != index;
        }
    }
    return allSeries;
}

} // namespace

std::string GroupSeries::label() const {
    return prose::name(group) + (withSubgroups ? ".*" : "");
}

std::vector<PlottedGroup> plottedGroups(const Result& result) {
    std::vector<PlottedGroup> groups;
    groups.reserve(result.groups.size());
    for (const GroupResult& group : result.groups) {
        groups.push_back(
            {group.name, group.parent, std::ranges::any_of(group.demand, [](double one) { return one > 0; })});
    }
    return groups;
}

std::vector<GroupSeries> groupSeriesOf(const std::vector<PlottedGroup>& groups, const std::string& focus,
                                       const std::vector<std::string>& selected, std::size_t most) {
    const std::vector<SeriesNode> nodes = nodesOf(groups, {selected.begin(), selected.end()});
    const auto top = static_cast<std::size_t>(std::ranges::find(groups, focus, &PlottedGroup::name) - groups.begin()) %
                     groups.size();
    std::size_t depth = std::ranges::max_element(nodes, {}, &SeriesNode::depth)->depth;
    std::vector<GroupSeries> allSeries = foldedBelow(depth, top, groups, nodes);
    while (allSeries.size() > most && depth > nodes[top].depth + 1) {
        allSeries = foldedBelow(--depth, top, groups, nodes);
    }
    if (std::ranges::all_of(allSeries, &GroupSeries::isFaded)) {
        for (GroupSeries& series : allSeries) {
            series.isFaded = false;
        }
    }
    // Ungrouped users come last in the table.
    std::ranges::stable_partition(allSeries,
                                  [&](const GroupSeries& series) { return series.group != groups.front().name; });
    return allSeries;
}

} // namespace quotalab
