#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

// These fit what Quotalab makes up to what a site's own expressions ask for. They look at one fresh slot and one job,
// as a run's first cycle would see them.
namespace quotalab {

/// Whether the negotiator sees an unclaimed slot of these machines, and counts it in the size of the pool.
bool passesConstraints(const MachineClass& machines, const NegotiatorSettings& negotiator);

/// Whether some negotiator could match one of the batch's jobs to an unclaimed slot of these machines.
bool couldMatch(const Batch& batch, const MachineClass& machines, const Settings& settings);

/// Gives made-up machines the attributes and sizes that the negotiator's constraints and the jobs' Requirements ask
/// for, as far as those are plain comparisons. An attribute that they have already stays as it is.
void fitMachines(MachineClass& machines, const NegotiatorSettings& negotiator, const std::vector<Batch>& jobs);

/// Makes a made-up batch small enough for every machine, and gives it those of a real job's usual attributes that the
/// pool or the config reads. If it still matches nothing, it gets what one machine's Requirements ask for.
void fitBatch(Batch& batch, const std::vector<MachineClass>& pool, const Settings& settings);

} // namespace quotalab
