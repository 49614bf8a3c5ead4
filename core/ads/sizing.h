#pragma once

#include "core/ads/ad_generator.h"
#include "core/base/input_file.h"
#include "core/base/progress.h"
#include "core/scenario/scenario.h"

// How much there is of each type of ad, and what that costs the central manager.
namespace quotalab {

/// Sums over all the ads of one type.
struct AdTally {
    std::string type; ///< MyType
    std::int64_t count = 0;
    std::int64_t attributes = 0;
    std::int64_t bytes = 0; ///< As -long text, whatever form they came in.
    std::int64_t nameBytes = 0;

    double nameShare() const { return bytes > 0 ? static_cast<double>(nameBytes) / static_cast<double>(bytes) : 0; }
    /// An estimate, in bytes, for a pool that is `growth` times as large. Jobs stay in their schedds, and a pool has
    /// one negotiator and one collector however it grows.
    double collectorMemory(double growth = 1) const;
};

struct SizingRow {
    AdTally ads;
    double memory = 0;
    double grownMemory = 0;
};

/// Returns a row for each tally, and then one with the total.
std::vector<SizingRow> sizingRows(const std::vector<AdTally>& tallies, double growth);

/// Says where the estimate of the collector's memory comes from.
inline constexpr std::string_view collectorEstimateNote =
    "Memory is an estimate, in proportion to bytes: condor_collector 25.7.2 grew by 19.8 KiB for each slot ad of "
    "5,552 bytes. Job ads are not in the collector.";

/// The type with most bytes comes first. No value after an error or a cancellation.
Outcome<std::vector<AdTally>> tallyAdFiles(const InputFiles& files, const Progress& progress = {});

/// The ads that the scenario's pool would send if they were of this size, with every core in a slot of its own where
/// machines are partitionable.
std::vector<AdTally> expectedAds(const Scenario& scenario, AdSize size);

} // namespace quotalab
