#include "app/cli/text_table.h"

#include "app/cli/output.h"
#include "core/base/csv.h"
#include "core/base/text.h"

#include <QString>

#include <algorithm>
#include <cmath>

namespace quotalab::cli {
namespace {

void printCsvRow(const std::vector<Cell>& row) {
    std::string line;
    for (const Cell& cell : row) {
        const double* number = std::get_if<double>(&cell);
        line += (number != nullptr ? numberText(*number) : csvField(std::get<std::string>(cell))) + ",";
    }
    line.back() = '\n';
    print(line);
}

struct ColumnLayout {
    bool numeric = false;
    int decimals = 0; ///< None where all its numbers are whole.
    qsizetype width = 0;
};

QString shown(const Cell& cell, const ColumnLayout& layout) {
    if (const double* number = std::get_if<double>(&cell)) {
        return QString::number(*number, 'f', layout.decimals);
    }
    // One huge name would widen every row.
    constexpr qsizetype longest = 200;
    const QString text = QString::fromStdString(std::get<std::string>(cell));
    return text.size() > longest ? text.left(longest) + "..." : text;
}

ColumnLayout layOut(const TextTable& table, std::size_t column) {
    ColumnLayout layout{.numeric = table.columns[column].hasFigures,
                        .width = QString::fromStdString(table.columns[column].heading).size()};
    for (const auto& row : table.rows) {
        if (const double* number = std::get_if<double>(&row[column])) {
            layout.numeric = true;
            layout.decimals = *number == std::floor(*number) ? layout.decimals : table.columns[column].decimals;
        }
    }
    for (const auto& row : table.rows) {
        layout.width = std::max(layout.width, shown(row[column], layout).size());
    }
    return layout;
}

void printAlignedRow(const std::vector<Cell>& row, const std::vector<ColumnLayout>& layouts) {
    std::string line;
    for (std::size_t column = 0; column < layouts.size(); ++column) {
        const ColumnLayout& layout = layouts[column];
        const QString text = shown(row[column], layout);
        line += (layout.numeric ? text.rightJustified(layout.width) : text.leftJustified(layout.width)).toStdString();
        line += "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    print(line + "\n");
}

} // namespace

void printTable(const TextTable& table, Format format) {
    std::vector<Cell> headings;
    std::vector<ColumnLayout> layouts;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        headings.emplace_back(table.columns[column].heading);
        layouts.push_back(format == Format::Csv ? ColumnLayout{} : layOut(table, column));
    }
    const auto printRow = [&](const std::vector<Cell>& row) {
        format == Format::Csv ? printCsvRow(row) : printAlignedRow(row, layouts);
    };
    printRow(headings);
    std::ranges::for_each(table.rows, printRow);
}

void printFigures(const std::vector<std::vector<std::string>>& rows, std::size_t labelColumns) {
    TextTable table;
    for (const std::string& heading : rows.front()) {
        table.columns.push_back({.heading = heading, .hasFigures = table.columns.size() >= labelColumns});
    }
    for (std::size_t row = 1; row < rows.size(); ++row) {
        table.rows.emplace_back(rows[row].begin(), rows[row].end());
    }
    printTable(table, Format::Table);
}

} // namespace quotalab::cli
