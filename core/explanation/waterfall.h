#pragma once

#include "core/simulation/cycle_trace.h"

namespace quotalab {

/// These are the steps from a quota to a usage, in the order in which they apply.
enum class StepKind {
    Configured,
    StaticSiblings,
    Rescaled,
    Subgroups,
    Unused,
    Surplus,
    Remainder,
    LaterRounds,
    Capped,
    FractionCut,
    Unmatched,
    Kept,
    Overshoot,
    Autoregroup,
    Preempted,
    AwaitsRetirement,
    StaleClaims,
    Leftovers,
    ChargedWhole,
    Reweighed,
    ChargedToOldGroup,
    OtherNegotiators,
};

struct Step {
    StepKind kind = StepKind::Configured;
    double change = 0;
    double total = 0; ///< After it.
};

/// A few words for a bar of the waterfall.
std::string_view labelOf(StepKind kind);
/// For scripts: lower case with hyphens.
std::string_view codeOf(StepKind kind);

/// MatchTally holds what a group's matches in the cycle come to.
struct MatchTally {
    std::int64_t count = 0;
    double inOwnTurns = 0;
    double regrouped = 0; ///< In the autoregroup turn.
    bool onPartitionable = false;
};

MatchTally tallyMatches(const CycleTrace& trace, GroupId group);

/// The round that allocated the group most. A later one counts only if it left room for a match. There must be groups.
const RoundTrace& bestRoundOf(const CycleTrace& trace, GroupId group);

/// From the configured quota to the usage, by the engine's own figures. Steps that change nothing are left out, but for
/// the first.
std::vector<Step> waterfallOf(const CycleTrace& trace, GroupId group);

} // namespace quotalab
