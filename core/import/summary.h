#pragma once

#include "core/import/assembly.h"

namespace quotalab {

/// What was read, left out and assumed to make this scenario, a sentence each.
std::vector<std::string> summaryOf(const AdRecords& records, LoadSource load, const Scenario& scenario);

/// Returns "Left out held jobs: 2." and the like.
std::vector<std::string> leftOutOf(const AdRecords& records);

/// Says which of the scenario's delays the ads showed, and what else of the daemons no ad shows.
std::vector<std::string> daemonSummaryOf(const AdRecords& records, const Settings& settings, const Scenario& scenario);

/// Describes the pool, as in "32 cores in 1 machine class".
std::string poolInWords(const Scenario& scenario);
/// Returns the one among those that says what CLAIM_WORKLIFE is taken to be.
std::string worklifeAssumption(const Settings& settings);

} // namespace quotalab
