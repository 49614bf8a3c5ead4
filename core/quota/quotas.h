#pragma once

#include "core/quota/group_tree.h"

namespace quotalab {

struct GroupQuota {
    double subtree = 0; ///< What the group received from its parent.
    double own = 0;     ///< What its own submitters are due: the negotiator's "quota".
};

/// Divides the pool down the tree. Static children come first, rescaled to fit their parent unless `oversubscribed`;
/// dynamic children take fractions of the rest, rescaled if those add up to more than 1.
Table<GroupId, GroupQuota> assignQuotas(const GroupTree& tree, double poolSize, bool oversubscribed);

} // namespace quotalab
