#pragma once

#include "core/charts/drawing/sheet.h"

namespace quotalab {

/// Adds a panel's marks and pointers, and labels them, its levels and its bands in place. No label covers another, and
/// one that finds no room is left out.
void addPanelLabels(Drawing& shapes, const Sheet& sheet, const Frame& frame);

/// Returns the chart's callout, if it has one and that is in view. One without a place of its own is at this index.
Drawing calloutOf(const Sheet& sheet, std::size_t index);

/// Returns the cursor's line through all panels.
Drawing cursorOf(const Sheet& sheet, std::size_t index);

} // namespace quotalab
