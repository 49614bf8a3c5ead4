#pragma once

#include "core/quota/group_tree.h"

namespace quotalab {

/// Returns a group's subgroups as the views list them: by name, with numbers by their value, so that g2 is before g10.
std::vector<GroupId> childrenInOrder(const GroupTree& tree, GroupId parent);

} // namespace quotalab
