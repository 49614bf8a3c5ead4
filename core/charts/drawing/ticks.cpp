#include "core/charts/drawing/ticks.h"

#include "core/prose/clock.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace quotalab {
namespace {

constexpr double aMinute = 60;
constexpr double anHour = 3600;
constexpr double aDay = 86'400;
constexpr double aWeek = 7 * aDay;

/// Returns 1, 2 or 5 times a power of ten.
double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

Series multiplesIn(AxisRange range, double step) {
    Series multiples;
    for (auto count = std::llround(std::ceil(range.first / step)); static_cast<double>(count) * step <= range.second;
         ++count) {
        multiples.push_back(static_cast<double>(count) * step);
    }
    return multiples;
}

double clockStep(double least) {
    constexpr std::array steps{10.0,         30.0,         aMinute,      2 * aMinute, 5 * aMinute,
                               10 * aMinute, 15 * aMinute, 30 * aMinute, anHour,      2 * anHour,
                               3 * anHour,   6 * anHour,   12 * anHour,  aDay,        2 * aDay};
    const auto* step = std::ranges::lower_bound(steps, least);
    return step != steps.end() ? *step : aWeek * std::ceil(least / aWeek);
}

std::vector<Tick> clockTicks(const Chart& chart, AxisRange visible, double room) {
    const double from = chart.timeAt(visible.first);
    const double to = chart.timeAt(visible.second);
    const double step = clockStep((to - from) / room);
    // Steps count from the Monday before the start. The epoch was on a Thursday.
    const double sinceMonday = std::fmod(static_cast<double>(chart.clockStart) + 3 * aDay, aWeek);
    std::vector<Tick> ticks;
    for (const double local : multiplesIn({from + sinceMonday, to + sinceMonday}, step)) {
        const double seconds = local - sinceMonday;
        const bool namesDay = step >= aMinute && (ticks.empty() || std::fmod(local, aDay) == 0);
        ticks.push_back({chart.placeAt(seconds), step >= aDay ? prose::day(seconds, chart.clockStart)
                                                 : namesDay
                                                     ? prose::clock(seconds, chart.clockStart)
                                                     : prose::timeOfDay(seconds, chart.clockStart, step < aMinute)});
    }
    return ticks;
}

std::vector<Tick> cycleTicks(const Chart& chart, AxisRange visible, double room) {
    const double step = roundStep(std::max(1.0, (visible.second - visible.first) / room));
    const bool withSeconds = std::fmod(chart.timeAt(std::floor(visible.first) + 1), aMinute) != 0 ||
                             std::fmod(chart.timeAt(std::floor(visible.first)), aMinute) != 0;
    std::vector<Tick> ticks;
    for (const double cycle : multiplesIn(visible, step)) {
        ticks.push_back({cycle, prose::figure(cycle) + " · " +
                                    prose::timeOfDay(chart.timeAt(cycle), chart.clockStart, withSeconds)});
    }
    return ticks;
}

} // namespace

std::vector<Tick> figureTicks(AxisRange range, double room) {
    const double size = range.second - range.first;
    // Halves of a core or of a job would be noise on an axis that has several.
    const double finest = size >= 3 ? 1 : 0.01;
    std::vector<Tick> ticks;
    for (const double value : multiplesIn(range, roundStep(std::max(finest, size / std::clamp(room, 2.0, 12.0))))) {
        ticks.push_back({value, prose::rounded(value, 2)});
    }
    return ticks;
}

bool numbersCycles(const Chart& chart, AxisRange visible) {
    constexpr double mostNumbered = 16;
    return chart.cycles > 0 && !chart.isCompact && visible.second - visible.first <= mostNumbered;
}

std::vector<Tick> xTicks(const Chart& chart, AxisRange visible, double room) {
    room = std::clamp(room, 2.0, 14.0);
    return chart.cycles == 0               ? figureTicks(visible, room)
           : numbersCycles(chart, visible) ? cycleTicks(chart, visible, room * 0.75)
                                           : clockTicks(chart, visible, room);
}

} // namespace quotalab
