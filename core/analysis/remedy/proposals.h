#pragma once

#include "core/analysis/findings.h"
#include "core/config/edit.h"

namespace quotalab::remedy {

struct Proposal {
    std::string title; ///< An instruction, without a full stop.
    std::vector<KnobValue> knobs;
    double drawback = 0; ///< A cost that usage does not show, as a part of the harm.
};

/// Changes that might mend the finding, the least drastic first. The settings and the pool's size are those under
/// which it arose.
std::vector<Proposal> proposalsFor(const Finding& finding, const Scenario& scenario, const Settings& settings,
                                   double poolSize);

/// What is left to do if no knob helps. It may be empty.
std::string_view adviceFor(FindingKind kind);

} // namespace quotalab::remedy
