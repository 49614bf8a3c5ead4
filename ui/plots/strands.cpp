#include "ui/plots/strands.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

struct StrandNode {
    std::vector<std::size_t> children;
    std::size_t depth = 0;
    bool isSelected = false; ///< It or an ancestor is.
    bool isOpen = false;     ///< Its children have strands of their own, however deep they are.
};

std::vector<StrandNode> nodesOf(const std::vector<PlottedGroup>& groups, const std::set<std::string>& selected) {
    std::vector<StrandNode> nodes(groups.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const PlottedGroup& group = groups[index];
        StrandNode& node = nodes[index];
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

std::vector<Strand> foldedBelow(std::size_t depth, std::size_t top, const std::vector<PlottedGroup>& groups,
                                const std::vector<StrandNode>& nodes) {
    std::vector<Strand> strands;
    // Depth first, so that the members of a strand come together. Each comes with the group whose strand it is in.
    for (std::vector<std::pair<std::size_t, std::size_t>> pending{{top, top}}; !pending.empty();) {
        const auto [index, owner] = pending.back();
        pending.pop_back();
        const StrandNode& node = nodes[index];
        for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) {
            pending.emplace_back(*child, node.depth < depth || node.isOpen ? *child : owner);
        }
        if (groups[index].isActive) {
            if (strands.empty() || strands.back().group != groups[owner].name) {
                strands.push_back({groups[owner].name, {}, false, !nodes[owner].isSelected});
            }
            strands.back().members.push_back(index);
            strands.back().withSubgroups |= owner != index;
        }
    }
    return strands;
}

} // namespace

std::vector<PlottedGroup> plottedGroups(const Result& result) {
    std::vector<PlottedGroup> groups;
    groups.reserve(result.groups.size());
    for (const GroupResult& group : result.groups) {
        groups.push_back(
            {group.name, group.parent, std::ranges::any_of(group.demand, [](double one) { return one > 0; })});
    }
    return groups;
}

std::vector<Strand> strandsOf(const std::vector<PlottedGroup>& groups, const std::string& focus,
                              const std::vector<std::string>& selected, std::size_t most) {
    const std::vector<StrandNode> nodes = nodesOf(groups, {selected.begin(), selected.end()});
    const auto top = static_cast<std::size_t>(std::ranges::find(groups, focus, &PlottedGroup::name) - groups.begin()) %
                     groups.size();
    std::size_t depth = std::ranges::max_element(nodes, {}, &StrandNode::depth)->depth;
    std::vector<Strand> strands = foldedBelow(depth, top, groups, nodes);
    while (strands.size() > most && depth > nodes[top].depth + 1) {
        strands = foldedBelow(--depth, top, groups, nodes);
    }
    if (std::ranges::all_of(strands, &Strand::isFaded)) {
        for (Strand& strand : strands) {
            strand.isFaded = false;
        }
    }
    // Ungrouped users come last in the table.
    std::ranges::stable_partition(strands, [&](const Strand& strand) { return strand.group != groups.front().name; });
    return strands;
}

} // namespace quotalab
