#pragma once

#include "core/analysis/sweep.h"
#include "core/quota/share.h"

namespace quotalab {

/// An allocator computes the negotiator's allocation as a function of one figure. Each thread needs a copy of its own.
class Allocator {
public:
    /// `group` is the one whose quota or demand varies.
    Allocator(const Scenario& scenario, const Settings& settings, SweepAxis axis, GroupId group);

    /// Valid until the next call. `value` need not be whole.
    const Shares& at(double value);

    /// The figure as the scenario has it.
    double today() const { return m_today; }
    const GroupTree& tree() const { return m_tree; }

private:
    void splitDemand();

    GroupTree m_tree;
    Shares m_shares;
    AllocationRules m_rules;
    SweepAxis m_axis;
    GroupId m_group;
    bool m_oversubscribed;
    double m_poolSize = 0;
    double m_slotsPerQuota = 1; ///< What a quota setting of 1 gives the group.
    double m_today = 0;
    std::vector<std::pair<GroupId, double>> m_demandParts; ///< These groups share a demand that varies, by weight.
    double m_demandWeight = 0;
};

} // namespace quotalab
