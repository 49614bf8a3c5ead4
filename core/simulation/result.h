#pragma once

#include "core/base/run_profile.h"
#include "core/pool/wait_histogram.h"
#include "core/quota/rules.h"
#include "core/simulation/ledger/ledger.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace quotalab {

/// Every figure is of the group's own submitters, without its subgroups.
struct GroupResult {
    std::string name;
    std::size_t parent = 0; ///< Index in Result::groups. The root is its own parent.
    // In the first allocation round.
    Series quota{};
    Series requested{};
    Series allocated{};
    // Once the cycle's matches have started.
    Series usage{};     ///< The weight of the slots that run its jobs.
    Series demand{};    ///< Usage, and what its idle jobs would add. Unlike `requested`, it is never out of date.
    Series fairShare{}; ///< What its quota and demand earn, to the exact fraction, with no slot counted twice.
    Series matches{};
    Series idleJobs{};
    Series waitingTime{}; ///< The mean seconds since those were submitted or evicted. The oldest start first.
    // From the cycle to the next.
    Series meanUsage{}; ///< The weight that ran jobs, averaged over that time.
    Series lostWork{};  ///< The weight-seconds that evicted jobs had run.

    bool operator==(const GroupResult&) const = default;
};

// These say how many series a GroupResult and a SubmitterResult have.
inline constexpr std::int64_t seriesPerGroup = 11;
inline constexpr std::int64_t seriesPerSubmitter = 6;

struct SubmitterResult {
    std::string name;
    std::size_t group = 0; ///< Index in Result::groups, as the run starts.
    Series matches{};
    Series usage{};
    Series priority{};         ///< Without its factor.
    double priorityFactor = 0; ///< 0 if the negotiator never met it.
    // From the cycle to the next.
    Series meanUsage{};
    Series finished{};
    Series evicted{}; ///< They were thrown off by preemption, draining or an outage.

    bool operator==(const SubmitterResult&) const = default;
};

struct BatchResult {
    std::int64_t started = 0; ///< Jobs that ran, with those that ran at the start.

    bool operator==(const BatchResult&) const = default;
};

struct AccountantResult {
    Series syncs;               ///< Without LevelDB's housekeeping. In memory, those that it would make.
    Series matchRecordsWritten; ///< Or dropped.
    Series matchRecordsLost;    ///< In a crash just before the cycle.

    bool operator==(const AccountantResult&) const = default;
};

/// What a group's own jobs did in all.
struct GroupTotals {
    double weightSeconds = 0;              ///< This is GroupResult::meanUsage, summed over time.
    std::vector<double> resourceSeconds{}; ///< There is one for each of RunTotals::resources.
    std::int64_t evicted = 0;
    double lostWork = 0; ///< It is in weight-seconds.
    WaitHistogram waitsToStart{};
    WaitHistogram waitsInVain{}; ///< These jobs were removed before they started, or still waited at the end.

    bool operator==(const GroupTotals&) const = default;
};

/// Sums over the cycles from the end of the warm-up, or over all if the run ended before that.
struct RunTotals {
    double from = 0; ///< This is the time of the first of those cycles.
    double seconds = 0;
    double poolWeightSeconds = 0;
    std::vector<std::string> resources{}; ///< These are the machines' resources besides cores, memory and disk.
    std::vector<GroupTotals> groups{};    ///< There is one for each of Result::groups, once the run has ended.

    bool operator==(const RunTotals&) const = default;
};

struct Result {
    /// Above 1, each entry is the mean over so many cycles, or over those that are left, and has the first one's time.
    std::int64_t cyclesPerEntry = 1;
    Series time;
    Series poolSize;
    /// What no claim holds, once the cycle's matches have started.
    Series idle;
    /// The mean weight that stood empty on draining machines, from the cycle to the next.
    Series draining;
    /// In tree order, so a parent comes before its children. The root is first, and alone if there are no groups.
    /// Groups that a config change adds come last.
    std::vector<GroupResult> groups;
    std::vector<SubmitterResult> submitters;
    /// One for each of Scenario::jobs.
    std::vector<BatchResult> batches;
    double warmUp = 0; ///< This is the scenario's.
    RunTotals totals;
    /// Whether sizes and usage are slot weights rather than counts of slots.
    bool weighted = true;
    AllocationRules rules;
    /// How often the accountant waited for the disk.
    std::int64_t accountantSyncs = 0;
    AccountantResult accountant;
    /// It is there only if the RunOptions asked for it.
    std::optional<RunProfile> profile;
    /// Likewise.
    std::optional<Ledger> ledger;

    bool operator==(const Result&) const = default;
};

} // namespace quotalab
