#include "core/accountant/accountant.h"

#include "core/accountant/six_decimals.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace quotalab {
namespace {

double storedFactor(double factor) {
    return sixDecimals(std::max(1.0, factor));
}

} // namespace

Accountant::Accountant(const NegotiatorSettings& settings, const GroupTree& tree)
    : m_settings(&settings), m_tree(&tree), m_groups(tree.size()) {}

SubmitterId Accountant::open(Account account) {
    account.usage = 0;
    account.priority = sixDecimals(std::max(bestPriority, account.priority));
    if (account.priorityFactor != 0) {
        account.priorityFactor = storedFactor(account.priorityFactor);
    }
    const GroupId group = m_tree->groupOfSubmitter(account.name);
    return m_submitters.add({std::move(account), group});
}

void Accountant::meet(SubmitterId submitter) {
    Submitter& met = m_submitters[submitter];
    if (met.account.priorityFactor == 0) {
        met.account.priorityFactor = storedFactor(firstFactor(met));
    }
}

double Accountant::firstFactor(const Submitter& submitter) const {
    const std::string& name = submitter.account.name;
    if (name.starts_with("nice-user")) {
        return m_settings->niceUserPriorityFactor;
    }
    if (const auto& factor = (*m_tree)[submitter.group].settings.priorityFactor) {
        return *factor;
    }
    const std::string& localDomain = m_settings->accountantLocalDomain;
    const bool remote = !localDomain.empty() && name.substr(name.rfind('@') + 1) != localDomain;
    return remote ? m_settings->remotePriorityFactor : m_settings->defaultPriorityFactor;
}

void Accountant::reconfigure(const NegotiatorSettings& settings, const GroupTree& tree) {
    for (const GroupId group : m_tree->ids()) {
        m_usageAtReconfig[(*m_tree)[group].settings.name] = m_groups[group].own;
    }
    m_settings = &settings;
    m_tree = &tree;
    for (Submitter& submitter : m_submitters) {
        submitter.group = tree.groupOfSubmitter(submitter.account.name);
    }
    if (recountsEachCycle()) {
        recountGroups();
        return;
    }
    m_groups = {};
    for (const GroupId group : tree.ids()) {
        m_groups.add({.own = m_usageAtReconfig[tree[group].settings.name]});
    }
}

void Accountant::recountGroups() {
    m_usageAtReconfig.clear();
    m_groups = Table<GroupId, GroupUsage>(m_tree->size());
    for (const Submitter& submitter : m_submitters) {
        m_groups[submitter.group].own = sixDecimals(m_groups[submitter.group].own + submitter.account.usage);
    }
}

void Accountant::age(double seconds) {
    if (seconds <= 0) {
        return;
    }
    const double kept = std::pow(0.5, seconds / m_settings->priorityHalfLife);
    for (Submitter& submitter : m_submitters) {
        Account& account = submitter.account;
        account.priority = sixDecimals(std::max(bestPriority, account.priority * kept + account.usage * (1 - kept)));
        account.accumulatedUsage += account.usage * seconds;
    }
}

void Accountant::charge(SlotId slot, SubmitterId submitter, double weight) {
    if (const Charge& record = m_records.grownTo(slot);
        record.submitter == submitter && (record.weight == weight || !recountsEachCycle())) {
        return;
    }
    discharge(slot);
    m_records[slot] = {submitter, weight};
    m_changedSlots.insert(slot);
    addUsage(submitter, weight);
}

void Accountant::chargeMatch(SlotId slot, SubmitterId submitter, double weight) {
    if (recountsEachCycle() && m_records.grownTo(slot).submitter.valid()) {
        m_parts.push_back(std::exchange(m_records[slot], {}));
    }
    charge(slot, submitter, weight);
}

void Accountant::discharge(SlotId slot) {
    Charge& record = m_records.grownTo(slot);
    if (record.submitter.valid()) {
        addUsage(record.submitter, -record.weight);
        record = {};
        m_changedSlots.insert(slot);
    }
}

void Accountant::chargePart(SubmitterId submitter, double weight) {
    m_parts.push_back({submitter, weight});
    addUsage(submitter, weight);
}

void Accountant::dischargeParts() {
    for (const Charge& part : m_parts) {
        addUsage(part.submitter, -part.weight);
    }
    m_parts.clear();
}

void Accountant::loseMatchRecords() {
    for (const SlotId slot : m_records.ids()) {
        if (m_records[slot].submitter.valid()) {
            m_parts.push_back(std::exchange(m_records[slot], {}));
            m_changedSlots.insert(slot);
            ++m_recordsLost;
        }
    }
}

void Accountant::addUsage(SubmitterId submitter, double weight) {
    const auto add = [weight](double& usage) { usage = sixDecimals(std::max(0.0, usage + weight)); };
    GroupId group = groupOf(submitter);
    add(m_submitters[submitter].account.usage);
    add(m_groups[group].own);
    for (; group.valid() && m_groups[group].subtree; group = (*m_tree)[group].parent) {
        m_groups[group].subtree.reset();
    }
}

double Accountant::subtreeUsage(GroupId group) const {
    // Summed afresh, never adjusted, so that the last bit does not depend on the order of the matches.
    std::optional<double>& subtree = m_groups[group].subtree;
    if (!subtree) {
        double below = 0;
        for (const GroupId child : (*m_tree)[group].children) {
            below += subtreeUsage(child);
        }
        subtree = below + m_groups[group].own;
    }
    return *subtree;
}

MatchChanges Accountant::takeMatchChanges() {
    const std::vector<SlotId> changed = m_changedSlots.take();
    std::vector<MatchChange> changes;
    changes.reserve(changed.size());
    for (const SlotId slot : changed) {
        const Charge& record = m_records[slot];
        changes.push_back({slot, record.submitter.valid() ? &account(record.submitter) : nullptr, record.weight});
    }
    for (const SlotId slot : std::exchange(m_storedSlots, {})) {
        if (!std::ranges::binary_search(changed, slot)) {
            changes.push_back({slot});
        }
    }
    return {std::move(changes), std::exchange(m_recordsLost, 0)};
}

std::vector<const Account*> Accountant::accountsMet() const {
    std::vector<const Account*> accounts;
    accounts.reserve(m_submitters.size());
    for (const Submitter& submitter : m_submitters) {
        if (submitter.account.priorityFactor != 0) {
            accounts.push_back(&submitter.account);
        }
    }
    return accounts;
}

} // namespace quotalab
