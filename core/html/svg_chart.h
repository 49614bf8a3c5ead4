#pragma once

#include "core/charts/chart.h"

namespace quotalab::html {

/// Returns a figure element with the chart as inline SVG, drawn as the window draws it. Each band and line has its
/// label as a title element.
std::string figureOf(const Chart& chart);

} // namespace quotalab::html
