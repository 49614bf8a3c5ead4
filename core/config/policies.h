#pragma once

#include "core/config/edit.h"
#include "core/config/knob_values.h"

// Ready choices for the knobs that take an expression.

namespace quotalab::config {

struct Policy {
    std::string label;
    std::vector<KnobValue> knobs; ///< An empty value is the knob's default.
};

struct PolicyChoice {
    std::string title;
    std::vector<Policy> policies; ///< The first is HTCondor's default.
};

/// The order of groups, and preemption.
std::vector<PolicyChoice> policyChoices();

Config withPolicy(Config config, const Policy& policy);
bool follows(const SetKnobs& knobs, const Policy& policy);

} // namespace quotalab::config
