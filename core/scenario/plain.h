#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

// A pool and a load for a design that has none of its own, so that it has something to show at once.
namespace quotalab {

/// Ads do not say how long a job will run.
inline constexpr Seconds assumedRuntime = 3600;

/// As the run starts.
std::int64_t coresOf(const Scenario& scenario);

/// condor_submit makes every job require file transfer or its own file system. This adds both where they are missing.
void suitToJobs(MachineClass& machines, const std::vector<Batch>& jobs);

/// Enough machines for every quota, on which these jobs can run.
MachineClass plainPool(const Settings& settings, const std::vector<Batch>& jobs);

/// An endless backlog of one-core jobs, each of which could fill the pool, for every group that has neither subgroups
/// nor a backlog. Without groups or jobs, for three users.
std::vector<Batch> plainLoad(const Settings& settings, const Scenario& scenario);

/// Whether it has no jobs but those of plainLoad(), which may then follow the tree.
bool hasPlainLoad(const Scenario& scenario);

/// A design with no groups yet, on a plain pool.
Scenario blankScenario();

} // namespace quotalab
