#pragma once

#include "core/backtest/backtest.h"
#include "core/charts/chart.h"

namespace quotalab {

/// Shows the real and the simulated cores of the chosen rows, or without a choice of those with the largest errors.
Chart backtestChart(const Backtest& test, const GroupPalette& colours, const std::vector<std::string>& chosen = {});

} // namespace quotalab
