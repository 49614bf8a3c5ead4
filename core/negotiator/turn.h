#pragma once

#include "core/negotiator/cycle.h"

namespace quotalab {

/// The submitters that a group's turns serve. Removals and order last for the rest of the cycle.
using SubmitterList = std::vector<const SubmitterAd*>;

struct TurnTerms {
    /// Whose usage the limit caps. Not valid without groups, or in the root's turn in autoregroup mode.
    GroupId group{};
    double limit = std::numeric_limits<double>::infinity();
    bool autoregroup = false;
};

/// Divides the limit among the submitters by priority and serves them, spin after spin, until nothing more happens.
/// Those below their floor are served first.
void takeTurn(Cycle& cycle, SubmitterList& list, const TurnTerms& terms);

} // namespace quotalab
