#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/text_table.h"
#include "core/ads/sizing.h"
#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <cmath>

namespace quotalab::cli {
namespace {

QJsonObject sizingJson(const SizingRow& row) {
    return {{"type", QString::fromStdString(row.ads.type)},
            {"count", qint64{row.ads.count}},
            {"attributes", qint64{row.ads.attributes}},
            {"bytes", qint64{row.ads.bytes}},
            {"name_share", row.ads.nameShare()},
            {"estimated_memory", std::round(row.memory)},
            {"estimated_memory_scaled", std::round(row.grownMemory)}};
}

TextTable sizingTable(const std::vector<SizingRow>& rows, std::int64_t growth) {
    constexpr double mebibyte = 1 << 20;
    TextTable table{{{"type"},
                     {"count"},
                     {"attributes_an_ad", 0},
                     {"bytes_an_ad", 0},
                     {"bytes"},
                     {"names_percent", 0},
                     {"estimated_mib"},
                     {"estimated_mib_x" + std::to_string(growth)}}};
    for (const auto& [ads, memory, grownMemory] : rows) {
        const double count = std::max(static_cast<double>(ads.count), 1.0);
        const auto bytes = static_cast<double>(ads.bytes);
        table.rows.push_back({ads.type, static_cast<double>(ads.count), static_cast<double>(ads.attributes) / count,
                              bytes / count, bytes, 100 * ads.nameShare(), memory / mebibyte, grownMemory / mebibyte});
    }
    return table;
}

ExitStatus runAds(const Call& call) {
    const std::int64_t growth = call.integer("scale", 1, 1'000'000).value_or(10);
    const auto [tallies, problems] = tallyAdFiles(call.arguments, ProgressBar("Reading").progress());
    if (report(problems) != ExitStatus::Success || !tallies) {
        return ExitStatus::BadInput;
    }
    const std::vector<SizingRow> rows = sizingRows(*tallies, static_cast<double>(growth));
    const std::string note(collectorEstimateNote);
    if (call.format == Format::Json) {
        QJsonArray types;
        std::transform(rows.begin(), rows.end() - 1, std::back_inserter(types), sizingJson);
        printJson(QJsonDocument(QJsonObject{{"types", types},
                                            {"total", sizingJson(rows.back())},
                                            {"scale", qint64{growth}},
                                            {"note", QString::fromStdString(note)}}));
        return ExitStatus::Success;
    }
    printTable(sizingTable(rows, growth), call.format);
    if (call.format == Format::Table) {
        print("\n" + note + "\n");
    }
    return ExitStatus::Success;
}

} // namespace

Command adsCommand() {
    return {.name = "ads",
            .summary = "Counts ads, attributes and bytes by type, and estimates the collector's memory.",
            .arguments = "FILE...",
            .leastArguments = 1,
            .mostArguments = anyNumber,
            .options = {{"scale", "N", "Also estimates for a pool N times as large (default: 10)."}},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "condor_status -any -long > any.long && quotalab-cli ads any.long --scale 4",
            .run = runAds};
}

} // namespace quotalab::cli
