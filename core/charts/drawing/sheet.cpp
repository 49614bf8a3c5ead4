#include "core/charts/drawing/sheet.h"

#include "core/charts/drawing/end_labels.h"
#include "core/charts/drawing/heat_rows.h"
#include "core/charts/drawing/panel_labels.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

// These are in line heights.
constexpr double titleRoom = 1.7;
constexpr double heatRowRoom = 1.35;
constexpr double tickLabelRoom = 1.4;

bool showsXLabel(const Chart& chart, AxisRange visible) {
    return chart.cycles == 0 || numbersCycles(chart, visible);
}

/// Heat maps take what their rows need, and the other panels share the rest.
Series heightsOf(const Chart& chart, double available, double line) {
    Series heights;
    double stretches = 0;
    double rest = available;
    for (const Panel& panel : chart.panels) {
        const double rows = panel.isHeatMap() ? static_cast<double>(panel.traces.size()) : 0;
        rest -= heights.emplace_back(
            std::min(rows * heatRowRoom * line, std::max(0.3 * available, std::min(rows * line, 0.6 * available))));
        stretches += panel.traces.empty() || panel.isHeatMap() ? 0 : panel.stretch;
    }
    for (std::size_t index = 0; index < heights.size(); ++index) {
        if (const Panel& panel = chart.panels[index]; !panel.traces.empty() && !panel.isHeatMap()) {
            heights[index] = rest * panel.stretch / stretches;
        }
    }
    return heights;
}

AxisRange yRangeOf(const Panel& panel) {
    if (panel.isHeatMap()) {
        return {0, static_cast<double>(panel.traces.size())};
    }
    const auto [lowest, highest] = panel.extent();
    const double margin = (highest - lowest) * 0.05;
    // A line at zero must not hide behind the axis.
    return {std::ranges::any_of(panel.traces, &Trace::isStacked) ? lowest : lowest - margin, highest + margin};
}

void addXAxis(Drawing& shapes, const Sheet& sheet, const Frame& last) {
    const double line = sheet.text.line;
    double written = -line;
    for (Tick& tick : xTicks(sheet.chart, last.x, last.box.width / (4.6 * line))) {
        const double x = std::round(last.xOf(tick.at));
        const double width = sheet.text.widthOf(tick.label);
        const double left = std::max(0.0, std::min(x - width / 2, sheet.width - width));
        shapes.push_back({Shape::Kind::Fill, {x, last.box.bottom(), 1, line / 4}, sheet.inks.muted});
        if (left >= written + line / 3) {
            written = left + width;
            shapes.push_back({Shape::Kind::CentredText,
                              {left, last.box.bottom() + line / 4, width, line},
                              sheet.inks.muted,
                              std::move(tick.label)});
        }
    }
    if (showsXLabel(sheet.chart, last.x)) {
        shapes.push_back({Shape::Kind::CentredText,
                          {last.box.left, last.box.bottom() + (tickLabelRoom - 0.15) * line, last.box.width, line},
                          sheet.inks.muted,
                          sheet.chart.xLabel});
    }
}

} // namespace

Box Frame::rowBox(std::size_t row) const {
    const double height = box.height / y.second;
    return {box.left, box.top + static_cast<double>(row) * height, box.width, height};
}

Sheet::Sheet(const Chart& shown, SheetFormat format, AxisRange visible) : SheetFormat(std::move(format)), chart(shown) {
    const double line = text.line;
    visible.second = std::max(visible.second, visible.first + 1);
    const double above = chart.isCompact ? line / 2 : titleRoom * line;
    const double below = (tickLabelRoom + (showsXLabel(chart, visible) ? 1 : 0)) * line;
    double top = chart.notice.empty() ? 0 : line;
    const auto panels = static_cast<double>(chart.panels.size());
    const Series heights = heightsOf(chart, std::max(panels * line, height - top - panels * above - below), line);

    double widestTick = 0;
    for (std::size_t index = 0; index < heights.size(); ++index) {
        const Panel& panel = chart.panels[index];
        Frame& frame = frames.emplace_back(
            Frame{&panel, {0, std::round(top + above), 0, std::floor(heights[index])}, visible, yRangeOf(panel)});
        top = frame.box.bottom();
        if (!panel.traces.empty() && !panel.isHeatMap()) {
            frame.yTicks = figureTicks(frame.y, frame.box.height / (1.7 * line));
        }
        for (const Tick& tick : frame.yTicks) {
            widestTick = std::max(widestTick, text.widthOf(tick.label));
        }
    }
    const double left = std::round(std::max(widestTick, line) + 0.8 * line);
    const bool hasLabelsBeside = !chart.isCompact && width >= 22 * line;
    gutter = hasLabelsBeside ? std::min(endLabelsWidth(chart, *this), 0.3 * width) : 0;
    for (Frame& frame : frames) {
        frame.box.left = left;
        frame.box.width = std::max(line, std::floor(width - left - std::max(gutter, line / 2)));
    }
}

double Sheet::lineWidth() const {
    return std::max(2.0, std::round(text.line / 9));
}

Colour Sheet::colourOf(const Trace& trace) const {
    const Colour own = trace.colour.value_or(inks.text);
    const double paleness = trace.style == Trace::Style::Unused ? 0.6
                            : !trace.faded                      ? 0
                            : trace.isStacked()                 ? 0.55
                                                                : 0.4;
    return mixed(own, inks.ground, paleness);
}

Drawing gridOf(const Sheet& sheet) {
    Drawing shapes;
    for (const Frame& frame : sheet.frames) {
        for (const Tick& tick : frame.yTicks) {
            shapes.push_back({Shape::Kind::Fill,
                              {frame.box.left, std::round(frame.yOf(tick.at)), frame.box.width, 1},
                              mixed(sheet.inks.muted, sheet.inks.ground, tick.at == 0 ? 0.3 : 0.84)});
        }
    }
    return shapes;
}

Drawing annotationsOf(const Sheet& sheet) {
    const double line = sheet.text.line;
    Drawing shapes;
    for (const Frame& frame : sheet.frames) {
        const Box& box = frame.box;
        Box title{box.left, box.top - 1.3 * line, sheet.width - box.left, line};
        if (frame.panel->isHeatMap()) {
            title.width -= addHeatRows(shapes, sheet, frame);
        } else if (sheet.hasCursor && &frame == &sheet.frames.front()) {
            title.width = box.width;
        }
        if (!sheet.chart.isCompact) {
            shapes.push_back({Shape::Kind::LeftText, title, box.height > 0 ? sheet.inks.text : sheet.inks.muted,
                              sheet.text.elided(frame.panel->title, title.width)});
        }
        for (const Tick& tick : frame.yTicks) {
            shapes.push_back({Shape::Kind::RightText,
                              {0, frame.yOf(tick.at) - line / 2, box.left - line / 3, line},
                              sheet.inks.muted,
                              tick.label});
        }
        if (box.height > 0) {
            addPanelLabels(shapes, sheet, frame);
        }
    }
    if (!sheet.frames.empty()) {
        addXAxis(shapes, sheet, sheet.frames.back());
    }
    if (!sheet.chart.notice.empty()) {
        const Box box{line / 2, line / 6, sheet.width - line, line};
        shapes.push_back(
            {Shape::Kind::LeftText, box, sheet.inks.warning, sheet.text.elided(sheet.chart.notice, box.width)});
    }
    return shapes;
}

} // namespace quotalab
