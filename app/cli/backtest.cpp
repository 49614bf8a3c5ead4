#include "app/cli/commands.h"
#include "app/cli/daemon_options.h"
#include "app/cli/import_output.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/scenario_input.h"
#include "app/cli/text_table.h"
#include "core/backtest/backtest_words.h"
#include "core/config/deployed.h"
#include "core/json/backtest_json.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"

#include <QDateTime>
#include <QJsonDocument>

#include <cmath>

namespace quotalab::cli {
namespace {

/// One file is a scenario, since a backtest needs several kinds of ads.
std::optional<Scenario> siteOf(const Call& call) {
    if (call.arguments.size() == 1) {
        Outcome<Scenario> loaded = loadScenario(call.arguments.front());
        return report(loaded.problems) == ExitStatus::Success ? std::move(loaded.value) : std::nullopt;
    }
    Outcome<Import> import = importArguments(call, HistoryUse::Automatic);
    return report(import.problems) == ExitStatus::Success && import.value
               ? std::optional(std::move(import.value->scenario))
               : std::nullopt;
}

bool takeEarlierConfig(const Call& call, SharedHistory& history) {
    if (!call.has("config") || !history) {
        return true;
    }
    History earlier = *history;
    Outcome<Config> config = loadConfig(call.texts("config"), earlier.config);
    if (report(config.problems) != ExitStatus::Success || !config.value) {
        return false;
    }
    earlier.config = config::withDeployedKnobs(std::move(*config.value), earlier.config);
    history = SharedHistory(std::move(earlier));
    return true;
}

std::optional<QDateTime> untilOf(const Call& call) {
    const std::optional<std::string> text = call.text("until");
    const QDateTime until = QDateTime::fromString(QString::fromStdString(text.value_or("")), Qt::ISODate);
    if (text && !until.isValid()) {
        throw WrongCall("--until takes a date and time such as 2026-01-05T18:00, not \"" + *text + "\".");
    }
    return text ? std::optional(until) : std::nullopt;
}

double mostErrorOf(const Call& call) {
    const std::string text = call.text("max-error").value_or("inf");
    bool isNumber = false;
    const double percent = QString::fromStdString(text).toDouble(&isNumber);
    if (!isNumber || std::isnan(percent) || percent < 0) {
        throw WrongCall("--max-error takes a number of percent such as 2.5, not \"" + text + "\".");
    }
    return percent / 100;
}

TextTable backtestCsv(const Backtest& test) {
    TextTable table{{{test.isBySubmitter ? "submitter" : "group"},
                     {"real_cores"},
                     {"simulated_cores"},
                     {"error"},
                     {"real_median_wait"},
                     {"simulated_median_wait"},
                     {"real_starts"},
                     {"simulated_starts"}}};
    const auto wait = [](const Course& course) { return course.medianWait ? Cell(*course.medianWait) : Cell(""); };
    for (const BacktestRow& row : test.rows) {
        table.rows.push_back({row.name, row.real.meanCores(), row.simulated.meanCores(), row.error, wait(row.real),
                              wait(row.simulated), row.real.starts, row.simulated.starts});
    }
    return table;
}

void printBacktest(const Backtest& test) {
    print(backtestHeadline(test) + ".\n" + backtestVerdict(test) + "\n\n");
    printFigures(backtestTable(test));
    print("\n" + backtestNote(test) + "\n" + (test.reasons.empty() ? "" : "\nThe likely reasons are:\n"));
    for (const BacktestNote& reason : test.reasons) {
        print("- " + reason.message + "\n");
    }
    for (const BacktestNote& caveat : test.caveats) {
        print("\n" + caveat.message + "\n");
    }
}

ExitStatus runBacktest(const Call& call) {
    StretchRequest request;
    if (const auto hours = call.integer("hours", 1, StretchRequest::mostHours)) {
        request.length = static_cast<Seconds>(*hours * 3600);
    }
    std::optional<QDateTime> until = untilOf(call);
    const double mostError = mostErrorOf(call);
    refuseToOverwrite(call.arguments, call, "The replay", "write-replay");
    std::optional<Scenario> site = siteOf(call);
    if (!site || !takeEarlierConfig(call, site->history)) {
        return ExitStatus::BadInput;
    }
    if (until && site->history) {
        if (until->timeSpec() == Qt::LocalTime) {
            until->setOffsetFromUtc(site->history->takenAt.utcOffset);
        }
        request.until = until->toSecsSinceEpoch();
    }
    const auto [test, problems] =
        withProgress("Replaying", [&](const Progress& progress) { return backtest(site->history, request, progress); });
    const std::string source = call.arguments.size() == 1 ? call.arguments.front() : "the imported scenario";
    if (report(locatedIn(source, problems)) != ExitStatus::Success || !test) {
        return ExitStatus::BadInput;
    }
    if (const auto path = call.text("write-replay");
        path && report(saveScenario(test->replay, *path)) != ExitStatus::Success) {
        return ExitStatus::BadInput;
    }
    if (call.format == Format::Json) {
        printJson(QJsonDocument(toJson(*test)));
    } else if (call.format == Format::Csv) {
        printTable(backtestCsv(*test), Format::Csv);
    } else {
        printBacktest(*test);
    }
    return test->worst().error > mostError ? ExitStatus::Unmet : ExitStatus::Success;
}

} // namespace

Command backtestCommand() {
    return {.name = "backtest",
            .summary = "Replays the pool's history, and sets the outcome beside what really happened.",
            .arguments = "SCENARIO | FILE...",
            .leastArguments = 1,
            .mostArguments = anyNumber,
            .options = {{"hours", "N", "Replays at most so many hours. The default is 24."},
                        {"until", "TIME", "Ends then, in the pool's time zone unless it gives an offset."},
                        {"config", "FILE...", "Names the config that the pool had then, if it has changed since."},
                        {"max-error", "PERCENT", "Exits with 3 if the error is a larger share of the pool."},
                        {"write-replay", "FILE",
                         "Also writes the replay as a scenario, to try another config on that day."},
                        localNameOption(),
                        negotiatorsOption(),
                        versionOption("the ads'")},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli backtest snapshot.json --hours 12",
            .run = runBacktest};
}

} // namespace quotalab::cli
