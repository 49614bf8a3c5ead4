#pragma once

#include "core/base/progress.h"
#include "core/charts/palette.h"
#include "core/scenario/scenario.h"

namespace quotalab::html {

/// Runs the backtest of the scenario's history, and returns what it says of how far to trust the report. Without a
/// history it says that there is none. There is no value if it is cancelled.
std::optional<std::string> backtestSection(const Scenario& scenario, const GroupPalette& colours,
                                           const Progress& progress);

} // namespace quotalab::html
