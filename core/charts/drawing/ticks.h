#pragma once

#include "core/charts/chart.h"

namespace quotalab {

struct Tick {
    double at = 0;
    std::string label;
};

/// Returns round figures within the range. There is room for about so many.
std::vector<Tick> figureTicks(AxisRange range, double room);

/// Says whether so few cycles are in view that the axis numbers them.
bool numbersCycles(const Chart& chart, AxisRange visible);

/// Returns those of the x axis: round clock times or days, cycles when they are few, or the figures of a sweep.
std::vector<Tick> xTicks(const Chart& chart, AxisRange visible, double room);

} // namespace quotalab
