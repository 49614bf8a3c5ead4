// This is the part of Proposer that changes quotas.

#include "core/base/text.h"
#include "core/fixes/proposer.h"
#include "core/fixes/recipes.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

double shortFraction(double fraction) {
    return std::floor(fraction * 1e5 + negligible) / 1e5;
}

bool isStatic(const GroupSettings& group) {
    return group.quotaKind == QuotaKind::Static && group.quota > 0;
}

} // namespace

void Proposer::roundQuotaUp() {
    if (m_finding.of != Harm::Shortfall || !m_harmed.valid() || m_harmed == GroupTree::root) {
        return;
    }
    const auto grainOf = [&](const MachineClass& machines) {
        return machines.slot == SlotKind::Static && m_settings.negotiator.useSlotWeights ? machines.cpus : 1;
    };
    const auto grain = static_cast<double>(grainOf(std::ranges::min(m_scenario.machines, {}, grainOf)));
    const double whole = (std::floor(m_planner.amountOf(m_harmed) / grain) + 1) * grain;
    addQuotas("Give " + prose::group(m_finding.harmed) + " a quota of " + prose::figure(whole),
              m_planner.target(m_harmed, whole, false));
}

void Proposer::removeJoblessQuotas() {
    Table<GroupId, int> hasJobs(m_tree.size());
    for (const Batch& batch : m_scenario.jobs) {
        for (GroupId group = m_tree.deepestOn(batch.group); group.valid(); group = m_tree[group].parent) {
            hasJobs[group] = 1;
        }
    }
    std::vector<QuotaSetting> quotas;
    std::vector<std::string> names;
    for (const GroupId group : m_harmed.valid() ? staticQuotasAbove(m_tree, m_harmed) : std::vector<GroupId>()) {
        if (hasJobs[group] == 0) {
            quotas.push_back({own(group).name, QuotaKind::Static, 0});
            names.push_back(own(group).name);
        }
    }
    addQuotas("Remove the static quota of " + prose::groups(names) + ", for want of jobs", quotas);
}

double Proposer::staticTotalIn(GroupId parent) const {
    double total = 0;
    for (const GroupId child : m_tree[parent].children) {
        total += isStatic(own(child)) ? own(child).quota : 0;
    }
    return total;
}

GroupId Proposer::crowdedParent() const {
    GroupId crowded;
    double greatestPart = 0;
    for (GroupId node = m_harmed.valid() ? m_tree[m_harmed].parent : GroupId(); node.valid();
         node = m_tree[node].parent) {
        const double amount = m_planner.amountOf(node);
        if (const double part = amount > 0 ? staticTotalIn(node) / amount : 0; part > greatestPart) {
            crowded = node;
            greatestPart = part;
        }
    }
    return crowded;
}

void Proposer::shrinkStaticQuotas(double partOfParent) {
    const GroupId parent = crowdedParent();
    if (!parent.valid()) {
        return;
    }
    const double scale = std::min(1.0, partOfParent * m_planner.amountOf(parent) / staticTotalIn(parent));
    std::vector<QuotaSetting> quotas;
    std::vector<std::string> names;
    for (const GroupId child : m_tree[parent].children) {
        // A small group keeps its one slot.
        if (const double smaller = std::max(1.0, std::floor(own(child).quota * scale));
            isStatic(own(child)) && smaller < own(child).quota) {
            names.push_back(own(child).name);
            quotas.push_back({own(child).name, QuotaKind::Static, smaller});
        }
    }
    addQuotas("Lower the static quota of " + prose::groups(names) + ", to leave " + prose::percent(1 - partOfParent) +
                  " to the dynamic siblings",
              quotas);
}

void Proposer::widenParent() {
    if (const GroupId parent = crowdedParent(); parent.valid() && parent != GroupTree::root) {
        const double amount = std::ceil(1.5 * staticTotalIn(parent));
        addQuotas("Raise the quota of " + prose::group(own(parent).name) + " to " + prose::figure(amount),
                  m_planner.target(parent, amount, false));
    }
}

void Proposer::evenFractions() {
    const GroupId parent = crowdedParent();
    std::vector<QuotaSetting> quotas;
    double sum = 0;
    for (const GroupId sibling : parent.valid() ? m_tree[parent].children : std::vector<GroupId>()) {
        if (own(sibling).quotaKind == QuotaKind::Dynamic && own(sibling).quota > 0) {
            quotas.push_back({own(sibling).name});
            sum += own(sibling).quota;
        }
    }
    for (QuotaSetting& quota : quotas) {
        quota.quota = shortFraction(std::min(1.0, sum) / static_cast<double>(quotas.size()));
    }
    addQuotas("Give up the dynamic siblings' own fractions for equal ones", quotas);
}

void Proposer::giveQuota() {
    constexpr double small = 0.05;
    const bool isUngrouped = m_finding.kind == FindingKind::UngroupedStarvation;
    const auto give = [&] {
        if (isUngrouped) {
            return leaveToUngrouped(2 * small);
        }
        for (GroupId group : groupsNamed({m_finding.harmed})) {
            // A fraction of a parent that has nothing would be nothing.
            while (m_tree[group].parent != GroupTree::root && m_planner.amountOf(m_tree[group].parent) <= 0) {
                group = m_tree[group].parent;
            }
            const double amount = std::ceil(2 * small * m_planner.amountOf(m_tree[group].parent));
            addQuotas("Give " + prose::group(own(group).name) + " a quota of " + prose::figure(amount),
                      m_planner.target(group, amount, false));
        }
    };
    if (isUngrouped) {
        leaveToUngrouped(small);
    }
    give();
    // While other groups are allocated more than the pool has, one that goes late finds nothing left.
    const std::size_t before = m_proposals.size();
    if (m_settings.negotiator.allowOversubscription && m_tree.size() > m_tree[GroupTree::root].children.size() + 1) {
        give();
    }
    if (m_proposals.size() > before) {
        m_proposals.back().title += ", and turn off oversubscription";
        m_proposals.back().knobs.push_back({"NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", "false"});
    }
}

void Proposer::leaveToUngrouped(double part) {
    const double claimed = m_poolSize * (1 - part);
    const auto quotas = assignQuotas(m_tree, m_poolSize, false);
    const double forDynamic = quotas[GroupTree::root].forDynamic;
    const bool fromDynamic = forDynamic >= 2 * part * m_poolSize;
    std::vector<QuotaSetting> smaller;
    for (const GroupId top : m_poolSize > 0 ? m_tree[GroupTree::root].children : std::vector<GroupId>()) {
        const GroupSettings& settings = own(top);
        if (fromDynamic && settings.quotaKind == QuotaKind::Dynamic && settings.quota > 0) {
            const double fraction = quotas[top].subtree / forDynamic * (1 - part * m_poolSize / forDynamic);
            smaller.push_back({settings.name, QuotaKind::Dynamic, shortFraction(fraction)});
        } else if (!fromDynamic && settings.quota > 0) {
            const double amount = std::floor(quotas[top].subtree / m_poolSize * claimed);
            smaller.push_back({settings.name, QuotaKind::Static, std::max(1.0, amount)});
        }
    }
    addQuotas("Scale the top-level quotas down, to leave " + prose::percent(part) + " of the pool", smaller);
}

void Proposer::addQuotas(std::string title, const std::vector<QuotaSetting>& quotas) {
    std::vector<KnobValue> knobs;
    for (const QuotaSetting& quota : quotas) {
        std::ranges::move(quotaKnobs(quota, own(m_tree.at(quota.group)).quotaKind), std::back_inserter(knobs));
    }
    add(std::move(title), std::move(knobs));
}

} // namespace quotalab
