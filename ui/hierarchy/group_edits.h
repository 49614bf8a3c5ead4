#pragma once

#include "core/config/edit.h"
#include "core/quota/targets.h"
#include "ui/document/swap_value.h"
#include "ui/hierarchy/quota_text.h"

#include <QCoreApplication>

#include <functional>

namespace quotalab {

class Workspace;
struct Design;

enum class GroupSwitch { Surplus, Autoregroup };

/// GroupEdits has everything that can be done to groups. The tree, the diagram, the inspector and the menus all come
/// here. Each call is one undo step, or announces why nothing was done. Groups go by their full names.
class GroupEdits {
    Q_DECLARE_TR_FUNCTIONS(GroupEdits)

public:
    using Names = std::vector<std::string>;

    explicit GroupEdits(Workspace& workspace) : m_workspace(workspace) {}

    /// The selected groups that exist, without the root.
    Names selected() const;

    // These select what they make.
    bool add(const std::string& parent) const;
    void duplicate(const Names& groups) const;
    void rename(const std::string& group, const std::string& leaf) const;
    void move(const Names& groups, const std::string& parent) const;
    void remove(const Names& groups) const;

    void setQuota(const Names& groups, TypedQuota quota, Gesture gesture = Gesture::None) const;
    void setKind(const Names& groups, QuotaKind kind) const;
    /// Sets the quotas as QuotaPlanner::target() does, and records the target as each group's promise. Returns whether
    /// it could.
    bool reach(const Names& groups, const TypedTarget& target, bool siblingsFill) const;
    /// Of the siblings of each group.
    void normalise(const Names& groups) const;
    void shareEvenly(const Names& groups) const;

    /// Nothing stands for the pool's default.
    void setSwitch(const Names& groups, GroupSwitch which, std::optional<bool> value) const;
    void setFactor(const Names& groups, std::optional<double> factor) const;
    static std::string knobName(GroupSwitch which, const std::string& group);

private:
    using Plan = std::function<std::vector<QuotaSetting>(const QuotaPlanner&, const GroupTree&, GroupId)>;

    const Design& design() const;
    Config config() const;
    bool refuses(const Settings& settings, const std::string& parent, const std::string& leaf) const;
    /// Plans for one group after another, each on the outcome of the last.
    Config planned(const Names& groups, const Plan& plan) const;
    void planEach(const Names& groups, const Plan& plan, const QString& text) const;
    void setKnobs(const Names& groups, const std::string& stem, const std::string& value, const QString& text) const;

    Workspace& m_workspace;
};

} // namespace quotalab
