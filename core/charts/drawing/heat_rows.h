#pragma once

#include "core/charts/drawing/sheet.h"

namespace quotalab {

/// Adds the cells of a heat map, and its colour bar. Returns the width that the bar takes from the end of the title.
double addHeatRows(Drawing& shapes, const Sheet& sheet, const Frame& frame);

} // namespace quotalab
