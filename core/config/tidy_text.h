#pragma once

#include "core/config/knob_values.h"
#include "core/config/settings.h"

namespace quotalab::config {

/// The comment that says where a knob belongs which the central manager does not read.
std::string machineMark(Machine machine);

/// The knobs as a commented file in sections: the tree, each group, the pool, and other machines. An empty value is
/// written as it is, and unsets the knob. Knobs that belong on another machine than `reader` are marked so.
std::string tidyText(const SetKnobs& knobs, const std::vector<GroupSettings>& groups,
                     Machine reader = Machine::CentralManager);

} // namespace quotalab::config
