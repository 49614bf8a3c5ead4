#include "core/scenario/import_benchmark.h"

#include "core/base/files.h"
#include "core/scenario/ad_generator.h"
#include "core/scenario/import.h"

#include <QTemporaryFile>

#include <ctime>
#include <fstream>

namespace quotalab {
namespace {

std::int64_t peakResidentBytes() {
    constexpr std::string_view label = "VmHWM:";
    const std::string status = readFile("/proc/self/status", 1 << 20).value.value_or("");
    const std::size_t at = status.find(label);
    return at == std::string::npos ? 0 : std::stoll(status.substr(at + label.size())) * 1024;
}

void resetResidentPeak() {
    std::ofstream("/proc/self/clear_refs") << "5";
}

} // namespace

Outcome<ImportFigures> benchmarkImport(std::int64_t ads) {
    QTemporaryFile file;
    bool written = file.open();
    const AdOrder order{.count = ads,
                        .slot = SlotKind::Partitionable,
                        .claimed = true,
                        .cpus = 32,
                        .memory = 131'072,
                        .users = 200,
                        .groups = {"a", "b", "c", "d"}};
    generateAds(order, [&](std::string_view ad) {
        written = written && file.write(ad.data(), std::ssize(ad)) == std::ssize(ad);
        return written;
    });
    const std::string path = file.fileName().toStdString();
    if (!written || !file.flush()) {
        return {{},
                {{Severity::Error,
                  "unwritable-file",
                  {path},
                  "Cannot write the benchmark's ads: " + file.errorString().toStdString() + "."}}};
    }

    resetResidentPeak();
    const std::int64_t memoryBefore = peakResidentBytes();
    const std::clock_t start = std::clock();
    const Outcome<Import> import = importFiles({path});
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (!import.value) {
        return {{}, import.problems};
    }
    return {ImportFigures{ads, file.size(), seconds, peakResidentBytes() - memoryBefore}};
}

} // namespace quotalab
