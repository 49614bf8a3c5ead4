#pragma once

#include "core/base/progress.h"
#include "core/scenario/scenario.h"
#include "core/simulation/result.h"

#include <optional>

namespace quotalab {

enum class FindingKind {
    RemainderStarvation,
    StrandedSlots,
    StaticQuotaStarvation,
    StaticQuotaCliff,
    OverlapStarvation,
    MulticoreStarvation,
    UnmatchableDemand,
    StaleAds,
    OverQuota,
    UngroupedStarvation,
    SlowReclaim,
    OversubscribedStarvation,
};

/// For scripts, such as "remainder-starvation".
std::string_view codeOf(FindingKind kind);
/// A few words for a list.
std::string_view titleOf(FindingKind kind);

enum class EvidencePlot { Timeline, Fairness, PoolSize };

struct Evidence {
    EvidencePlot plot = EvidencePlot::Timeline;
    CycleSpan cycles{};
    /// For PoolSize: the starved range, or in both the first size after the cliff.
    std::int64_t fromSize = 0;
    std::int64_t toSize = 0;

    bool operator==(const Evidence&) const = default;
};

inline constexpr std::size_t mostRivals = 32;

/// A finding is one harm that a run did to a group, with its cause.
struct Finding {
    FindingKind kind = FindingKind::RemainderStarvation;
    std::string group;
    /// The group that loses most. It is `group`, unless that is the cause: UnmatchableDemand and OverQuota.
    std::string harmed;
    /// In the unit of the quotas: the mean loss while it lasts, or the height of the cliff.
    double harm = 0;
    std::string message; ///< The harm and its cause, in plain sentences.
    Evidence evidence{};
    /// The groups that hold what it lacks, or whose static quotas are the cause. Of more than `mostRivals`, those that
    /// accept surplus are kept first.
    std::vector<std::string> rivals{};
    std::string submitter{}; ///< If only this one starves, and within its group.
    std::size_t rank = 0;    ///< How many findings of its kind are worse. Lists show only the first few in full.

    bool operator==(const Finding&) const = default;
};

/// Finds what goes wrong in a run of this scenario, the greatest harm first, and each kind at most once for a group.
/// docs/findings.md has the thresholds. No value if it is cancelled.
std::optional<std::vector<Finding>> diagnose(const Scenario& scenario, const Result& result,
                                             const Progress& progress = {});

} // namespace quotalab
