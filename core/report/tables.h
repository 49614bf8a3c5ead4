#pragma once

#include "core/analysis/figure_tables.h"
#include "core/config/settings.h"

// These functions return the markup of the report's tables, each with its note.
namespace quotalab::html {

std::string figuresTable(const FigureRows& table, const std::string& note);
/// It has each group's settings, and its means over the run.
std::string treeTable(const Result& result, const Settings& settings);
/// It has each group's mean usage before and after, with totals for parents.
std::string gainsTable(const Comparison& comparison, const prose::Unit& unit);

} // namespace quotalab::html
