#pragma once

#include "core/solver/search.h"

namespace quotalab {

/// Returns the goal with the floors that do not add up lowered alike, until they do with a little to spare.
Goal withAmountsThatFit(Goal goal, const Drafter& drafter);

/// Returns a small set of promises that the search cannot keep together, although it can keep them without any one of
/// them. The goal must be one that the search has missed. The set is empty if it meets that goal after all.
std::vector<std::size_t> searchForConflict(const Goal& goal, SketchSearch& search);

} // namespace quotalab
