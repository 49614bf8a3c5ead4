#include "core/charts/drawing/heat_rows.h"

#include "core/charts/drawing/outlines.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

/// The scale is the same in every picture, so that a small loss never looks like a great one.
constexpr int heatLevels = 10;

int heatLevelOf(double percent) {
    return static_cast<int>(std::lround(std::clamp(percent / 100, -1.0, 1.0) * heatLevels));
}

/// The strongest colour still lets text be read on it.
Colour heatColour(int level, const Inks& inks) {
    constexpr Colour gain{0x2B8CD6};
    const double strength = level == 0 ? 0 : 0.1 + 0.6 * std::abs(level) / heatLevels;
    return mixed(mixed(inks.ground, inks.muted, 0.1), level < 0 ? harmColour : gain, strength);
}

double addColourBar(Drawing& shapes, const Sheet& sheet, const Frame& frame) {
    const double line = sheet.text.line;
    const int highest = frame.panel->leastTop > 0 ? heatLevels : 0;
    const std::string lowLabel = "-100 % ";
    const std::string highLabel = highest > 0 ? " +100 %" : " 0";
    const double cell = std::round(line / 4);
    const double width = sheet.text.widthOf(lowLabel + highLabel) + cell * (heatLevels + highest + 1) + line;
    Box box{std::round(sheet.width - width), frame.box.top - 1.3 * line, std::ceil(sheet.text.widthOf(lowLabel)), line};
    shapes.push_back({Shape::Kind::LeftText, box, sheet.inks.muted, lowLabel});
    box.left = box.right();
    for (int level = -heatLevels; level <= highest; ++level) {
        shapes.push_back(
            {Shape::Kind::Fill, {box.left, box.top + line / 5, cell, 0.6 * line}, heatColour(level, sheet.inks)});
        box.left += cell;
    }
    box.width = sheet.text.widthOf(highLabel);
    shapes.push_back({Shape::Kind::RightText, box, sheet.inks.muted, highLabel});
    return width + line / 2;
}

} // namespace

double addHeatRows(Drawing& shapes, const Sheet& sheet, const Frame& frame) {
    const auto buckets = Buckets::covering(frame.x.first, frame.x.second, sheet.chart.cycles, 250);
    for (std::size_t row = 0; row < frame.panel->traces.size(); ++row) {
        const Trace& trace = frame.panel->traces[row];
        const Series means = buckets.means(trace.values);
        const Box box = frame.rowBox(row);
        const auto edgeOf = [&](std::size_t bucket) {
            const double place = std::min(buckets.placeOf(bucket), static_cast<double>(trace.values.size()));
            return std::round(std::clamp(frame.xOf(place), box.left, box.right()));
        };
        for (std::size_t first = 0, end = 0; first < means.size(); first = end) {
            while (end < means.size() && heatLevelOf(means[end]) == heatLevelOf(means[first])) {
                ++end;
            }
            shapes.push_back({Shape::Kind::Fill,
                              {edgeOf(first), std::round(box.top), edgeOf(end) - edgeOf(first),
                               std::round(box.bottom()) - std::round(box.top) - 1},
                              heatColour(heatLevelOf(means[first]), sheet.inks)});
        }
        if (!trace.note.empty() && box.height >= 0.8 * sheet.text.line) {
            const Box text{box.left + sheet.text.line / 3, box.top, box.width - sheet.text.line / 2, box.height - 1};
            shapes.push_back({Shape::Kind::LeftText, text, sheet.inks.text, sheet.text.elided(trace.note, text.width)});
        }
    }
    return addColourBar(shapes, sheet, frame);
}

} // namespace quotalab
