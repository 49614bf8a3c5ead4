#pragma once

#include "core/simulation/result.h"

namespace quotalab::html {

struct Curve {
    std::string label;
    std::string colour; ///< As CSS has it.
    Series values;
    bool dashed = false;
    bool stacked = false; ///< A filled band on top of the stacked curves before it.
    /// A line that has these gets a pale ribbon between them.
    Series least{};
    Series most{};
};

/// Highlight is a stretch of the x axis to shade or, if it has no width, a place to mark.
struct Highlight {
    double from = 0;
    double to = 0;
    std::string label;
};

struct SvgChart {
    std::string title;
    std::string xLabel;
    std::string yLabel;
    Series x;           ///< Ascending. Each curve has a value for each.
    bool steps = false; ///< A value holds until the next, as a cycle's does.
    std::vector<Curve> curves{};
    std::vector<Highlight> highlights{};
};

/// A figure element with a caption, inline SVG and a legend. Long series of steps are averaged down.
std::string figureOf(SvgChart chart);

} // namespace quotalab::html
