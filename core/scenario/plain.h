#pragma once

#include "core/base/problem.h"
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

/// Returns that pool, with what the jobs' Requirements and the negotiators' constraints ask of a slot. Negotiators that
/// cannot share machines each get their own.
std::vector<MachineClass> fittedPool(const Settings& settings, const std::vector<Batch>& jobs);

/// An endless backlog of small jobs that fit the pool, and could fill it, for every group that has neither subgroups
/// nor a backlog. Without groups or a backlog, for three users.
std::vector<Batch> plainLoad(const Settings& settings, const Scenario& scenario);

/// Whether the scenario has only jobs that plainLoad() made, which may be made again when the groups change.
bool hasPlainLoad(const Scenario& scenario);

/// Makes such a load again, for the groups that the config has now. Any other load stays.
void followGroups(Scenario& scenario);

/// Warns where a made-up pool or load fails the site's own constraints or requirements, so that a run would say
/// nothing about the site.
Problems checkMadeUp(const Scenario& scenario, const Settings& settings);

/// Returns a sentence each for a made-up pool, a made-up load and assumed run times, if the scenario has them. The
/// first two also say where checkMadeUp() would warn.
std::vector<std::string> assumptionsOf(const Scenario& scenario);

/// Returns so many machines of a usual size. They are partitionable, as HTCondor's are by default.
MachineClass usualMachines(std::int64_t count);

/// A design with no groups yet, on a plain pool.
Scenario blankScenario();

} // namespace quotalab
