#pragma once

#include "core/base/problem.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Checks all that the simulation takes for granted, but for the config: numbers within the limits, expressions
/// that parse, names and indexes that lead somewhere, and claims that fit their machines and batches.
/// Problems may be warnings. They have a key and no file.
Problems checkScenario(const Scenario& scenario);

/// Checks the history in the same way. Only a file and a backtest need that, so checkScenario() leaves it out.
Problems checkHistory(const History& history);

/// Says where in the scenario file `file` these problems are. Those of a config that came from no file of its own
/// get the key "config".
Problems locatedIn(const std::string& file, Problems problems);

} // namespace quotalab
