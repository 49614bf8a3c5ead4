#pragma once

#include "core/charts/drawing/sheet.h"

namespace quotalab {

/// An end label names a band, a line or a row where it meets the right edge of its panel.
struct EndLabel {
    const Trace* trace = nullptr; ///< It is null for the count of those that there was no room for.
    std::string text{};
    Box box{};
    double anchor = 0; ///< The trace ends at this height, from which its neighbours may have pushed the label.
};

/// Returns the width that the longest label would like.
double endLabelsWidth(const Chart& chart, const SheetFormat& format);

/// Of more traces than there is room for, it names the harmed, the selected and the largest.
std::vector<EndLabel> endLabelsOf(const Sheet& sheet);

/// With an index, each label has its trace's value there.
Drawing shapesOf(const std::vector<EndLabel>& labels, const Sheet& sheet, std::optional<std::size_t> index);

/// Returns a value of a trace, with the digits that mean something.
std::string valueText(const Trace& trace, std::size_t index);

} // namespace quotalab
