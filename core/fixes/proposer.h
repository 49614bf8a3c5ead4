#pragma once

#include "core/fixes/proposals.h"
#include "core/prose/prose.h"
#include "core/quota/targets.h"

namespace quotalab {

/// Turns each kind of change into knobs for one finding. A change that cannot apply adds nothing.
class Proposer {
public:
    /// All must outlive it.
    Proposer(const Finding& finding, const Scenario& scenario, const Settings& settings, const GroupTree& tree,
             double poolSize);

    void propose(Change change);
    std::vector<Proposal> take() { return std::move(m_proposals); }

private:
    /// A change of more knobs than this is too long to review.
    static constexpr std::size_t mostKnobs = 10;

    // proposals.cpp has the changes of policy.
    void regroupHarmed();
    void countSlots();
    void acceptSurplus();
    void denyRivalsSurplus();
    void switchOversubscription();
    void takeTurnsInSteps();
    void lengthenClaims();
    void shortenClaims();
    void preemptOverQuota();
    void drain();
    void drainLess();
    void raiseScheddLimit();

    // quota_proposals.cpp has the changes of quotas.
    void roundQuotaUp();
    void removeJoblessQuotas();
    void shrinkStaticQuotas(double partOfParent);
    void widenParent();
    void evenFractions();
    void giveQuota();
    void leaveToUngrouped(double part);
    /// Returns the group above the harmed one of which static quotas take the greatest part, if there is one.
    GroupId crowdedParent() const;
    double staticTotalIn(GroupId parent) const;
    void addQuotas(std::string title, const std::vector<QuotaSetting>& quotas);

    const GroupSettings& own(GroupId group) const { return m_tree[group].settings; }
    std::vector<GroupId> groupsNamed(const std::vector<std::string>& names) const;
    void add(std::string title, std::vector<KnobValue> knobs);
    void addIf(bool applies, std::string title, std::vector<KnobValue> knobs);

    const Finding& m_finding;
    const Scenario& m_scenario;
    const Settings& m_settings;
    const GroupTree& m_tree;
    double m_poolSize;
    QuotaPlanner m_planner;
    GroupId m_harmed; ///< It is not valid if only another negotiator or another config has the group.
    std::vector<Proposal> m_proposals;
};

} // namespace quotalab
