#pragma once

#include "core/config/group_edit.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Renames or moves a group with its subtree, and carries along all that names them: the config, jobs, submitters,
/// config changes, promises, and the machines' and jobs' expressions.
Scenario withGroupMoved(Scenario scenario, std::string_view from, std::string_view to);

/// Takes a group and its subtree out of the config, with their promises. Their jobs stay.
Scenario withGroupRemoved(Scenario scenario, std::string_view group);

} // namespace quotalab
