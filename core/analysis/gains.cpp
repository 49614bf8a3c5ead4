#include "core/analysis/gains.h"

#include "core/analysis/series.h"
#include "core/base/text.h"
#include "core/scenario/scenario.h"

#include <algorithm>

namespace quotalab {
namespace {

/// It is empty for a top group.
std::string nameOfParent(const std::string& group) {
    const std::size_t dot = group.rfind('.');
    return dot == std::string::npos ? "" : group.substr(0, dot);
}

struct GainNode {
    std::string name;
    std::optional<BeforeAndAfter> own{};
    BeforeAndAfter total{};
    std::vector<std::string> children{};
};

/// They are by name in lower case, and the top is "".
using GainNodes = std::map<std::string, GainNode>;

void appendGains(std::vector<Gain>& gains, const GainNodes& nodes, const GainNode& parent, int depth) {
    std::vector<std::string> children = parent.children;
    std::ranges::stable_sort(children, std::greater(),
                             [&](const std::string& key) { return nodes.at(key).total.change(); });
    for (const std::string& key : children) {
        const GainNode& node = nodes.at(key);
        const bool isParent = !node.children.empty();
        if (isParent) {
            gains.push_back({node.name, depth, true, node.total});
        }
        if (node.own) {
            gains.push_back({node.name, depth + (isParent ? 1 : 0), false, *node.own});
        }
        appendGains(gains, nodes, node, depth + 1);
    }
}

} // namespace

std::string Gain::label() const {
    return prose::name(group) + (isTotal ? ", in all" : "");
}

std::optional<double> Gain::relativeChange() const {
    return usage.before > 0 ? std::optional(usage.change() / usage.before) : std::nullopt;
}

std::vector<Gain> gainsOf(const Comparison& comparison) {
    GainNodes nodes;
    for (const GroupChange& change : comparison.groups) {
        if (change.usage.before + change.usage.after + change.idleJobs.before + change.idleJobs.after == 0) {
            continue;
        }
        for (std::string name = change.group; !name.empty(); name = nameOfParent(name)) {
            GainNode& node = nodes[lowerCase(name)];
            if (node.name.empty()) {
                node.name = name;
                nodes[lowerCase(nameOfParent(name))].children.push_back(lowerCase(name));
            }
            node.total = {node.total.before + change.usage.before, node.total.after + change.usage.after};
        }
        nodes[lowerCase(change.group)].own = change.usage;
    }
    std::vector<Gain> gains;
    appendGains(gains, nodes, nodes[""], 0);
    return gains;
}

std::optional<Result> withNewNames(const Scenario& baseline, const Result& baselineResult, const Scenario& scenario,
                                   const Result& result) {
    std::map<std::size_t, std::string> newNames;
    for (std::size_t batch = 0; batch < std::min(baseline.jobs.size(), scenario.jobs.size()); ++batch) {
        std::string was = baseline.jobs[batch].group;
        std::string is = baseline.jobs[batch].user == scenario.jobs[batch].user ? scenario.jobs[batch].group : "";
        // A parent that has no jobs of its own is renamed along with its subgroups.
        for (; !was.empty() && !is.empty() && was != is; was = nameOfParent(was), is = nameOfParent(is)) {
            const auto before = findGroup(baselineResult, was);
            const auto after = findGroup(result, is);
            if (before && after && !findGroup(result, was) && !findGroup(baselineResult, is) &&
                std::ranges::none_of(newNames,
                                     [&](const auto& each) { return each.second == result.groups[*after].name; })) {
                newNames.try_emplace(*before, result.groups[*after].name);
            }
        }
    }
    if (newNames.empty()) {
        return {};
    }
    Result renamed = baselineResult;
    for (auto& [row, name] : newNames) {
        renamed.groups[row].name = std::move(name);
    }
    return renamed;
}

} // namespace quotalab
