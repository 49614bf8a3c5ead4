#pragma once

#include "core/charts/palette.h"
#include "core/simulation/series.h"

#include <optional>
#include <string>

// These types say what a plot shows, apart from how it is drawn. The window and the report both draw them.
namespace quotalab {

/// A stretch of an axis, from the lesser value to the greater.
using AxisRange = std::pair<double, double>;

/// A trace is one band, line or row of a panel. It has a value for each cycle or point of the chart, or ends early.
struct Trace {
    enum class Style {
        Band,   ///< It is filled, on top of the panel's bands before it.
        Unused, ///< This is a pale band, of capacity that runs no job.
        Line,
        Dashed,
        Dotted,
        Level, ///< The others are measured against this line. Its label stands on it, however long that is.
        Heat,  ///< This is a row of percentages, red below zero and blue above. A panel of these has no others.
    };

    std::string label;
    Series values;
    Style style = Style::Line;
    std::optional<Colour> colour{}; ///< Without one, it has that of the text.
    std::string group{};            ///< A click on it selects this group.
    bool faded = false;
    bool offScale = false; ///< The axis makes no room for it, and a label says so where it is above.
    bool isHarmed = false; ///< Its label is red.
    int lane = 0;          ///< It is drawn so many line widths higher, so that an equal line does not hide it.
    std::string note{};    ///< This sentence is written along a row of heat.
    // A line that has these gets a pale ribbon between them.
    Series least{};
    Series most{};

    bool isStacked() const { return style == Style::Band || style == Style::Unused; }
};

/// A mark is a stretch of the x axis or, if it has no width, a place on it.
struct Mark {
    enum class Kind {
        Event,
        Harm,
        Evidence,
        Today, ///< It lies under the others, and its label gives way to theirs.
    };

    Kind kind = Kind::Event;
    double from = 0;
    double to = 0;
    std::string label{};
};

/// A pointer shows a harm at one point of a panel, and says what it is.
struct Pointer {
    std::string label;
    double x = 0;
    double y = 0;
    std::optional<double> fallsFrom{}; ///< With this, an arrow comes down to the point. Without, it has a ring.
};

/// Panels stand one above the other, and share the x axis. One without traces is only its title.
struct Panel {
    std::string title; ///< It has the unit.
    std::vector<Trace> traces{};
    double stretch = 1;
    // The y axis reaches at least this far up and down.
    double leastTop = 1;
    double leastBottom = 0;
    std::vector<Mark> marks{}; ///< These are besides the chart's.
    std::vector<Pointer> pointers{};

    bool isHeatMap() const { return !traces.empty() && traces.front().style == Trace::Style::Heat; }
    /// Returns the lowest and the highest of what is drawn, with 0 between them.
    AxisRange extent() const;
};

/// A callout rings one point of a chart, and says something of it.
struct Callout {
    std::string label;
    /// The point is on this group's line or band, in the last panel that has one. If there is none, it is at the top.
    std::string group{};
    /// This is a cycle or, in a sweep, the value that varies. Without it, the point is at the cursor.
    std::optional<double> x{};
};

struct Chart {
    /// Over cycles, it shows only when zoomed in so far that cycles are numbered.
    std::string xLabel;
    /// The x axis counts this many cycles, cycle k reaching from k to k + 1. Its ticks are clock times.
    std::size_t cycles = 0;
    /// Where there are no cycles, these are the places of the values, ascending.
    Series points{};
    std::vector<Panel> panels{};
    std::vector<Mark> marks{};   ///< They go through every panel.
    std::string notice{};        ///< This warning stays with every copy of the picture.
    Series times{};              ///< These are the seconds at which the cycles begin, and then the end of the last.
    std::int64_t clockStart = 0; ///< This is the local time of second 0, as prose::clock() takes it.
    std::optional<Callout> callout{};
    bool isCompact = false; ///< It is for a small strip, and has no titles and no labels beside it.

    AxisRange extent() const;
    /// Returns that of the cycle that holds `x`, or of the nearest point.
    std::size_t indexAt(double x) const;
    double placeOf(std::size_t index) const { return cycles > 0 ? static_cast<double>(index) : points[index]; }
    /// Returns the middle of a cycle, or a point's place.
    double middleOf(std::size_t index) const { return placeOf(index) + (cycles > 0 ? 0.5 : 0); }
    // These two convert between places and seconds, in a chart over cycles.
    double timeAt(double x) const;
    double placeAt(double seconds) const;
    /// Returns "Mon 14:00, cycle 840" or, in a sweep, the value that varies.
    std::string nameOf(std::size_t index) const;
};

/// Widens each panel's y axis to fit the other chart's panel of the same title.
void widenToFit(Chart& chart, const Chart& other);

/// Gives lanes to the lines of a panel that are equal for a part of the way.
void separateEqualLines(Panel& panel);

/// Returns every value, with a column for each trace.
std::string csvOf(const Chart& chart);

} // namespace quotalab
