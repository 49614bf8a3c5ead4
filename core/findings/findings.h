#pragma once

#include "core/base/progress.h"
#include "core/findings/kinds.h"
#include "core/quota/group_tree.h"
#include "core/scenario/scenario.h"
#include "core/simulation/result.h"

#include <optional>

namespace quotalab {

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

/// What a finding's amount is of.
enum class Harm { Shortfall, Unused, LostWork, Cliff, None };

/// A finding is what one cause did in a run, however many groups it harmed.
struct Finding {
    FindingKind kind = FindingKind::RemainderStarvation;
    Harm of = Harm::None;
    Cause cause{};           ///< It is valid for a shortfall or for unused capacity.
    std::string causeCode{}; ///< This is that cause's name for scripts.
    /// This is `harmed`, but for UnmatchableDemand and OverQuota, where it is the group that is the cause.
    std::string group{};
    std::string harmed{};              ///< This group loses most.
    std::vector<std::string> groups{}; ///< These are all that are harmed, the worst first.
    /// In the unit of the quotas: the mean loss while it lasts, or the height of the cliff.
    double harm = 0;
    double hours = 0;      ///< This is the whole loss, in that unit times hours. A cliff has cost nothing yet.
    std::string message{}; ///< The harm and its cause, in plain sentences.
    Evidence evidence{};
    /// The groups that hold what the others lack, or whose static quotas are the cause, the greatest first.
    std::vector<std::string> rivals{};
    std::string submitter{}; ///< If only this one starves, and within its group.

    bool operator==(const Finding&) const = default;
};

/// Returns its title, after the groups that it is about.
std::string headingOf(const Finding& finding);

/// Returns the groups whose static quotas are served before this group's or an ancestor's, the nearest first.
std::vector<GroupId> staticQuotasAbove(const GroupTree& tree, GroupId group);

/// Reads what goes wrong from the ledger of a run of this scenario. The greatest harm comes first, and what no policy
/// could help comes last. The run must have been made with RunOptions::withLedger. docs/findings.md has the thresholds.
/// No value if it is cancelled.
std::optional<std::vector<Finding>> diagnose(const Scenario& scenario, const Result& result,
                                             const Progress& progress = {});

} // namespace quotalab
