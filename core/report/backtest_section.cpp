#include "core/report/backtest_section.h"

#include "core/backtest/backtest_words.h"
#include "core/charts/plots/backtest_chart.h"
#include "core/html/html.h"
#include "core/html/svg_chart.h"
#include "core/report/tables.h"

#include <algorithm>

namespace quotalab::html {

std::optional<std::string> backtestSection(const Scenario& scenario, const GroupPalette& colours,
                                           const Progress& progress) {
    const std::string heading = text("h2", "How far to trust this");
    if (!scenario.history) {
        return heading + text("p", "The scenario has no history, so the simulation has not been checked against "
                                   "this pool's past.");
    }
    const auto [test, problems] = backtest(scenario.history, {}, progress);
    if (!test) {
        const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
        if (error == problems.end()) {
            return {};
        }
        return heading + text("p", "The pool's history could not be replayed. " + error->message, R"(class="notice")");
    }
    std::string markup = heading + text("p", backtestHeadline(*test) + ". " + backtestVerdict(*test),
                                        test->isGood() ? "" : R"(class="notice")");
    std::string reasons;
    for (const BacktestNote& reason : test->reasons) {
        reasons += text("li", reason.message);
    }
    markup += reasons.empty() ? "" : text("p", "The likely reasons are:") + element("ol", reasons);
    for (const BacktestNote& caveat : test->caveats) {
        markup += text("p", caveat.message, R"(class="notice")");
    }
    return markup + element("details", text("summary", "The replay beside what really happened") +
                                           figuresTable(backtestTable(*test), backtestNote(*test)) +
                                           figureOf(backtestChart(*test, colours)));
}

} // namespace quotalab::html
