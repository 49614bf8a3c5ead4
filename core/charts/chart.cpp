#include "core/charts/chart.h"

#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/prose/clock.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace quotalab {
namespace {

bool runTogether(const Series& one, const Series& other, double tolerance) {
    constexpr std::size_t samples = 60;
    const std::size_t size = std::min(one.size(), other.size());
    std::size_t together = 0;
    for (std::size_t sample = 0; sample < samples && size > 0; ++sample) {
        const std::size_t index = sample * size / samples;
        together += std::abs(one[index] - other[index]) <= tolerance ? 1U : 0U;
    }
    return together >= samples / 6;
}

} // namespace

AxisRange Panel::extent() const {
    double lowest = leastBottom;
    double highest = leastTop;
    Series stack;
    for (const Trace& trace : traces) {
        if (trace.offScale || trace.values.empty()) {
            continue;
        }
        if (trace.isStacked()) {
            stack.resize(std::max(stack.size(), trace.values.size()));
            std::ranges::transform(trace.values, stack, stack.begin(), std::plus());
            continue;
        }
        lowest = std::min(lowest, std::ranges::min(trace.values));
        highest = std::max(highest, std::ranges::max(trace.most.empty() ? trace.values : trace.most));
    }
    return {lowest, stack.empty() ? highest : std::max(highest, std::ranges::max(stack))};
}

AxisRange Chart::extent() const {
    if (cycles > 0 || points.empty()) {
        return {0, static_cast<double>(cycles)};
    }
    return {points.front(), points.back()};
}

std::size_t Chart::indexAt(double x) const {
    if (cycles > 0) {
        return static_cast<std::size_t>(std::clamp(x, 0.0, static_cast<double>(cycles - 1)));
    }
    auto after = std::ranges::lower_bound(points, x);
    if (after != points.begin() && (after == points.end() || x - after[-1] < *after - x)) {
        --after;
    }
    return static_cast<std::size_t>(after - points.begin());
}

double Chart::timeAt(double x) const {
    assert(cycles > 0 && times.size() == cycles + 1);
    const std::size_t cycle = indexAt(x);
    return std::lerp(times[cycle], times[cycle + 1], x - static_cast<double>(cycle));
}

double Chart::placeAt(double seconds) const {
    assert(cycles > 0 && times.size() == cycles + 1);
    const auto next = std::upper_bound(times.begin() + 1, times.end() - 1, seconds);
    const double length = *next - next[-1];
    return static_cast<double>(next - times.begin() - 1) + (length > 0 ? (seconds - next[-1]) / length : 0);
}

std::string Chart::nameOf(std::size_t index) const {
    const std::string place = prose::figure(placeOf(index));
    return cycles > 0 ? prose::clock(times[index], clockStart) + ", cycle " + place : xLabel + ": " + place;
}

void widenToFit(Chart& chart, const Chart& other) {
    for (Panel& panel : chart.panels) {
        const auto same = std::ranges::find(other.panels, panel.title, &Panel::title);
        if (same != other.panels.end() && !panel.isHeatMap()) {
            const auto [lowest, highest] = same->extent();
            panel.leastBottom = std::min(panel.leastBottom, lowest);
            panel.leastTop = std::max(panel.leastTop, highest);
        }
    }
}

void separateEqualLines(Panel& panel) {
    const auto [lowest, highest] = panel.extent();
    const double tolerance = (highest - lowest) / 300;
    for (auto line = panel.traces.begin(); line != panel.traces.end(); ++line) {
        // More lanes would move a line too far from its value.
        std::vector lanes{0, 1, -1, 2, -2};
        for (auto earlier = panel.traces.begin(); earlier != line; ++earlier) {
            if (runTogether(line->values, earlier->values, tolerance)) {
                std::erase(lanes, earlier->lane);
            }
        }
        line->lane = lanes.empty() ? 0 : lanes.front();
    }
}

std::string csvOf(const Chart& chart) {
    std::string csv = csvField(chart.xLabel) + (chart.cycles > 0 ? ",Seconds" : "");
    std::vector<const Series*> columns;
    std::size_t rows = 0;
    for (const Panel& panel : chart.panels) {
        for (const Trace& trace : panel.traces) {
            csv += ',' + csvField(trace.label + ": " + panel.title);
            columns.push_back(&trace.values);
            rows = std::max(rows, trace.values.size());
        }
    }
    csv += (chart.notice.empty() ? "" : ',' + csvField(chart.notice)) + '\n';
    for (std::size_t row = 0; row < rows; ++row) {
        csv += numberText(chart.placeOf(row)) + (chart.cycles > 0 ? ',' + numberText(chart.times[row]) : "");
        for (const Series* column : columns) {
            csv += ',' + (row < column->size() ? numberText((*column)[row]) : "");
        }
        csv += chart.notice.empty() ? "\n" : ",\n";
    }
    return csv;
}

} // namespace quotalab
