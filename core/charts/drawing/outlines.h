#pragma once

#include "core/charts/drawing/sheet.h"

namespace quotalab {

/// Buckets holds the cycles from `first` to before `end`, in runs of `width`.
struct Buckets {
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t width = 1;

    /// Returns about `most` runs at most, which cover the visible range.
    static Buckets covering(double from, double to, std::size_t cycles, std::size_t most);

    /// Returns means, because unlike peaks they still add up when stacked. They end where the series does.
    Series means(const Series& series) const;
    double placeOf(std::size_t bucket) const { return static_cast<double>(first + bucket * width); }
};

struct OutlinePoint {
    double x = 0;
    double y = 0;
};

/// An outline is a line or the top of a band, in the units of the axes. Over cycles, each value holds until the next
/// point. In a sweep, the points are joined straight.
using Outline = std::vector<OutlinePoint>;

/// Returns one for each of the panel's traces, with no more points than can be seen. A heat map has none.
std::vector<Outline> outlinesOf(const Sheet& sheet, const Frame& frame);
/// Returns that of any series, such as an edge of a ribbon.
Outline outlineOf(const Sheet& sheet, const Frame& frame, const Series& values);

} // namespace quotalab
