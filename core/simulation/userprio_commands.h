#pragma once

#include "core/scenario/scenario.h"

namespace quotalab {

/// Returns the condor_userprio commands that give a real accountant what the simulated one starts with, where a
/// reconfig would not: factors other than those that the imported config gives, floors and ceilings. The scenario and
/// its config must have no errors.
std::vector<std::string> userprioCommandsFor(const Scenario& scenario);

/// Show this above the commands.
inline constexpr std::string_view userprioNote =
    "A reconfig leaves the accountant as it is. Unless it has these already, run on the central manager:";

} // namespace quotalab
