#pragma once

#include <cstdint>
#include <functional>
#include <string>

// Makes up a busy, untidy site, as an import would meet it. Its 64-core partitionable machines are full, and differ in
// memory and disk. Each cluster of jobs asks for its own cores, memory and disk.
namespace quotalab {

struct SiteOrder {
    std::int64_t slotCount = 10'000; ///< Partitionable and dynamic. The last machine may go beyond it.
    std::int64_t jobCount = 30'000;  ///< Running and idle. There are more if it takes more to fill the machines.
    std::int64_t pastJobCount = 5'000;
    bool diskPerJob = false;         ///< Every job asks for a disk of its own, in place of its cluster's.
    std::int64_t rankedMachines = 0; ///< So many machines have a Rank that prefers the first group's jobs.
    std::uint64_t seed = 1;
};

/// A two-level tree of groups with equal dynamic quotas, all of which accept surplus.
struct EvenTree {
    std::int64_t parents = 10;
    std::int64_t leavesOfEach = 10;

    std::int64_t leafCount() const { return parents * leavesOfEach; }
    /// `number` is from 0 and below leafCount().
    std::string leafName(std::int64_t number) const;
    std::string config() const;
};

inline constexpr EvenTree siteTree;

/// Gives `write` each slot's, queued job's and past job's ad in -long form, without padding, until it returns false.
/// The same order always gives the same text.
void generateSite(const SiteOrder& order, const std::function<bool(std::string_view ad)>& write);

} // namespace quotalab
