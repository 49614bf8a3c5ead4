#pragma once

#include "core/config/edit.h"
#include "core/findings/findings.h"
#include "core/quota/group_tree.h"

namespace quotalab {

struct Proposal {
    std::string title; ///< An instruction, without a full stop.
    std::vector<KnobValue> knobs;
};

/// Proposes changes that might mend the finding, the least drastic first. The settings, their tree and the pool's size
/// must be those under which it arose.
std::vector<Proposal> proposalsFor(const Finding& finding, const Scenario& scenario, const Settings& settings,
                                   const GroupTree& tree, double poolSize);

} // namespace quotalab
