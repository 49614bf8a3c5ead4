#pragma once

#include "core/quota/group_tree.h"

namespace quotalab {

/// The group of this name, ignoring case. The root goes by "<none>" or "Ungrouped users". For any other name there is
/// an error, which suggests the nearest.
Outcome<GroupId> groupNamed(const GroupTree& tree, std::string_view name);

} // namespace quotalab
