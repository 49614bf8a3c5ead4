#pragma once

#include "core/analysis/group_figures.h"

namespace quotalab {

/// A table of figures in words, for the command line and the report alike. The first row has the headings.
using FigureTable = std::vector<std::vector<std::string>>;

/// Has a row for each group that had jobs. Figures that have a range are given as that.
FigureTable figureTable(const std::vector<GroupFigures>& groups, const prose::Unit& unit);

} // namespace quotalab
