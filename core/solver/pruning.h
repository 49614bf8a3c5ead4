#pragma once

#include "core/solver/prover.h"
#include "core/solver/solve.h"

namespace quotalab {

struct Pruned {
    ConfigEdits edits;
    std::vector<ChangedKnob> changes{}; ///< These are the same knobs, each with the promises that need it.
};

/// Takes out each edit without which the goal is still met in all the trials, and notes what breaks without each of the
/// others. The edits must meet the goal.
Pruned prune(ConfigEdits edits, const Goal& goal, std::vector<Trial> trials, Prover& prover);

} // namespace quotalab
