#include "core/scenario/pool_edits.h"

#include "core/scenario/job_disks.h"
#include "core/scenario/limits.h"
#include "core/scenario/plain.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace quotalab {
namespace {

constexpr std::int64_t mibPerGib = 1024;

MachineClass partitionable(std::string name, std::int64_t count, std::int64_t cpus, std::int64_t gibPerCore,
                           ResourceAmounts resources = {}) {
    return {.name = std::move(name),
            .count = count,
            .cpus = cpus,
            .memory = cpus * gibPerCore * mibPerGib,
            .disk = std::int64_t{2} << 30,
            .resources = std::move(resources),
            .slot = SlotKind::Partitionable};
}

std::int64_t scaled(std::int64_t count, double factor) {
    return std::llround(std::min(static_cast<double>(count) * factor, static_cast<double>(limits::amount)));
}

void dropEmptyClaims(Scenario& scenario) {
    std::erase_if(scenario.claims, [](const Claims& claims) { return claims.places.empty(); });
}

/// Gives up the claimed places for which `isLost(claims, place)` holds. Their jobs are the first idle ones then.
void releasePlaces(Scenario& scenario, const auto& isLost) {
    std::vector<std::size_t> running(scenario.jobs.size());
    std::vector<std::vector<std::size_t>> stillRunning(scenario.jobs.size());
    for (Claims& claims : scenario.claims) {
        for (std::size_t index = 0; claims.running && index < claims.places.size(); ++index) {
            const std::size_t position = running[claims.batch]++;
            if (!isLost(claims, claims.places[index])) {
                stillRunning[claims.batch].push_back(position);
            }
        }
        std::erase_if(claims.places, [&](const Claims::Place& place) { return isLost(claims, place); });
    }
    for (std::size_t index = 0; index < scenario.jobs.size(); ++index) {
        moveJobsFirst(scenario.jobs[index], stillRunning[index]);
    }
    dropEmptyClaims(scenario);
}

/// Fits slot names, draining machines, events, claims and a plain load to the pool, after machines were changed or
/// taken away.
void followPool(Scenario& scenario) {
    std::map<std::string_view, std::int64_t> counts;
    for (MachineClass& machines : scenario.machines) {
        counts[machines.name] = machines.count;
        if (std::ssize(machines.slotNames) > machines.count) {
            machines.slotNames.resize(static_cast<std::size_t>(machines.count));
        }
        std::erase_if(machines.draining, [&](std::int64_t number) { return number > machines.count; });
    }
    std::erase_if(scenario.events, [&](const PoolEvent& event) { return !counts.contains(event.machines); });
    releasePlaces(scenario, [&](const Claims& claims, const Claims::Place& place) {
        const auto found = counts.find(claims.machines);
        return found == counts.end() || place.machine > found->second;
    });
    if (hasPlainLoad(scenario)) {
        for (Batch& batch : scenario.jobs) {
            batch.count = std::clamp<std::int64_t>(coresOf(scenario), 1, limits::jobCount / std::ssize(scenario.jobs));
        }
    }
}

/// Drops the claims of jobs that no longer run at the start, after batches were made smaller or put off. Those are a
/// batch's last claims, so the others keep their entries of Batch::disks.
void followLoad(Scenario& scenario) {
    std::vector<std::int64_t> running(scenario.jobs.size());
    for (Claims& claims : scenario.claims) {
        const Batch& batch = scenario.jobs[claims.batch];
        if (batch.submitAt != 0) {
            claims.places.clear();
        } else if (claims.running) {
            const std::int64_t kept = std::min(std::ssize(claims.places), batch.count - running[claims.batch]);
            claims.places.resize(static_cast<std::size_t>(kept));
            running[claims.batch] += kept;
        }
    }
    dropEmptyClaims(scenario);
}

bool keepsItsClaims(const MachineClass& before, const MachineClass& after) {
    if (before.slot == SlotKind::Static || after.slot == SlotKind::Static) {
        return before.slot == after.slot;
    }
    return after.cpus >= before.cpus && after.memory >= before.memory && after.disk >= before.disk &&
           std::ranges::all_of(before.resources, [&](const auto& resource) {
               return after.resources.contains(resource.first) && after.resources.at(resource.first) >= resource.second;
           });
}

} // namespace

