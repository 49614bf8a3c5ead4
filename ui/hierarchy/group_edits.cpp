#include "ui/hierarchy/group_edits.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/scenario/tree_edits.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/hierarchy/target_promises.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab {
namespace {

QString subjectOf(const GroupEdits::Names& groups) {
    return groups.size() == 1 ? toQString(groups.front()) : countText(static_cast<double>(groups.size()), "group");
}

/// An edit of a group takes in its subtree, so descendants must not be edited again.
GroupEdits::Names topmostOf(const GroupEdits::Names& groups) {
    GroupEdits::Names tops = groups;
    std::erase_if(tops, [&](const std::string& name) {
        return std::ranges::any_of(groups,
                                   [&](const std::string& other) { return other != name && isInSubtree(name, other); });
    });
    return tops;
}

GroupEdits::Names oneOfEachFamily(GroupEdits::Names groups) {
    std::set<std::string> parents;
    std::erase_if(groups, [&](const std::string& name) { return !parents.insert(lowerCase(parentName(name))).second; });
    return groups;
}

/// A quarter, unless that would rescale the siblings.
double firstFraction(const GroupTree& tree, GroupId parent) {
    double left = 1;
    for (const GroupId child : tree[parent].children) {
        left -= tree[child].settings.quotaKind == QuotaKind::Dynamic ? tree[child].settings.quota : 0;
    }
    return std::clamp(std::floor(left * 1e4 + 1e-6) / 1e4, 0.0, 0.25);
}

} // namespace

const Design& GroupEdits::design() const {
    return *m_workspace.document().design();
}

Config GroupEdits::config() const {
    return m_workspace.document().scenario().config;
}

GroupEdits::Names GroupEdits::selected() const {
    Names names = m_workspace.selection().groups();
    std::erase_if(names,
                  [&](const std::string& name) { return name == rootGroupName || !design().tree.find(name).valid(); });
    return names;
}

bool GroupEdits::refuses(const Settings& settings, const std::string& parent, const std::string& leaf) const {
    const auto objection = objectionToName(settings, parent, leaf);
    if (objection) {
        emit m_workspace.refused(toQString(*objection));
    }
    return objection.has_value();
}

bool GroupEdits::add(const std::string& parent) const {
    const std::string leaf = freeName(design().settings, parent, parent == rootGroupName ? "group" : "sub");
    if (refuses(design().settings, parent, leaf)) {
        return false;
    }
    const QuotaSetting group{childName(parent, leaf), QuotaKind::Dynamic,
                             firstFraction(design().tree, design().tree.find(parent))};
    m_workspace.document().changeGroups(withGroupAdded(config(), group), tr("new group"));
    m_workspace.selection().select({group.group});
    if (group.quota == 0) {
        emit m_workspace.refused(tr("Its siblings leave it nothing yet. Give it a target, or drag its border."));
    }
    return true;
}

void GroupEdits::duplicate(const Names& groups) const {
    Config edited = config();
    Names copies;
    for (const std::string& group : topmostOf(groups)) {
        const Settings settings = readSettings(edited).settings;
        const std::string leaf = freeName(settings, parentName(group), leafName(group));
        if (refuses(settings, parentName(group), leaf)) {
            return;
        }
        copies.push_back(childName(parentName(group), leaf));
        edited = withGroupCopied(std::move(edited), group, copies.back());
    }
    m_workspace.document().changeGroups(std::move(edited), tr("copy of %1").arg(subjectOf(groups)));
    m_workspace.selection().select(copies);
}

void GroupEdits::rename(const std::string& group, const std::string& leaf) const {
    const std::string name = childName(parentName(group), leaf);
    if (name == group || (!equalIgnoringCase(name, group) && refuses(design().settings, parentName(group), leaf))) {
        return;
    }
    Document& document = m_workspace.document();
    document.changeGroups(withGroupMoved(document.scenario(), group, name), tr("renaming of %1").arg(toQString(group)));
    m_workspace.selection().select({name});
}

void GroupEdits::move(const Names& groups, const std::string& parent) const {
    Scenario edited = m_workspace.document().scenario();
    Names moved;
    for (const std::string& group : topmostOf(groups)) {
        if (isInSubtree(parent, group)) {
            emit m_workspace.refused(tr("A group cannot move into itself."));
            return;
        }
        moved.push_back(childName(parent, leafName(group)));
        if (equalIgnoringCase(moved.back(), group)) {
            continue;
        }
        if (refuses(readSettings(edited.config).settings, parent, leafName(group))) {
            return;
        }
        edited = withGroupMoved(std::move(edited), group, moved.back());
    }
    m_workspace.document().changeGroups(std::move(edited), tr("move of %1").arg(subjectOf(groups)));
    m_workspace.selection().select(moved);
}

