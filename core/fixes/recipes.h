#pragma once

#include "core/config/edit.h"
#include "core/scenario/scenario.h"

// These work out settings that both the fixes and the solver try.
namespace quotalab {

double partitionableMachinesOf(const Scenario& scenario);
/// Returns how many one-core jobs the machines could run at once.
double mostJobsOn(const Scenario& scenario);

/// Returns a retirement time in which the scenario's jobs end, in whole days.
std::string timeToFinish(const Scenario& scenario);

/// A pass costs the negotiator time, so a large pool gets a GROUP_QUOTA_ROUND_ROBIN_RATE that keeps their number down.
double roundRobinRateFor(double poolSize);

/// With these, a group under its quota preempts one that is over. `further` is a clause that must be true as well.
std::vector<KnobValue> reclaimingKnobs(const Settings& settings, const std::string& further = "");

/// With these, so many machines drain at a time until so many cores are free together, and no job is evicted for it.
std::vector<KnobValue> drainingKnobs(const Scenario& scenario, const Settings& settings, std::int64_t cpus,
                                     double atOnce);

/// With these, every schedd may run so many jobs.
std::vector<KnobValue> scheddLimitKnobs(const Settings& settings, double jobs);

/// Returns the knobs that give a group this quota, when it has one of the kind `was`.
std::vector<KnobValue> quotaKnobs(const QuotaSetting& quota, QuotaKind was);

} // namespace quotalab
