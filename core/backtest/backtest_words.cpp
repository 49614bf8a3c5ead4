#include "core/backtest/backtest_words.h"

#include "core/prose/clock.h"
#include "core/prose/prose.h"

namespace quotalab {
namespace {

std::string errorText(double error) {
    return prose::rounded(100 * error, 1) + " %";
}

std::vector<std::string> cellsOf(std::string label, const BacktestRow& row) {
    const auto wait = [](std::optional<Seconds> seconds) { return seconds ? prose::duration(*seconds) : "-"; };
    return {std::move(label),
            prose::figure(row.real.meanCores()),
            prose::figure(row.simulated.meanCores()),
            errorText(row.error),
            wait(row.real.medianWait),
            wait(row.simulated.medianWait),
            prose::rounded(row.real.starts, 0),
            prose::rounded(row.simulated.starts, 0)};
}

} // namespace

std::string rowLabel(const BacktestRow& row, const Backtest& test) {
    return row.name.empty() ? "Whole pool" : test.isBySubmitter ? row.name : prose::name(row.name);
}

std::string rowInSentence(const BacktestRow& row, const Backtest& test) {
    return row.name.empty() ? "the whole pool" : test.isBySubmitter ? row.name : prose::group(row.name);
}

std::string backtestHeadline(const Backtest& test) {
    const std::string error = errorText(test.worst().error);
    if (!test.isGood()) {
        return "The simulation misses this pool's past by " + error;
    }
    return "The simulation follows this pool's past to within " + error +
           (test.caveats.empty() ? "" : ", but that shows little");
}

std::string backtestVerdict(const Backtest& test) {
    const std::int64_t local = test.start.sinceEpoch + test.start.utcOffset;
    const BacktestRow& worst = test.worst();
    return "In a replay of the " + prose::duration(test.length()) + " from " + prose::day(0, local) + " " +
           prose::timeOfDay(0, local) + ", the largest error is that of " + rowInSentence(worst, test) + ": " +
           errorText(worst.error) + " of the pool, or " + prose::Unit()(worst.error * test.poolCores) + ". " +
           (test.isGood() ? test.caveats.empty() ? "Trust a predicted difference that is well above that."
                                                 : "That is no ground for trust yet."
                          : "A good replay is within " + errorText(backtestTolerance) +
                                ", so find the reason before you set policy by a prediction.");
}

FigureRows backtestTable(const Backtest& test) {
    FigureRows rows{{test.isBySubmitter ? "submitter" : "group", "real cores", "simulated", "error", "real wait",
                     "simulated", "real starts", "simulated"}};
    for (const BacktestRow& row : test.rows) {
        rows.push_back(cellsOf(rowLabel(row, test), row));
    }
    rows.push_back(cellsOf(rowLabel(test.total, test), test.total));
    return rows;
}

std::string backtestNote(const Backtest& test) {
    return "Cores are means, waits are medians, and a group has its subgroups in it. The error is how far apart the "
           "two are hour by hour, as a share of "
           "the pool's " +
           prose::Unit()(test.poolCores) + "." +
           (test.seeds > 1 ? " The simulated figures are of " + std::to_string(test.seeds) + " seeds together." : "");
}

} // namespace quotalab
