#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

// A pool and a load for a design that has none of its own, so that it has something to show at once.
namespace quotalab {

/// The run time of a job that has no history, since ads do not say how long a job will run.
inline constexpr Seconds assumedRuntime = 3600;

/// Returns the pool's cores at the start of the run.
std::int64_t coresOf(const Scenario& scenario);

/// condor_submit makes every job require file transfer or its own file system. This gives the machines both, if they
/// lack them.
void suitToJobs(MachineClass& machines, const std::vector<Batch>& jobs);

/// Returns enough machines for every quota, on which these jobs can run.
MachineClass plainPool(const Settings& settings, const std::vector<Batch>& jobs);

/// An endless backlog of one-core jobs, each of which could fill the pool, for every group that has neither subgroups
/// nor a backlog. Without groups or jobs, for three users.
std::vector<Batch> plainLoad(const Settings& settings, const Scenario& scenario);

/// Whether the scenario has only jobs that plainLoad() made, which may be made again when the groups change.
bool hasPlainLoad(const Scenario& scenario);

/// A design with no groups yet, on a plain pool.
Scenario blankScenario();

} // namespace quotalab
