#pragma once

#include "core/analysis/comparison.h"

namespace quotalab {

/// A table of figures in words, for the command line and the report alike. The first row has the headings.
using FigureRows = std::vector<std::vector<std::string>>;

/// Has a row for each group that had jobs. Figures that have a range are given as that.
FigureRows figureTable(const std::vector<GroupFigures>& groups, const prose::Unit& unit);

/// Has a row for each figure of each group that is not 0 in both runs. The first two columns name those.
FigureRows figureTable(const Comparison& comparison, const prose::Unit& unit);

/// Returns the headings of what a table of an ensemble's comparison says beside each change, or none for one seed.
std::vector<std::string> scatterHeadings(const Comparison& comparison);
/// Returns the cells under those headings: the change's range, and whether it stands out from the scatter.
std::vector<std::string> scatterCells(FigureKind kind, const BeforeAndAfter& figure);

} // namespace quotalab
