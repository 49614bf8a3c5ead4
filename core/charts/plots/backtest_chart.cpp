#include "core/charts/plots/backtest_chart.h"

#include "core/backtest/backtest_words.h"

#include <algorithm>

namespace quotalab {
namespace {

Panel panelOfRow(const std::string& label, const BacktestRow& row, Colour colour) {
    return {label + ", in cores",
            {{"Real", row.real.cores, Trace::Style::Band, colour}, {"Simulated", row.simulated.cores}}};
}

} // namespace

Chart backtestChart(const Backtest& test, const GroupPalette& colours, const std::vector<std::string>& chosen) {
    constexpr std::size_t mostRows = 3;
    Chart chart{.xLabel = "Cycle",
                .cycles = test.total.real.cores.size(),
                .clockStart = test.start.sinceEpoch + test.start.utcOffset};
    for (std::size_t cycle = 0; cycle <= chart.cycles; ++cycle) {
        chart.times.push_back(static_cast<double>(cycle) * test.interval);
    }
    std::vector<const BacktestRow*> rows;
    for (const BacktestRow& row : test.rows) {
        if (chosen.empty() || std::ranges::count(chosen, row.name) > 0) {
            rows.push_back(&row);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), &BacktestRow::error);
    const bool showsTotal = rows.size() < mostRows || &test.worst() == &test.total;
    rows.resize(std::min(rows.size(), mostRows - (showsTotal ? 1 : 0)));
    for (const BacktestRow* row : rows) {
        const Colour colour = test.isBySubmitter ? nthColour(chart.panels.size()) : colours(row->name);
        chart.panels.push_back(panelOfRow(rowLabel(*row, test), *row, colour));
    }
    if (showsTotal) {
        chart.panels.push_back(panelOfRow(rowLabel(test.total, test), test.total, unclaimedColour));
    }
    return chart;
}

} // namespace quotalab
