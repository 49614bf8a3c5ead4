#include "core/ads/sizing.h"

#include "core/classad/ad_reader.h"
#include "core/import/ad_view.h"
#include "core/import/file_kind.h"
#include "core/scenario/submitter_names.h"

#include <algorithm>
#include <array>
#include <set>

namespace quotalab {
namespace {

std::string typeNameOf(const AdView& ad) {
    constexpr std::array byKind{"Machine", "Job", "Submitter", "Accounting", "Accounting", "(no type)"};
    const std::string type = ad.text("MyType");
    return type.empty() ? byKind[static_cast<std::size_t>(ad.kind())] : type;
}

void addTo(AdTally& tally, const classad::Ad& ad) {
    ++tally.count;
    ++tally.bytes;
    for (const classad::Ad::Entry& attribute : ad.entries()) {
        ++tally.attributes;
        tally.bytes += static_cast<std::int64_t>(classad::longSize(*attribute));
        tally.nameBytes += std::ssize(attribute->name.spelling());
    }
}

AdTally tallyOfGenerated(AdType type, const char* name, AdSize size, std::int64_t count) {
    AdTally tally{name, count};
    generateAds({.type = type, .count = 1, .size = size}, [&](std::string_view text) {
        tally.bytes = count * std::ssize(text);
        for (const std::string_view line : splitAtAny(text, "\n")) {
            tally.attributes += count;
            tally.nameBytes += count * static_cast<std::int64_t>(line.find(' '));
        }
        return true;
    });
    return tally;
}

} // namespace

double AdTally::collectorMemory(double growth) const {
    constexpr double memoryPerByte = 19.8 * 1024 / 5552;
    if (equalIgnoringCase(type, "Job")) {
        return 0;
    }
    const bool grows = !equalIgnoringCase(type, "Negotiator") && !equalIgnoringCase(type, "Collector");
    return static_cast<double>(bytes) * memoryPerByte * (grows ? growth : 1);
}

std::vector<SizingRow> sizingRows(const std::vector<AdTally>& tallies, double growth) {
    std::vector<SizingRow> rows;
    SizingRow total{{"total"}};
    for (const AdTally& tally : tallies) {
        rows.push_back({tally, tally.collectorMemory(), tally.collectorMemory(growth)});
        for (const auto sum : {&AdTally::count, &AdTally::attributes, &AdTally::bytes, &AdTally::nameBytes}) {
            total.ads.*sum += tally.*sum;
        }
        total.memory += rows.back().memory;
        total.grownMemory += rows.back().grownMemory;
    }
    rows.push_back(total);
    return rows;
}

Outcome<std::vector<AdTally>> tallyAdFiles(const InputFiles& files, const Progress& progress) {
    std::map<std::string, AdTally> byType;
    Problems problems;
    bool cancelled = false;
    const Progress advance = [&](std::int64_t done, std::int64_t total) {
        cancelled = progress && !progress(done, total);
        return !cancelled;
    };
    for (const InputFile& file : files) {
        const Outcome<FileKind> kind = kindOfFile(file, advance);
        append(problems, kind.problems);
        if (kind.value == FileKind::Config || kind.value == FileKind::AccountantLog) {
            problems.push_back({Severity::Error,
                                "not-ads",
                                {file.path()},
                                "This holds no ads. Give the output of \"condor_status -any -long\"."});
        } else if (kind.value == FileKind::Empty) {
            problems.push_back({Severity::Warning, "empty-file", {file.path()}, "It is empty, so nothing is counted."});
        } else if (kind.value && !cancelled) {
            const auto sink = [&](classad::Ad&& ad, int /*line*/) {
                const std::string type = typeNameOf(AdView(ad, kind.value == FileKind::AdTable));
                addTo(byType.try_emplace(lowerCase(type), AdTally{type}).first->second, ad);
            };
            append(problems, classad::readAds(file, sink, advance));
        }
    }
    if (cancelled || hasErrors(problems)) {
        return {{}, problems};
    }
    std::vector<AdTally> tallies;
    tallies.reserve(byType.size());
    for (auto& [type, tally] : byType) {
        tallies.push_back(std::move(tally));
    }
    std::ranges::stable_sort(tallies, std::greater(), &AdTally::bytes);
    return {std::move(tallies), problems};
}

std::vector<AdTally> expectedAds(const Scenario& scenario, AdSize size) {
    std::int64_t machineCount = 0;
    std::int64_t slotCount = 0;
    for (const MachineClass& machines : scenario.machines) {
        machineCount += machines.count;
        slotCount += machines.count * (machines.slot == SlotKind::Static ? 1 : 1 + machines.cpus);
    }
    std::set<std::string> submitters;
    for (const Batch& batch : scenario.jobs) {
        submitters.insert(submitterOf(batch));
    }
    return {tallyOfGenerated(AdType::Slot, "Machine", size, slotCount),
            tallyOfGenerated(AdType::Master, "DaemonMaster", size, machineCount),
            tallyOfGenerated(AdType::Submitter, "Submitter", size, std::ssize(submitters)),
            tallyOfGenerated(AdType::Scheduler, "Scheduler", size, 1),
            tallyOfGenerated(AdType::Negotiator, "Negotiator", size, 1),
            tallyOfGenerated(AdType::Collector, "Collector", size, 1)};
}

} // namespace quotalab
