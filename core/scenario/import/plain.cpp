#include "core/scenario/import/plain.h"

#include "core/quota/group_tree.h"
#include "core/scenario/import/snapshot.h"
#include "core/scenario/limits.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

std::vector<std::string> leafNames(const GroupTree& tree) {
    std::vector<std::string> names;
    for (const GroupId id : tree.ids()) {
        if (id != GroupTree::root && tree[id].children.empty()) {
            names.push_back(tree[id].settings.name);
        }
    }
    return names;
}

/// The cores that hold the static quotas at and below a group, and as many again where dynamic ones share the rest.
double coresWanted(const GroupTree& tree) {
    Table<GroupId, double> below(tree.size());
    bool anyDynamic = false;
    for (std::size_t index = tree.size() - 1; index > 0; --index) {
        const Group& group = tree[GroupId(index)];
        const bool isStatic = group.settings.quotaKind == QuotaKind::Static;
        below[group.parent] += isStatic ? group.settings.quota : below[GroupId(index)];
        anyDynamic |= !isStatic && group.settings.quota > 0 && group.parent == GroupTree::root;
    }
    return below[GroupTree::root] * (anyDynamic ? 2 : 1);
}

} // namespace

MachineClass plainPool(const Settings& settings, const std::vector<Batch>& jobs) {
    constexpr double fewestCores = 100;
    constexpr double mostCores = 200'000;
    constexpr double coresALeaf = 20;
    const GroupTree tree(settings.groups);
    const double cores = std::clamp(
        std::max(coresWanted(tree), coresALeaf * static_cast<double>(leafNames(tree).size())), fewestCores, mostCores);

    MachineClass machines{.name = "node"};
    for (const Batch& batch : jobs) {
        machines.cpus = std::max(machines.cpus, batch.cpus);
        machines.memory = std::max(machines.memory, batch.memory);
        // condor_submit makes every job require one of these two.
        if (batch.attributes.contains("Requirements")) {
            machines.attributes["HasFileTransfer"] = "true";
        }
        if (const auto domain = batch.attributes.find("FileSystemDomain"); domain != batch.attributes.end()) {
            machines.attributes.insert(*domain);
        }
    }
    if (machines.cpus > 1) {
        machines.slot = SlotKind::Partitionable;
        machines.memory *= machines.cpus;
    }
    machines.count = static_cast<std::int64_t>(std::ceil(cores / static_cast<double>(machines.cpus)));
    return machines;
}

std::vector<Batch> plainLoad(const Settings& settings, const Scenario& scenario) {
    std::vector<Batch> jobs;
    for (const std::string& group : leafNames(GroupTree(settings.groups))) {
        jobs.push_back({.user = "user", .group = group});
    }
    if (jobs.empty()) {
        jobs = {{.user = "user1"}, {.user = "user2"}, {.user = "user3"}};
    }
    double cores = 0;
    for (const MachineClass& machines : scenario.machines) {
        cores += static_cast<double>(machines.count) * static_cast<double>(machines.cpus);
    }
    // Several times what the run could finish, which leaves room for a longer run or a larger pool.
    constexpr double spare = 10;
    const double waves = static_cast<double>(scenario.cycles) * static_cast<double>(settings.interval) / assumedRuntime;
    const std::int64_t most = limits::jobCount / 2 / std::ssize(jobs);
    for (Batch& batch : jobs) {
        batch.count = static_cast<std::int64_t>(std::min(cores * std::ceil(waves + spare), static_cast<double>(most)));
        batch.runtimes = {assumedRuntime};
    }
    return jobs;
}

} // namespace quotalab
