#pragma once

#include "core/scenario/scenario.h"

// Changes to a scenario's pool and load that keep its claims and events in step. A job whose claim no longer fits
// becomes idle.
namespace quotalab {

struct PoolPreset {
    std::string title;
    std::vector<MachineClass> machines;
};

/// Returns the ready-made pools, from the smallest to the largest.
std::vector<PoolPreset> poolPresets();

void replacePool(Scenario& scenario, std::vector<MachineClass> machines);

/// Multiplies the numbers of machines, in events too. Machines that are added start free.
void scalePool(Scenario& scenario, double factor);
/// Multiplies the numbers of jobs and the rates at which they arrive. Listed arrivals stay as they are.
void scaleLoad(Scenario& scenario, double factor);

/// Appends the class, with a number after its name if that is taken.
void addMachineClass(Scenario& scenario, MachineClass machines);
void setMachineClass(Scenario& scenario, std::size_t index, MachineClass machines);
void removeMachineClass(Scenario& scenario, std::size_t index);

/// Adds events that take half of the class away for the middle third of the run. Cycles are `interval` seconds apart.
void addOutage(Scenario& scenario, std::size_t machineClass, std::int64_t interval);
/// Adds an event that doubles the class halfway through the run.
void addGrowth(Scenario& scenario, std::size_t machineClass, std::int64_t interval);

/// Gives an event to another class, which must exist, and changes that by the same part of its size. An outage and the
/// recovery from it move together.
void moveEvent(Scenario& scenario, std::size_t index, const std::string& machineClass);

/// Adds an empty config change halfway between the last one and the end of the run, and returns its index.
std::size_t addConfigChange(Scenario& scenario);
/// Replaces a config change, keeps the changes in the order of their cycles, and returns its new index.
std::size_t setConfigChange(Scenario& scenario, std::size_t index, ConfigChange change);

/// Returns some one-core jobs to start from, which can run on imported slots too.
Batch newBatch(std::string group);
void setBatch(Scenario& scenario, std::size_t index, Batch batch);
/// Chooses whether more jobs follow the batch's first ones. A backlog's count is only the depth of its queue, so a
/// batch that becomes a stream keeps just its running jobs, and one without jobs that becomes a backlog gets enough.
void setArrivalKind(Scenario& scenario, std::size_t index, std::optional<ArrivalKind> kind);
void removeBatch(Scenario& scenario, std::size_t index);

/// Sets the run time of every batch that has only an assumed one. It stays marked so, and a history can still replace
/// it.
void assumeRuntime(Scenario& scenario, Seconds runtime);

/// The class's size once the events up to and including that time have happened.
std::int64_t machineCountAt(const Scenario& scenario, const MachineClass& machines, Seconds time);

} // namespace quotalab