std::vector<PoolPreset> poolPresets() {
    const MachineClass desktops{.name = "desktop",
                                .count = 100,
                                .start = "ClockMin < 8 * 60 || ClockMin >= 18 * 60 || ClockDay == 0 || ClockDay == 6"};
    return {
        {"Classroom: 10 slots", {{.name = "pc", .count = 10}}},
        {"Department: 500 cores, with desktops by night", {partitionable("server", 25, 16, 4), desktops}},
        {"Campus: 2,048 cores and 32 GPUs",
         {partitionable("node", 56, 32, 4), partitionable("gpu", 8, 32, 8, {{"GPUs", 4}})}},
        {"Static farm: 10,000 slots", {{.name = "node", .count = 10'000}}},
        {"Large site: 50,000 cores",
         {partitionable("new", 250, 128, 2), partitionable("old", 350, 48, 2),
          partitionable("gpu", 25, 48, 8, {{"GPUs", 4}})}},
    };
}

void replacePool(Scenario& scenario, std::vector<MachineClass> machines) {
    scenario.machines = std::move(machines);
    for (MachineClass& added : scenario.machines) {
        suitToJobs(added, scenario.jobs);
    }
    scenario.claims.clear();
    scenario.events.clear();
    followPool(scenario);
}

void scalePool(Scenario& scenario, double factor) {
    // What rounding takes from one class goes to the next, so that many small classes scale as well as one large one.
    double owedCores = 0;
    for (MachineClass& machines : scenario.machines) {
        const auto cpus = static_cast<double>(machines.cpus);
        const double exact = static_cast<double>(machines.count) * factor;
        const double count = std::clamp(std::round(exact + owedCores / cpus), std::floor(exact), std::ceil(exact));
        owedCores += (exact - count) * cpus;
        machines.count = scaled(1, count);
    }
    for (PoolEvent& event : scenario.events) {
        event.count = scaled(event.count, factor);
    }
    followPool(scenario);
}

void scaleLoad(Scenario& scenario, double factor) {
    for (Batch& batch : scenario.jobs) {
        batch.count = std::max(scaled(batch.count, factor), std::min<std::int64_t>(batch.count, 1));
        if (batch.arrivals &&
            (batch.arrivals->kind == ArrivalKind::Steady || batch.arrivals->kind == ArrivalKind::Random)) {
            batch.arrivals->perHour *= factor;
        }
    }
    followLoad(scenario);
}

void addMachineClass(Scenario& scenario, MachineClass machines) {
    const std::string stem = machines.name;
    for (int number = 2; std::ranges::count(scenario.machines, machines.name, &MachineClass::name) > 0; ++number) {
        machines.name = stem + "-" + std::to_string(number);
    }
    machines.slotNames.clear();
    machines.draining.clear();
    suitToJobs(machines, scenario.jobs);
    scenario.machines.push_back(std::move(machines));
    followPool(scenario);
}

void setMachineClass(Scenario& scenario, std::size_t index, MachineClass machines) {
    MachineClass& before = scenario.machines.at(index);
    const bool keepsClaims = keepsItsClaims(before, machines);
    releasePlaces(scenario, [&](const Claims& claims, const Claims::Place& /*place*/) {
        return claims.machines == before.name && !keepsClaims;
    });
    const auto rename = [&](auto& entries) {
        for (auto& entry : entries) {
            entry.machines = entry.machines == before.name ? machines.name : entry.machines;
        }
    };
    rename(scenario.claims);
    rename(scenario.events);
    before = std::move(machines);
    followPool(scenario);
}

void removeMachineClass(Scenario& scenario, std::size_t index) {
    scenario.machines.erase(scenario.machines.begin() + static_cast<std::ptrdiff_t>(index));
    followPool(scenario);
}

void addOutage(Scenario& scenario, std::size_t machineClass, std::int64_t interval) {
    const MachineClass& machines = scenario.machines.at(machineClass);
    const auto third = static_cast<Seconds>(std::max<std::int64_t>(scenario.cycles / 3, 1) * interval);
    const std::int64_t during = machineCountAt(scenario, machines, third) / 2;
    const std::int64_t after = machineCountAt(scenario, machines, 2 * third);
    scenario.events.push_back({third, machines.name, during});
    scenario.events.push_back({2 * third, machines.name, after});
}

void addGrowth(Scenario& scenario, std::size_t machineClass, std::int64_t interval) {
    const MachineClass& machines = scenario.machines.at(machineClass);
    const auto half = static_cast<Seconds>(std::max<std::int64_t>(scenario.cycles / 2, 1) * interval);
    scenario.events.push_back(
        {half, machines.name, std::max<std::int64_t>(2 * machineCountAt(scenario, machines, half), 1)});
}

void moveEvent(Scenario& scenario, std::size_t index, const std::string& machineClass) {
    const auto sizeOf = [&](const std::string& name) {
        return std::ranges::find(scenario.machines, name, &MachineClass::name)->count;
    };
    const PoolEvent moved = scenario.events.at(index);
    const std::int64_t oldSize = sizeOf(moved.machines);
    std::vector<PoolEvent*> ofClass;
    for (PoolEvent& event : scenario.events) {
        if (event.machines == moved.machines) {
            ofClass.push_back(&event);
        }
    }
    std::ranges::stable_sort(ofClass, {}, &PoolEvent::at);
    const auto sizeBefore = [&](std::size_t place) { return place == 0 ? oldSize : ofClass[place - 1]->count; };
    const auto isOutage = [&](std::size_t place) {
        return place + 1 < ofClass.size() && ofClass[place]->count < sizeBefore(place) &&
               ofClass[place + 1]->count == sizeBefore(place);
    };
    const auto own = static_cast<std::size_t>(std::ranges::find(ofClass, &scenario.events[index]) - ofClass.begin());
    const std::size_t first = own > 0 && isOutage(own - 1) ? own - 1 : own;
    const double factor = oldSize > 0 ? static_cast<double>(sizeOf(machineClass)) / static_cast<double>(oldSize) : 1;
    for (PoolEvent* event : std::span(ofClass).subspan(first, isOutage(first) ? 2 : 1)) {
        event->machines = machineClass;
        event->count = scaled(event->count, factor);
    }
}

std::size_t addConfigChange(Scenario& scenario) {
    const std::int64_t last = scenario.configChanges.empty() ? 0 : scenario.configChanges.back().cycle;
    scenario.configChanges.push_back({std::max((last + scenario.cycles) / 2, last + 1)});
    return scenario.configChanges.size() - 1;
}

std::size_t setConfigChange(Scenario& scenario, std::size_t index, ConfigChange change) {
    std::vector<ConfigChange>& changes = scenario.configChanges;
    if (changes.at(index).cycle == change.cycle) {
        changes[index] = std::move(change);
        return index;
    }
    changes.erase(changes.begin() + static_cast<std::ptrdiff_t>(index));
    const auto place = std::ranges::upper_bound(changes, change.cycle, {}, &ConfigChange::cycle);
    const auto newIndex = static_cast<std::size_t>(place - changes.begin());
    changes.insert(place, std::move(change));
    return newIndex;
}

Batch newBatch(std::string group) {
    return {.user = "user",
            .group = std::move(group),
            .count = 100,
            .runtimes = {assumedRuntime},
            .attributes = {{"RequestDisk", "1024"}}};
}

void setBatch(Scenario& scenario, std::size_t index, Batch batch) {
    scenario.jobs.at(index) = std::move(batch);
    followLoad(scenario);
}

void setArrivalKind(Scenario& scenario, std::size_t index, std::optional<ArrivalKind> kind) {
    Batch& batch = scenario.jobs.at(index);
    const bool wasBacklog = batch.arrivals && batch.arrivals->kind == ArrivalKind::Backlog;
    if (wasBacklog && kind && kind != ArrivalKind::Backlog) {
        batch.count = 0;
        for (const Claims& claims : scenario.claims) {
            batch.count += claims.batch == index && claims.running ? std::ssize(claims.places) : 0;
        }
    } else if (kind == ArrivalKind::Backlog && batch.count == 0) {
        batch.count = std::clamp<std::int64_t>(coresOf(scenario), 1, limits::slotCount);
    }
    batch.arrivals = kind ? std::optional(batch.arrivals.value_or(Arrivals())) : std::nullopt;
    if (kind) {
        batch.arrivals->kind = *kind;
    }
}

void removeBatch(Scenario& scenario, std::size_t index) {
    scenario.jobs.erase(scenario.jobs.begin() + static_cast<std::ptrdiff_t>(index));
    std::erase_if(scenario.claims, [&](const Claims& claims) { return claims.batch == index; });
    for (Claims& claims : scenario.claims) {
        claims.batch -= claims.batch > index ? 1 : 0;
    }
}

void assumeRuntime(Scenario& scenario, Seconds runtime) {
    for (Batch& batch : scenario.jobs) {
        if (batch.runtimeAssumed) {
            batch.runtimes = {runtime};
        }
    }
}

std::int64_t machineCountAt(const Scenario& scenario, const MachineClass& machines, Seconds time) {
    const PoolEvent* latest = nullptr;
    for (const PoolEvent& event : scenario.events) {
        if (event.machines == machines.name && event.at <= time && (latest == nullptr || event.at >= latest->at)) {
            latest = &event;
        }
    }
    return latest != nullptr ? latest->count : machines.count;
}

} // namespace quotalab
