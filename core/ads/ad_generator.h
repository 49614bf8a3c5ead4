#pragma once

#include "core/match/slot_kind.h"

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

// Made-up ads that HTCondor's tools take for real ones, to load a test collector or to size a real one.
namespace quotalab {

enum class AdType { Slot, Job, Submitter, Scheduler, Negotiator, Collector, Master };
inline constexpr std::array adTypeNames{"slot", "job", "submitter", "scheduler", "negotiator", "collector", "master"};

/// How far ads are padded with statistics.
enum class AdSize {
    Bare,
    Level0, ///< HTCondor 7.7's, without statistics and at each of their two levels.
    Level1,
    Level2,
    Today, ///< HTCondor 25.7's.
};
inline constexpr std::array adSizeNames{"bare", "level0", "level1", "level2", "today"};

struct AdOrder {
    AdType type = AdType::Slot;
    std::int64_t count = 10;
    AdSize size = AdSize::Today;
    /// Slots get time-of-day and user-name logic, and jobs requirements on the custom attributes of such slots.
    bool complex = false;
    SlotKind slot = SlotKind::Static;
    bool claimed = false;  ///< Every core runs a one-core job. Dynamic slots are among the `count`.
    std::int64_t cpus = 1; ///< Of a slot or a job.
    std::int64_t memory = 2048;
    std::int64_t users = 10;
    std::vector<std::string> groups{}; ///< The users are dealt out among them.
    std::uint64_t seed = 0;
};

/// Gives `write` each ad in -long form, until it returns false. The same order always gives the same text.
void generateAds(const AdOrder& order, const std::function<bool(std::string_view ad)>& write);

} // namespace quotalab
