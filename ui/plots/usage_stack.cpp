#include "ui/plots/usage_stack.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace quotalab {
namespace {

struct BandNode {
    std::vector<std::size_t> children;
    std::size_t depth = 0;
    bool used = false;
    bool selected = false;
    bool leadsToSelected = false;
};

std::vector<BandNode> bandNodes(const Result& result, const std::set<std::string>& selected) {
    std::vector<BandNode> nodes(result.groups.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const GroupResult& group = result.groups[index];
        BandNode& node = nodes[index];
        node.used = std::ranges::any_of(group.usage, [](double usage) { return usage > 0; });
        node.selected = node.leadsToSelected = selected.contains(group.name);
        if (index > 0) {
            nodes[group.parent].children.push_back(index);
            node.depth = nodes[group.parent].depth + 1;
            // Selecting the root selects the ungrouped users alone.
            node.selected |= group.parent > 0 && nodes[group.parent].selected;
        }
    }
    for (std::size_t index = nodes.size(); index-- > 1;) {
        nodes[result.groups[index].parent].leadsToSelected |= nodes[index].leadsToSelected;
    }
    return nodes;
}

/// For each group, the group whose band shows its usage when those below `depth` are folded.
std::vector<std::size_t> bandOwners(const Result& result, const std::vector<BandNode>& nodes, std::size_t depth) {
    std::vector<std::size_t> owners(nodes.size());
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        const std::size_t parent = result.groups[index].parent;
        owners[index] = nodes[index].depth <= depth || nodes[parent].leadsToSelected ? index : owners[parent];
    }
    return owners;
}

std::vector<std::size_t> legibleOwners(const Result& result, const std::vector<BandNode>& nodes) {
    for (std::size_t depth = nodes.back().depth;; --depth) {
        auto owners = bandOwners(result, nodes, depth);
        std::set<std::size_t> bands;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (nodes[index].used) {
                bands.insert(owners[index]);
            }
        }
        if (depth <= 1 || bands.size() <= mostLegibleBands) {
            return owners;
        }
    }
}

} // namespace

std::vector<UsageBand> usageBands(const Result& result, const std::vector<std::string>& selected) {
    const auto nodes = bandNodes(result, {selected.begin(), selected.end()});
    const auto owners = legibleOwners(result, nodes);
    std::vector<UsageBand> bands;
    // Depth first, so that the groups of one band come together.
    for (std::vector<std::size_t> pending{0}; !pending.empty();) {
        const std::size_t index = pending.back();
        pending.pop_back();
        pending.insert(pending.end(), nodes[index].children.rbegin(), nodes[index].children.rend());
        if (!nodes[index].used) {
            continue;
        }
        const std::size_t owner = owners[index];
        if (bands.empty() || bands.back().group != result.groups[owner].name) {
            bands.push_back({result.groups[owner].name, false, nodes[owner].selected, Series(result.time.size())});
        }
        UsageBand& band = bands.back();
        band.withSubgroups |= owner != index;
        std::ranges::transform(band.usage, result.groups[index].usage, band.usage.begin(), std::plus());
    }
    // The plot then reads from the top as the tree does.
    std::stable_partition(bands.begin(), bands.end(),
                          [&result](const UsageBand& band) { return band.group != result.groups.front().name; });
    std::reverse(bands.begin(), bands.end());
    return bands;
}

Buckets Buckets::covering(double from, double to, std::size_t cycles, std::size_t most) {
    const auto inRun = [cycles](double cycle) {
        return static_cast<std::size_t>(std::clamp(cycle, 0.0, static_cast<double>(cycles)));
    };
    const std::size_t first = inRun(std::floor(from));
    const std::size_t end = std::max(first, inRun(std::ceil(to)));
    return {first, end, std::max<std::size_t>(1, (end - first + most - 1) / most)};
}

Series Buckets::means(const Series& series) const {
    Series result;
    for (std::size_t start = first; start < end; start += width) {
        const std::size_t stop = std::min(start + width, end);
        result.push_back(std::accumulate(series.data() + start, series.data() + stop, 0.0) /
                         static_cast<double>(stop - start));
    }
    return result;
}

} // namespace quotalab
