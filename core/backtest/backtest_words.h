#pragma once

#include "core/analysis/figure_tables.h"
#include "core/backtest/backtest.h"

// These put a backtest into English, for the command line, the window and the report alike.
namespace quotalab {

/// Returns "physics", "Ungrouped users" or a submitter's name.
std::string rowLabel(const BacktestRow& row, const Backtest& test);
/// Returns "group physics", "ungrouped users" or a submitter's name.
std::string rowInSentence(const BacktestRow& row, const Backtest& test);

/// Returns a few words on how far to trust a prediction.
std::string backtestHeadline(const Backtest& test);
/// Says what was replayed, and how large the error is.
std::string backtestVerdict(const Backtest& test);
/// It has a row for each of the backtest's, and then the whole pool's.
FigureRows backtestTable(const Backtest& test);
/// Says what the table's figures are.
std::string backtestNote(const Backtest& test);

} // namespace quotalab
