#pragma once

#include "core/config/edit.h"
#include "core/quota/quotas.h"

namespace quotalab {

/// Works backwards from the amounts that groups should have to the settings that give them. An amount is a group's
/// subtree quota. Answers list only the settings that change, as decimals that are short and yet lose no whole core.
class QuotaPlanner {
public:
    /// The tree must outlive it.
    QuotaPlanner(const GroupTree& tree, double poolSize, bool oversubscribed);

    double amountOf(GroupId group) const { return m_quotas[group].subtree; }
    /// What no child claims of it.
    double remainderOf(GroupId parent) const;

    /// Gives the group this amount, up to its parent's. It comes out of the remainder first, and then out of the
    /// siblings, in proportion. With `siblingsFill`, they also take up what it frees.
    std::vector<QuotaSetting> target(GroupId group, double amount, bool siblingsFill) const;

    /// Moves `amount` to a group from a sibling or, if that is not valid, from the remainder. It may be negative.
    std::vector<QuotaSetting> trade(GroupId to, GroupId from, double amount) const;

    /// Changes its kind, while it and its siblings keep their amounts.
    std::vector<QuotaSetting> switchKind(GroupId group, QuotaKind kind) const;

    /// Scales the dynamic children to add up to 1, or the static ones to fill the parent if there are no others.
    std::vector<QuotaSetting> normalise(GroupId parent) const;

    /// Makes the children dynamic, with equal fractions that add up to 1.
    std::vector<QuotaSetting> shareEvenly(GroupId parent) const;
    /// The amount by which the group's setting changes by a round figure: 1 % of a dynamic quota, or whole cores.
    double roundStep(GroupId group) const;

private:
    struct Wish {
        GroupId group;
        QuotaKind kind;
        double amount;
    };

    std::vector<Wish> childrenAsTheyAre(GroupId parent) const;
    std::vector<QuotaSetting> settingsFor(GroupId parent, const std::vector<Wish>& wishes) const;

    const GroupTree& m_tree;
    Table<GroupId, GroupQuota> m_quotas;
};

} // namespace quotalab