void GroupEdits::remove(const Names& groups) const {
    const Names tops = topmostOf(groups);
    Scenario edited = m_workspace.document().scenario();
    for (const std::string& group : tops) {
        edited = withGroupRemoved(std::move(edited), group);
    }
    m_workspace.document().changeGroups(std::move(edited), tr("deletion of %1").arg(subjectOf(groups)));
    m_workspace.selection().select(tops.empty() ? Names() : Names{parentName(tops.front())});
}

void GroupEdits::setQuota(const Names& groups, TypedQuota quota, Gesture gesture) const {
    std::vector<QuotaSetting> settings;
    for (const std::string& group : groups) {
        if (!isKnobName(group)) {
            emit m_workspace.refused(tr("No knob can name %1. Rename it first.").arg(toQString(group)));
        }
        settings.push_back({group, quota.kind, quota.quota});
    }
    m_workspace.document().change(&Scenario::config, withGroupQuotas(config(), settings),
                                  tr("quota of %1").arg(subjectOf(groups)), gesture);
}

Config GroupEdits::planned(const Names& groups, const Plan& plan) const {
    Config edited = config();
    for (const std::string& group : groups) {
        const Settings settings = readSettings(edited).settings;
        const GroupTree tree(settings.negotiator.groups);
        const QuotaPlanner planner(tree, m_workspace.shares().poolSize, settings.negotiator.allowOversubscription);
        if (const GroupId id = tree.find(group); id.valid()) {
            edited = withGroupQuotas(std::move(edited), plan(planner, tree, id));
        }
    }
    return edited;
}

void GroupEdits::planEach(const Names& groups, const Plan& plan, const QString& text) const {
    m_workspace.document().change(&Scenario::config, planned(groups, plan), text);
}

void GroupEdits::setKind(const Names& groups, QuotaKind kind) const {
    planEach(
        groups,
        [kind](const QuotaPlanner& planner, const GroupTree&, GroupId id) { return planner.switchKind(id, kind); },
        tr("kind of quota of %1").arg(subjectOf(groups)));
}

bool GroupEdits::reach(const Names& groups, const TypedTarget& target, bool siblingsFill) const {
    Scenario edited = m_workspace.document().scenario();
    const TargetPromises promises(m_workspace);
    QString shortfall;
    edited.config = planned(groups, [&](const QuotaPlanner& planner, const GroupTree& tree, GroupId id) {
        const GroupId parent = tree[id].parent;
        const double most = planner.amountOf(parent);
        const double amount = target.amountOf(planner.amountOf(GroupTree::root), most);
        if (amount > most + 1e-6) {
            const QString whole = countText(most, m_workspace.shares().unit);
            shortfall = parent == GroupTree::root ? tr("The pool has only %1.").arg(whole)
                                                  : tr("%1 has only %2 to give. Raise its quota first.")
                                                        .arg(toQString(tree[parent].settings.name), whole);
            return std::vector<QuotaSetting>();
        }
        promises.record(edited.promises, tree[id].settings.name, amount, target.unit);
        return planner.target(id, amount, siblingsFill);
    });
    m_workspace.document().changeAll(std::move(edited), tr("target of %1").arg(subjectOf(groups)));
    if (!shortfall.isEmpty()) {
        emit m_workspace.refused(shortfall);
    }
    return shortfall.isEmpty();
}

void GroupEdits::normalise(const Names& groups) const {
    planEach(
        oneOfEachFamily(groups),
        [](const QuotaPlanner& planner, const GroupTree& tree, GroupId id) {
            return planner.normalise(tree[id].parent);
        },
        tr("normalising"));
}

void GroupEdits::shareEvenly(const Names& groups) const {
    planEach(
        oneOfEachFamily(groups),
        [](const QuotaPlanner& planner, const GroupTree& tree, GroupId id) {
            return planner.shareEvenly(tree[id].parent);
        },
        tr("even shares"));
}

std::string GroupEdits::knobName(GroupSwitch which, const std::string& group) {
    return (which == GroupSwitch::Surplus ? "GROUP_ACCEPT_SURPLUS_" : "GROUP_AUTOREGROUP_") + group;
}

void GroupEdits::setKnobs(const Names& groups, const std::string& stem, const std::string& value,
                          const QString& text) const {
    Names names;
    std::vector<KnobValue> knobs;
    for (const std::string& group : groups) {
        names.push_back(stem + group);
        knobs.push_back({stem + group, value});
    }
    m_workspace.document().change(&Scenario::config,
                                  value.empty() ? withoutKnobs(config(), names) : withKnobs(config(), knobs),
                                  text.arg(subjectOf(groups)));
}

void GroupEdits::setSwitch(const Names& groups, GroupSwitch which, std::optional<bool> value) const {
    setKnobs(groups, knobName(which, ""),
             !value   ? ""
             : *value ? "True"
                      : "False",
             which == GroupSwitch::Surplus ? tr("surplus of %1") : tr("autoregroup of %1"));
}

void GroupEdits::setFactor(const Names& groups, std::optional<double> factor) const {
    setKnobs(groups, "GROUP_PRIO_FACTOR_", factor ? numberText(*factor) : "", tr("priority factor of %1"));
}

} // namespace quotalab
