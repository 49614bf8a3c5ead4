#pragma once

#include "core/scenario/import/attribute_filter.h"
#include "core/scenario/plain.h"

#include <deque>
#include <unordered_map>

// What an import remembers of each ad: a small record, which shares the bulky part with its like.
namespace quotalab {

/// Holds each distinct value once, under a number.
template <typename T>
class Shapes {
public:
    /// Values with one `key` are the same.
    std::size_t add(const std::string& key, T value) {
        const auto [entry, isNew] = m_byKey.try_emplace(key, m_values.size());
        if (isNew) {
            m_values.push_back(std::move(value));
        }
        return entry->second;
    }
    const T& operator[](std::size_t index) const { return m_values[index]; }

private:
    std::deque<T> m_values;
    std::unordered_map<std::string, std::size_t> m_byKey;
};

struct SlotSize {
    std::int64_t cpus = 0;
    std::int64_t memory = 0;
    std::int64_t disk = 0;
    ResourceAmounts resources{};

    auto operator<=>(const SlotSize&) const = default;
};

struct ClaimRecord {
    std::size_t standIn = 0; ///< In Snapshot::jobShapes: the job, as far as the slot tells.
    std::string jobId;       ///< GlobalJobId, else JobId.
    bool busy = false;
    std::optional<double> rank;
    std::optional<std::int64_t> claimedAt;
    std::optional<std::int64_t> startedAt;
};

struct SlotRecord {
    std::string name;
    std::size_t shape = 0; ///< In Snapshot::slotShapes.
    bool dynamic = false;
    SlotSize size;  ///< Of a partitionable slot, what is left.
    SlotSize total; ///< TotalSlot*, or 0 where the ad lacks it.
    std::optional<ClaimRecord> claim;
};

struct JobRecord {
    std::size_t shape = 0; ///< In Snapshot::jobShapes.
    std::int64_t priority = 0;
    std::int64_t cluster = 0;
    std::int64_t process = 0;
    std::string globalId;
    bool running = false;
    std::string slot; ///< RemoteHost
};

/// How many of something, by a phrase that follows the number in the summary.
using Tally = std::map<std::string, std::int64_t>;

struct Snapshot {
    Shapes<MachineClass> slotShapes; ///< Without name, count or size.
    Shapes<Batch> jobShapes;         ///< Without count.
    std::deque<SlotRecord> slotAds;
    std::deque<JobRecord> jobAds;
    std::unordered_set<std::string> seen; ///< Slots' names and jobs' global ids.
    Tally leftOut;
    Tally assumed;

    std::optional<std::int64_t> slotClock;
    std::optional<std::int64_t> jobClock;
    std::map<int, std::int64_t> slotsByUtcOffset;
};

/// Each returns what the ad lacks, if it cannot be used.
std::optional<std::string> recordSlot(Snapshot& snapshot, const AdView& ad, const AttributeFilter& filter);
std::optional<std::string> recordJob(Snapshot& snapshot, const AdView& ad, const AttributeFilter& filter);

/// "group.user@domain"
std::string submitterOf(const Batch& batch);

/// None if no ad has a clock.
std::optional<StartTime> startTimeOf(const Snapshot& snapshot);

} // namespace quotalab
