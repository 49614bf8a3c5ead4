#pragma once

#include "app/cli/command.h"

#include <variant>

namespace quotalab::cli {

/// Text, which stays text in a spreadsheet, or a number.
using Cell = std::variant<std::string, double>;

struct Column {
    std::string heading;
    int decimals = 2; ///< The most that a number shows in aligned text. CSV has every digit.
};

struct TextTable {
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows{}; ///< Each has a cell for every column.
};

/// Writes it to standard output: as CSV for Format::Csv, else aligned, with numbers to the right.
void printTable(const TextTable& table, Format format);

} // namespace quotalab::cli
