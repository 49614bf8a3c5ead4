#pragma once

#include "core/simulation/result.h"

#include <QColor>
#include <QString>

// What a plot shows, apart from how it is drawn.
namespace quotalab {

struct Trace {
    enum class Style {
        Band,    ///< Filled, on top of the panel's bands before it.
        Hatched, ///< A band of what nobody uses. With a colour, it is stippled.
        Line,
        Dashed,
        Dotted,
        Level, ///< A line to measure the others against. It is labelled in place, and not in the legend.
        Heat,  ///< A row of a heat map, red below zero and blue above. A panel of these has no others.
    };

    QString label;
    Series values;
    Style style = Style::Line;
    QColor colour{};     ///< If not valid, that of the text.
    std::string group{}; ///< What a click on it selects.
    bool faded = false;
    bool offScale = false; ///< It may be far above the rest, and then runs along the top.

    bool isStacked() const { return style == Style::Band || style == Style::Hatched; }
};

/// Panels stand one above the other, and share the x axis.
struct Panel {
    QString title; ///< With the unit.
    std::vector<Trace> traces{};
    double stretch = 1;
    double leastTop = 1; ///< The y axis reaches at least this far.

    bool isHeatMap() const { return !traces.empty() && traces.front().style == Trace::Style::Heat; }
    /// The lowest and the highest of what is drawn, with 0 between them.
    std::pair<double, double> extent() const;
};

/// Mark is a stretch of the x axis or, if it has no width, a place on it.
struct Mark {
    enum class Kind { Event, Harm, Evidence };

    Kind kind = Kind::Event;
    double from = 0;
    double to = 0;
    QString label{};
};

/// Callout rings one point of a chart, and says something of it.
struct Callout {
    std::string label;
    /// The point is on this group's line or band, in the last panel that has one. If there is none, it is at the top.
    std::string group{};
    /// This is a cycle or, in a sweep, the value that varies. Without it, the point is at the cursor.
    std::optional<double> x{};
};

struct Chart {
    QString xLabel;
    /// The x axis counts this many cycles, cycle k reaching from k to k + 1. Traces may end before it does.
    std::size_t cycles = 0;
    /// Or, where there are no cycles, the place of each value, ascending.
    Series points{};
    std::vector<Panel> panels{};
    std::vector<Mark> marks{};
    QString notice{}; ///< A warning that stays with every copy of the picture.
    std::optional<Callout> callout{};
    bool isCompact = false; ///< It is for a small strip, and has no titles and no legend.

    std::pair<double, double> extent() const;
    /// Of the cycle that holds `x`, or of the nearest point.
    std::size_t indexAt(double x) const;
    double placeOf(std::size_t index) const { return cycles > 0 ? static_cast<double>(index) : points[index]; }
};

/// Every value, with a column for each trace.
std::string csvOf(const Chart& chart);

/// Buckets holds the cycles from `first` to before `end`, in runs of `width`.
struct Buckets {
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t width = 1;

    /// About `most` runs at most, which cover the visible range.
    static Buckets covering(double from, double to, std::size_t cycles, std::size_t most);

    /// Means, because unlike peaks they still add up when stacked. They end where the series does.
    Series means(const Series& series) const;
};

} // namespace quotalab
