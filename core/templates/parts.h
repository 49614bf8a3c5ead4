#pragma once

#include "core/templates/templates.h"

// These are what the templates have in common.
namespace quotalab::templates {

inline constexpr Seconds hour = 3600;

/// Returns half a day on these machines, with real timing and no config or jobs yet.
Scenario emptyDesign(std::string title, MachineClass machines);
/// Returns so many one-core slots.
MachineClass staticSlots(std::int64_t cores);
MachineClass partitionableMachines(std::int64_t count, std::int64_t coresEach);

/// Returns an endless backlog of one-core jobs, whose run times scatter around the mean.
Batch backlogOf(const std::string& group, std::int64_t count, Seconds meanRuntime);

void addLines(Scenario& scenario, std::initializer_list<std::string> lines);
void addGroupNames(Scenario& scenario, const std::vector<std::string>& groups);
/// Adds a dynamic quota, and returns it as it is written.
double addFraction(Scenario& scenario, const std::string& group, double fraction);
/// Adds each share as a dynamic quota and as a promise.
void addShares(Scenario& scenario, const NamedShares& shares, const std::string& resource);
/// Lets a group that is below its quota evict the jobs of one that is above its own. The `borrowers` are those who are
/// likely to be above.
void addPreemption(Scenario& scenario, const std::string& borrowers);
/// Promises the group what is left beside so many `reserved` cores, even while a part of the pool is down.
void promiseTheRest(Scenario& scenario, const std::string& group, std::int64_t reserved);

/// Returns the cores that are left in the situation "pool-down".
double coresWhenDown(std::int64_t cores);

} // namespace quotalab::templates
