#include "core/scenario/plain.h"

#include "core/quota/group_tree.h"
#include "core/scenario/limits.h"
#include "core/scenario/plain_ads.h"

#include <algorithm>
#include <cmath>
#include <set>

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

/// Returns enough cores for the static quotas, and twice that if dynamic quotas at the top share the rest.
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

/// The batch has a RequestDisk, because a real slot matches no job that lacks one.
Batch plainBatch(std::string user, std::string group, std::int64_t count) {
    return {.user = std::move(user),
            .group = std::move(group),
            .count = count,
            .runtimes = {assumedRuntime},
            .attributes = {{"RequestDisk", "1024"}},
            .arrivals = Arrivals{ArrivalKind::Backlog},
            .runtimeDistribution = RuntimeDistribution::Uniform,
            .runtimeAssumed = true,
            .madeUp = true};
}

/// Copies what fitBatch() may have changed.
void takeFit(Batch& batch, const Batch& fitted) {
    batch.cpus = fitted.cpus;
    batch.memory = fitted.memory;
    batch.attributes = fitted.attributes;
}

} // namespace

void suitToJobs(MachineClass& machines, const std::vector<Batch>& jobs) {
    for (const Batch& batch : jobs) {
        if (batch.attributes.contains("Requirements")) {
            machines.attributes.try_emplace("HasFileTransfer", "true");
        }
        if (const auto domain = batch.attributes.find("FileSystemDomain"); domain != batch.attributes.end()) {
            machines.attributes.insert(*domain);
        }
    }
}

std::int64_t coresOf(const Scenario& scenario) {
    std::int64_t cores = 0;
    for (const MachineClass& machines : scenario.machines) {
        cores += machines.count * machines.cpus;
    }
    return cores;
}

MachineClass plainPool(const Settings& settings, const std::vector<Batch>& jobs) {
    constexpr double fewestCores = 100;
    constexpr double mostCores = 200'000;
    constexpr double coresALeaf = 20;
    const GroupTree tree(settings.negotiator.groups);
    const double cores = std::clamp(
        std::max(coresWanted(tree), coresALeaf * static_cast<double>(leafNames(tree).size())), fewestCores, mostCores);

    MachineClass machines{.name = "node", .madeUp = true};
    for (const Batch& batch : jobs) {
        machines.cpus = std::max(machines.cpus, batch.cpus);
        machines.memory = std::max(machines.memory, batch.memory);
    }
    suitToJobs(machines, jobs);
    if (machines.cpus > 1) {
        machines.slot = SlotKind::Partitionable;
        machines.memory *= machines.cpus;
    }
    machines.count = static_cast<std::int64_t>(std::ceil(cores / static_cast<double>(machines.cpus)));
    return machines;
}

std::vector<MachineClass> fittedPool(const Settings& settings, const std::vector<Batch>& jobs) {
    const MachineClass plain = plainPool(settings, jobs);
    std::vector<MachineClass> pool;
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        const NegotiatorSettings& negotiator = settings.negotiatorAt(index);
        const auto serves = [&](const MachineClass& machines) { return passesConstraints(machines, negotiator); };
        if (std::ranges::any_of(pool, serves)) {
            continue;
        }
        MachineClass machines = plain;
        machines.name += pool.empty() ? "" : "." + std::to_string(pool.size() + 1);
        fitMachines(machines, negotiator, jobs);
        // Larger machines keep the memory of each core, and the pool its size.
        machines.memory =
            std::min(std::max(machines.memory, plain.memory / plain.cpus * machines.cpus), limits::amount);
        machines.count = (plain.count * plain.cpus + machines.cpus - 1) / machines.cpus;
        if (pool.empty() || serves(machines)) {
            pool.push_back(std::move(machines));
        }
    }
    return pool;
}

std::vector<Batch> plainLoad(const Settings& settings, const Scenario& scenario) {
    const GroupTree tree(settings.negotiator.groups);
    const std::int64_t count = std::clamp<std::int64_t>(
        coresOf(scenario), 1, limits::jobCount / 2 / static_cast<std::int64_t>(tree.size() + 2));
    std::set<GroupId> busy;
    for (const Batch& batch : scenario.jobs) {
        if (batch.arrivals && batch.arrivals->kind == ArrivalKind::Backlog) {
            busy.insert(tree.deepestOn(batch.group));
        }
    }
    std::vector<Batch> jobs;
    if (!tree.hasGroups() && busy.empty()) {
        jobs = {plainBatch("user1", "", count), plainBatch("user2", "", count), plainBatch("user3", "", count)};
    }
    for (const std::string& group : leafNames(tree)) {
        if (!busy.contains(tree.deepestOn(group))) {
            jobs.push_back(plainBatch("user", group, count));
        }
    }
    if (!jobs.empty()) {
        fitBatch(jobs.front(), scenario.machines, settings);
    }
    for (Batch& batch : jobs) {
        takeFit(batch, jobs.front());
    }
    return jobs;
}

bool hasPlainLoad(const Scenario& scenario) {
    if (!scenario.claims.empty() || scenario.jobs.empty()) {
        return false;
    }
    const Batch& first = scenario.jobs.front();
    const auto allHaveFitOf = [&](const Batch& fitted) {
        return std::ranges::all_of(scenario.jobs, [&](const Batch& batch) {
            Batch plain = plainBatch(batch.user, batch.group, batch.count);
            takeFit(plain, fitted);
            plain.madeUp = batch.madeUp; // Older files do not say so.
            return batch == plain;
        });
    };
    Batch fitted = plainBatch(first.user, first.group, first.count);
    if (allHaveFitOf(fitted)) {
        return true;
    }
    if (!allHaveFitOf(first)) {
        return false;
    }
    fitBatch(fitted, scenario.machines, readSettings(scenario.config).settings);
    return allHaveFitOf(fitted);
}

void followGroups(Scenario& scenario) {
    if (hasPlainLoad(scenario)) {
        scenario.jobs.clear();
        scenario.jobs = plainLoad(readSettings(scenario.config).settings, scenario);
    }
}

MachineClass usualMachines(std::int64_t count) {
    constexpr std::int64_t cores = 20;
    constexpr std::int64_t memoryPerCore = 4096;
    constexpr std::int64_t oneTebibyte = std::int64_t{1} << 30;
    return {.name = "node",
            .count = count,
            .cpus = cores,
            .memory = cores * memoryPerCore,
            .disk = oneTebibyte,
            .slot = SlotKind::Partitionable};
}

Scenario blankScenario() {
    Scenario scenario;
    scenario.machines = {usualMachines(50)};
    scenario.machines.front().madeUp = true;
    scenario.jobs = plainLoad({}, scenario);
    scenario.timing = assumedTiming();
    scenario.cycles = 180;
    scenario.warmUp = 600;
    return scenario;
}

} // namespace quotalab
