#pragma once

#include "core/match/slot.h"
#include "core/quota/quotas.h"

// What the negotiator notes of its own decisions in a cycle, when it is asked to.
namespace quotalab {

/// The limit of a turn, step by step.
struct TurnLimit {
    double capped = 0;  ///< After NEGOTIATOR_STRICT_ENFORCE_QUOTA.
    GroupId cappedBy{}; ///< The group or ancestor that accepts no surplus and lowered it, if one did.
    double whole = 0;   ///< After the cut to a whole number. This is what the turn gets.
};

/// A group in one allocation round.
struct Standing {
    double request = 0;
    double exact = 0;     ///< Its allocation with surplus, before fractions are settled.
    double allocated = 0; ///< After that. The root's is not raised by autoregroup.
    double held = 0;      ///< Its usage as the round began.
    TurnLimit limit{};    ///< Once the round-robin passes have opened it fully.
};

struct RoundTrace {
    std::int64_t number = 0; ///< From 0. With the prune experiment, a round can allocate several times.
    Table<GroupId, Standing> standings{};
    std::vector<GroupId> order{}; ///< All the groups, by GROUP_SORT_EXPR.
};

struct TurnTrace {
    std::int64_t round = 0;
    GroupId group;
    bool autoregroup = false; ///< The root's turn, in which other groups' submitters take what is left.
    double limit = 0;
    /// Its matches are these, of the cycle's in the order made.
    std::size_t firstMatch = 0;
    std::size_t matchCount = 0;
};

struct NegotiationTrace {
    Table<GroupId, GroupQuota> quotas{};
    Table<GroupId, double> heldBefore{}; ///< The accountant's usage, after reconciling.
    Table<GroupId, double> heldAfter{};  ///< And once the last turn is over.
    std::vector<RoundTrace> rounds{};    ///< None without groups.
    /// In order. Turns of earlier round-robin passes are left out unless they made a match, and so are all turns once
    /// no slot is left.
    std::vector<TurnTrace> turns{};
};

} // namespace quotalab
