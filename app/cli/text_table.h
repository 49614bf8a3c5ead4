#pragma once

#include "app/cli/command.h"

#include <variant>

namespace quotalab::cli {

/// Text, which stays text in a spreadsheet, or a number.
using Cell = std::variant<std::string, double>;

struct Column {
    std::string heading;
    int decimals = 2;        ///< The most that a number shows in aligned text. CSV has every digit.
    bool hasFigures = false; ///< Its text goes to the right, as numbers do.
};

struct TextTable {
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows{}; ///< Each has a cell for every column.
};

/// Writes it to standard output: as CSV for Format::Csv, else aligned, with numbers to the right.
void printTable(const TextTable& table, Format format);

/// Writes rows of text aligned. The first has the headings, and all columns but the first few have figures.
void printFigures(const std::vector<std::vector<std::string>>& rows, std::size_t labelColumns = 1);

} // namespace quotalab::cli
