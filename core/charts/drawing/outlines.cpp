#include "core/charts/drawing/outlines.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace quotalab {
namespace {

Buckets bucketsOf(const Sheet& sheet, const Frame& frame) {
    // A frame costs about what its points do, and a step of less than two pixels cannot be seen.
    constexpr double mostPointsInPanel = 8000;
    const double most =
        std::min(frame.box.width / 2, mostPointsInPanel / static_cast<double>(frame.panel->traces.size()));
    return Buckets::covering(frame.x.first, frame.x.second, sheet.chart.cycles,
                             static_cast<std::size_t>(std::max(most, 100.0)));
}

Outline stepsOf(const Buckets& buckets, const Series& means, std::size_t cycles) {
    Outline outline;
    for (std::size_t bucket = 0; bucket < means.size(); ++bucket) {
        if (outline.empty() || outline.back().y != means[bucket]) {
            outline.push_back({buckets.placeOf(bucket), means[bucket]});
        }
    }
    if (!means.empty()) {
        outline.push_back({std::min(buckets.placeOf(means.size()), static_cast<double>(cycles)), means.back()});
    }
    return outline;
}

/// A sweep has thousands of points on a few straight lines. This keeps those that a line would miss by the tolerance.
Outline cornersOf(const Series& places, const Series& values, double tolerance) {
    constexpr double steepest = std::numeric_limits<double>::infinity();
    Outline outline;
    AxisRange slopes{-steepest, steepest};
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto slopeTo = [&](double value) {
            return (value - outline.back().y) / (places[index] - outline.back().x);
        };
        if (index == 0) {
            outline.push_back({places[0], values[0]});
            continue;
        }
        if (const double slope = slopeTo(values[index]); slope < slopes.first || slope > slopes.second) {
            outline.push_back({places[index - 1], values[index - 1]});
            slopes = {-steepest, steepest};
        }
        slopes = {std::max(slopes.first, slopeTo(values[index] - tolerance)),
                  std::min(slopes.second, slopeTo(values[index] + tolerance))};
    }
    if (values.size() > 1) {
        outline.push_back({places[values.size() - 1], values.back()});
    }
    return outline;
}

double unitsInAPixel(const Frame& frame) {
    return (frame.y.second - frame.y.first) / std::max(1.0, frame.box.height);
}

} // namespace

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

Outline outlineOf(const Sheet& sheet, const Frame& frame, const Series& values) {
    if (sheet.chart.cycles == 0) {
        return cornersOf(sheet.chart.points, values, unitsInAPixel(frame) / 4);
    }
    const Buckets buckets = bucketsOf(sheet, frame);
    return stepsOf(buckets, buckets.means(values), values.size());
}

std::vector<Outline> outlinesOf(const Sheet& sheet, const Frame& frame) {
    std::vector<Outline> outlines;
    if (frame.panel->isHeatMap()) {
        return outlines;
    }
    const double lane = sheet.lineWidth() * unitsInAPixel(frame);
    Series stack;
    for (const Trace& trace : frame.panel->traces) {
        if (trace.isStacked() && sheet.chart.cycles > 0) {
            const Buckets buckets = bucketsOf(sheet, frame);
            const Series means = buckets.means(trace.values);
            stack.resize(means.size());
            std::ranges::transform(means, stack, stack.begin(), std::plus());
            outlines.push_back(stepsOf(buckets, stack, trace.values.size()));
            continue;
        }
        for (OutlinePoint& point : outlines.emplace_back(outlineOf(sheet, frame, trace.values))) {
            // What is off the scale leaves the frame at the top.
            point.y = std::min(point.y + trace.lane * lane, frame.y.second + 3 * lane);
        }
    }
    return outlines;
}

} // namespace quotalab
