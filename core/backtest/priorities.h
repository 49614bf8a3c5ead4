#pragma once

#include "core/backtest/stretch.h"
#include "core/config/settings.h"

namespace quotalab {

/// Returns what the accountant knew at a time before the ads were taken. A priority is its earlier value, decayed, plus
/// the usage since, so the earlier value follows from the two that are known. Where too little of it is left, or no ad
/// gives a priority, the cores that the submitter held at the time stand in for it.
std::vector<SubmitterStart> prioritiesAt(std::int64_t time, const History& history, const Settings& settings);

} // namespace quotalab
