#include "ui/chart/chart.h"

#include "core/base/csv.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace quotalab {

std::pair<double, double> Panel::extent() const {
    double lowest = 0;
    double highest = leastTop;
    Series stack;
    for (const Trace& trace : traces) {
        if (trace.offScale || trace.values.empty()) {
            continue;
        }
        if (trace.isStacked()) {
            stack.resize(std::max(stack.size(), trace.values.size()));
            std::ranges::transform(trace.values, stack, stack.begin(), std::plus());
        }
        const auto [low, high] = std::ranges::minmax(trace.isStacked() ? stack : trace.values);
        lowest = std::min(lowest, low);
        highest = std::max(highest, high);
    }
    return {lowest, highest};
}

std::pair<double, double> Chart::extent() const {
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

std::string csvOf(const Chart& chart) {
    std::string csv = csvField(chart.xLabel.toStdString());
    std::vector<const Series*> columns;
    std::size_t rows = 0;
    for (const Panel& panel : chart.panels) {
        for (const Trace& trace : panel.traces) {
            csv += ',' + csvField(QString("%1: %2").arg(trace.label, panel.title).toStdString());
            columns.push_back(&trace.values);
            rows = std::max(rows, trace.values.size());
        }
    }
    csv += (chart.notice.isEmpty() ? "" : ',' + csvField(chart.notice.toStdString())) + '\n';
    for (std::size_t row = 0; row < rows; ++row) {
        csv += numberText(chart.placeOf(row));
        for (const Series* column : columns) {
            csv += ',' + (row < column->size() ? numberText((*column)[row]) : "");
        }
        csv += chart.notice.isEmpty() ? "\n" : ",\n";
    }
    return csv;
}

Buckets Buckets::covering(double from, double to, std::size_t cycles, std::size_t most) {
    const auto inRun = [cycles](double cycle) {
        return static_cast<std::size_t>(std::clamp(cycle, 0.0, static_cast<double>(cycles)));
    };
    const std::size_t first = inRun(std::floor(from));
    const std::size_t end = std::max(first, inRun(std::ceil(to)));
    const auto width = static_cast<std::size_t>(
        std::max(1.0, std::ceil(std::min(to - from, static_cast<double>(cycles)) / static_cast<double>(most))));
    // Runs start at multiples of their width, so that panning does not make the picture shimmer.
    return {first - first % width, end, width};
}

Series Buckets::means(const Series& series) const {
    Series result;
    for (std::size_t start = first; start < std::min(end, series.size()); start += width) {
        const std::size_t stop = std::min(start + width, series.size());
        result.push_back(std::accumulate(series.data() + start, series.data() + stop, 0.0) /
                         static_cast<double>(stop - start));
    }
    return result;
}

} // namespace quotalab
