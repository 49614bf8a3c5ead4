#pragma once

#include "core/import/pool_assembly.h"
#include "core/scenario/history.h"

namespace quotalab {

/// Returns what a backtest needs, from records that have past jobs. The scenario gives the config, the machines that
/// `placed` leads to, the priorities and the timing. `now` is when the ads were taken.
History historyOf(const AdRecords& records, const PlacedSlots& placed, const Scenario& scenario,
                  const std::optional<StartTime>& now);

} // namespace quotalab
