#pragma once

#include "core/base/problem.h"
#include "core/quota/rules.h"

namespace quotalab {

/// Names each rule that is not HTCondor's own, such as "remainders: carry".
std::vector<std::string> experimentsIn(AllocationRules rules);

/// The sentence that must go with any figure made under these rules. Empty if they are HTCondor's own.
std::string experimentNotice(AllocationRules rules);

/// A warning, if any experiment is on, that the real negotiator will not behave as simulated.
Problems warnOfExperiments(AllocationRules rules);

} // namespace quotalab
