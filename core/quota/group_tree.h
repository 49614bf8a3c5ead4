#pragma once

#include "core/base/id.h"
#include "core/config/settings.h"

namespace quotalab {

struct Group;
using GroupId = Id<Group>;

struct Group {
    GroupSettings settings;
    GroupId parent{}; ///< Not valid for the root.
    std::vector<GroupId> children{};
};

/// The groups in tree order: breadth first from the root, siblings by name.
class GroupTree {
public:
    static constexpr GroupId root{0};

    /// Takes NegotiatorSettings::groups, in which every group's parent comes before it.
    explicit GroupTree(const std::vector<GroupSettings>& groups);

    const Group& operator[](GroupId id) const { return m_groups[id]; }
    std::size_t size() const { return m_groups.size(); }
    IdRange<GroupId> ids() const { return m_groups.ids(); }
    bool hasGroups() const { return size() > 1; }

    /// Changes the number, and not its kind.
    void setQuota(GroupId id, double quota) { m_groups[id].settings.quota = quota; }

    /// The group of exactly this name, ignoring case. The id is not valid if there is none.
    GroupId find(std::string_view name) const;
    /// Like find(), for a name that the tree is known to have. Throws std::out_of_range for any other.
    GroupId at(std::string_view name) const;

    /// The group that is charged for a dotted path: the deepest on it, ignoring case. It may be the root.
    GroupId deepestOn(std::string_view path) const;

    /// The group of "a.b.user@domain".
    GroupId groupOfSubmitter(std::string_view submitter) const;

private:
    Table<GroupId, Group> m_groups;
    std::map<std::string, GroupId> m_byLowerName;
};

} // namespace quotalab
