#pragma once

#include "core/simulation/ledger/cause.h"
#include "core/simulation/series.h"

#include <map>
#include <string>

// Amounts are in the unit of the quotas, which is cores as a rule. "Hours" are that unit times hours.
namespace quotalab {

/// A group with less than this part of what it is due is short.
inline constexpr double wellBelow = 0.8;

/// One group in one cycle.
struct GroupEntry {
    /// While it waits, this is the greater of its fair share and what its written quota suggests, up to its demand.
    double due = 0;
    double usage = 0;  ///< This is the mean up to the next cycle.
    Split shortfall{}; ///< It adds up to what is due less the usage, if that is more than 0.
    Split excess{};    ///< It holds this beyond its fair share, by how it came to, or keeps it from others unused.
    Split unused{};    ///< Its jobs waited for this part of the unused capacity.
};

/// The account of one cycle, up to the next.
struct LedgerEntry {
    double capacity = 0;
    double used = 0;
    Split unused{}; ///< It adds up to the capacity less what was used.
    bool jobsWait = false;
    std::vector<GroupEntry> groups{}; ///< They are in the order of Result::groups.
};

/// What one cause has cost over a run.
struct Loss {
    double hours = 0;
    double seconds = 0;            ///< It lasted so long in all.
    CycleSpan cycles{};            ///< These are the first and the last in which it was there.
    std::int64_t severeCycles = 0; ///< In these it took a fifth of the pool.

    /// Returns the mean loss while it lasted.
    double mean() const { return seconds > 0 ? hours * 3600 / seconds : 0; }
    bool operator==(const Loss&) const = default;
};

using Losses = std::map<Cause, Loss>;

struct GroupLedger {
    double waitingSeconds = 0;
    double dueHours = 0;
    Losses shortfall{};
    // These are of the cycles in which it was short.
    double shortSeconds = 0;
    double longestShortSeconds = 0; ///< This was without a break.
    Split hoursWhileShort{};
    // These are the hours of GroupEntry's splits of the same names.
    Split excess{};
    Split unused{};
    double lostWorkHours = 0;

    bool operator==(const GroupLedger&) const = default;
};

/// A submitter whose multi-core jobs had nothing while its own group's smaller jobs started.
struct StarvedSubmitter {
    std::string name;
    std::size_t group = 0;
    std::int64_t cpus = 0;
    std::int64_t smallerMatches = 0;
    Loss loss{};

    bool operator==(const StarvedSubmitter&) const = default;
};

/// The ledger splits all unused capacity and every group's shortfall among causes. Its sums leave out the warm-up.
struct Ledger {
    std::vector<std::string> resources; ///< These are Memory, Disk, the machines' others, and cores.
    std::size_t firstCycle = 0;         ///< This is the first after the warm-up.
    double seconds = 0;
    double waitingSeconds = 0; ///< A cycle left jobs waiting.
    double idlingSeconds = 0;  ///< It did, and a twentieth of the pool ran no job.
    double capacityHours = 0;
    double usedHours = 0;
    double unrequestedCoreHours = 0; ///< Busy slots had these beyond what their jobs asked for. They count as used.
    Loss lostWork;
    Losses unused;
    std::map<Cause, Series> unusedSeries; ///< These have every cycle, the warm-up's too.
    std::vector<GroupLedger> groups;      ///< They are in the order of Result::groups.
    std::map<std::string, StarvedSubmitter> starvedSubmitters;

    double utilization() const { return capacityHours > 0 ? usedHours / capacityHours : 0; }
    bool operator==(const Ledger&) const = default;
};

} // namespace quotalab
