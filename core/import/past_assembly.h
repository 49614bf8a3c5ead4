#pragma once

#include "core/import/pool_assembly.h"
#include "core/scenario/history.h"

namespace quotalab {

/// Returns what a backtest needs, from a snapshot that has past jobs. The scenario gives the config, the machines that
/// `placed` leads to, the priorities and the timing. `now` is when the ads were taken.
History historyOf(const Snapshot& snapshot, const PlacedSlots& placed, const Scenario& scenario,
                  const std::optional<StartTime>& now);

} // namespace quotalab
