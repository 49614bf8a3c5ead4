#pragma once

#include "core/config/edit.h"
#include "core/findings/findings.h"
#include "core/quota/group_tree.h"

namespace quotalab {

struct Proposal {
    std::string title; ///< An instruction, without a full stop.
    std::vector<KnobValue> knobs;
    double drawback = 0; ///< A cost that usage does not show, as a part of the harm.
};

/// Proposes changes that might mend the finding, the least drastic first. The settings, their tree and the pool's size
/// must be those under which it arose.
std::vector<Proposal> proposalsFor(const Finding& finding, const Scenario& scenario, const Settings& settings,
                                   const GroupTree& tree, double poolSize);

/// What is left to do if no knob helps. It may be empty.
std::string_view adviceFor(FindingKind kind);

} // namespace quotalab
