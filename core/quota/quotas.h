#pragma once

#include "core/quota/group_tree.h"

#include <cmath>

namespace quotalab {

/// Less than this is an error of arithmetic, not a part of a slot.
inline constexpr double negligible = 1e-6;

/// Rounds down, but takes 4.9999999 for 5, which HTCondor does not.
inline double wholePart(double amount) {
    return std::floor(amount + negligible);
}

/// HTCondor's are exact. With whole ones, the fractions stay with the parent.
enum class Portions { Exact, Whole };

struct GroupQuota {
    double subtree = 0;    ///< What the group received from its parent.
    double own = 0;        ///< What its own submitters are due: the negotiator's "quota".
    double forDynamic = 0; ///< What its static children leave for the dynamic ones.
};

/// Divides the pool down the tree. Static children come first, rescaled to fit their parent unless `oversubscribed`;
/// dynamic children take fractions of the rest, rescaled if those add up to more than 1.
Table<GroupId, GroupQuota> assignQuotas(const GroupTree& tree, double poolSize, bool oversubscribed,
                                        Portions portions = Portions::Exact);

} // namespace quotalab
