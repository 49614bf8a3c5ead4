#pragma once

#include "core/import/ad_records.h"

namespace quotalab {

/// Whether it is an imported batch whose run time is still only assumed.
bool awaitsRuntime(const Batch& batch);

/// The simulation adds the start delay to each job, so this takes it out of the past jobs' run times.
void discountSetup(AdRecords& records, Seconds startDelay);

/// Gives each batch that awaits a run time those of the most similar past jobs: their submitter's of that size, else
/// their submitter's, else their group's.
void takeRuntimes(const AdRecords& records, std::vector<Batch>& jobs);

/// Moves the start into the past, and makes every past or queued job arrive when it was submitted.
void replayHistory(const AdRecords& records, Scenario& scenario);

/// Returns enough cycles to reach the end of the last past job, up to a limit.
std::int64_t cyclesOfReplay(const AdRecords& records, const StartTime& start, std::int64_t interval);

} // namespace quotalab
