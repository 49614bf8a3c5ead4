#include "core/json/backtest_json.h"

#include "core/backtest/backtest_words.h"

#include <QDateTime>
#include <QJsonArray>

namespace quotalab {
namespace {

QJsonObject courseJson(const Course& course) {
    const auto wait = [](std::optional<Seconds> seconds) { return seconds ? QJsonValue(*seconds) : QJsonValue(); };
    QJsonArray cores;
    std::ranges::copy(course.cores, std::back_inserter(cores));
    return {{"mean_cores", course.meanCores()},
            {"cores", cores},
            {"starts", course.starts},
            {"evicted", course.evictions},
            {"median_wait", wait(course.medianWait)},
            {"p90_wait", wait(course.longWait)}};
}

QJsonObject backtestRowJson(const BacktestRow& row) {
    return {{"error", row.error}, {"real", courseJson(row.real)}, {"simulated", courseJson(row.simulated)}};
}

QJsonArray notesJson(const std::vector<BacktestNote>& notes) {
    QJsonArray list;
    for (const BacktestNote& note : notes) {
        list.append(QJsonObject{{"code", QString::fromStdString(note.code)},
                                {"message", QString::fromStdString(note.message)}});
    }
    return list;
}

} // namespace

QJsonObject toJson(const Backtest& test) {
    QJsonObject rows;
    for (const BacktestRow& row : test.rows) {
        rows[QString::fromStdString(row.name)] = backtestRowJson(row);
    }
    const QDateTime start =
        QDateTime::fromSecsSinceEpoch(test.start.sinceEpoch, Qt::OffsetFromUTC, test.start.utcOffset);
    return {{"format", "quotalab-backtest"},
            {"version", 1},
            {"start_time", start.toString(Qt::ISODate)},
            {"seconds", test.length()},
            {"interval", test.interval},
            {"pool_cores", test.poolCores},
            {"seeds", static_cast<qint64>(test.seeds)},
            {"error", test.worst().error},
            {"worst", test.worst().name.empty() ? QJsonValue() : QString::fromStdString(test.worst().name)},
            {"misplaced", test.misplaced},
            {"good", test.isGood()},
            {"message", QString::fromStdString(backtestVerdict(test))},
            {"groups", test.isBySubmitter ? QJsonObject() : rows},
            {"submitters", test.isBySubmitter ? rows : QJsonObject()},
            {"pool", backtestRowJson(test.total)},
            {"reasons", notesJson(test.reasons)},
            {"caveats", notesJson(test.caveats)}};
}

} // namespace quotalab
