#pragma once

#include "core/charts/chart.h"
#include "core/charts/drawing/shapes.h"
#include "core/charts/drawing/ticks.h"

namespace quotalab {

/// A frame is the place of one panel, and the scales of its axes.
struct Frame {
    const Panel* panel = nullptr;
    Box box{};
    AxisRange x{};
    AxisRange y{}; ///< In a heat map it counts rows, from the top.
    std::vector<Tick> yTicks{};

    double xOf(double place) const { return box.left + box.width * (place - x.first) / (x.second - x.first); }
    double yOf(double value) const { return box.bottom() - box.height * (value - y.first) / (y.second - y.first); }
    double placeAt(double pixel) const { return x.first + (x.second - x.first) * (pixel - box.left) / box.width; }
    double valueAt(double pixel) const { return y.first + (y.second - y.first) * (box.bottom() - pixel) / box.height; }
    /// Returns the place of a row of a heat map.
    Box rowBox(std::size_t row) const;
};

struct SheetFormat {
    double width = 0;
    double height = 0;
    TextMetrics text;
    Inks inks{};
    bool hasCursor = false; ///< The labels beside the panels then leave room for their values.
};

/// A sheet is a chart laid out at one size and zoom. Both renderers draw from it, so their pictures agree. The chart
/// must outlive it.
struct Sheet : SheetFormat {
    Sheet(const Chart& shown, SheetFormat format, AxisRange visible);

    double lineWidth() const;
    /// Returns the colour that a band is filled with or a line is drawn in.
    Colour colourOf(const Trace& trace) const;

    const Chart& chart;
    std::vector<Frame> frames; ///< There is one for each panel.
    double gutter = 0;         ///< This much is left to the right of the frames, for labels.
};

/// Returns the grid lines, which go under the bands and lines.
Drawing gridOf(const Sheet& sheet);
/// Returns what goes over them: the axes, the titles, the heat maps, the marks and the labels within the panels.
Drawing annotationsOf(const Sheet& sheet);

} // namespace quotalab
