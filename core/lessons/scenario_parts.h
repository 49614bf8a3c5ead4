#pragma once

#include "core/scenario/scenario.h"

namespace quotalab {

/// One thing in a scenario besides its config's lines, such as a class of machines, a batch of jobs or an event.
struct ScenarioPart {
    /// These two tell it from the others, as "machines" and "node" do. A change keeps both.
    std::string kind;
    std::string name;
    std::string sentence; ///< It says what matters most, and is empty for the part that holds the remaining settings.
    std::map<std::string, std::string> fields{}; ///< These are all its values that can change, in words.
};

/// Two scenarios that have the same parts and the same config lines give the same run.
std::vector<ScenarioPart> partsOf(const Scenario& scenario);

} // namespace quotalab
