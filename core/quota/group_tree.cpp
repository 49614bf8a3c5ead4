#include "core/quota/group_tree.h"

#include "core/base/text.h"

namespace quotalab {
namespace {

std::string_view beforeLastDot(std::string_view name) {
    const auto dot = name.rfind('.');
    return name.substr(0, dot == std::string_view::npos ? 0 : dot);
}

} // namespace

GroupTree::GroupTree(const std::vector<GroupSettings>& groups) {
    std::map<std::string, std::vector<const GroupSettings*>> childrenByParent;
    for (const GroupSettings& group : groups) {
        childrenByParent[lowerCase(beforeLastDot(group.name))].push_back(&group);
    }
    m_groups.add({{.name = std::string(rootGroupName), .acceptSurplus = true}});
    for (std::size_t next = 0; next < m_groups.size(); ++next) {
        const GroupId parent(next);
        const auto children = childrenByParent.extract(parent == root ? "" : lowerCase(m_groups[parent].settings.name));
        if (children.empty()) {
            continue;
        }
        for (const GroupSettings* settings : children.mapped()) {
            const GroupId child = m_groups.add({*settings, parent});
            m_groups[parent].children.push_back(child);
            m_byLowerName.emplace(lowerCase(settings->name), child);
        }
    }
}

GroupId GroupTree::find(std::string_view name) const {
    const auto found = m_byLowerName.find(lowerCase(name));
    return found != m_byLowerName.end() ? found->second : name == rootGroupName ? root : GroupId();
}

GroupId GroupTree::at(std::string_view name) const {
    return name == rootGroupName ? root : m_byLowerName.at(lowerCase(name));
}

GroupId GroupTree::deepestOn(std::string_view path) const {
    // Every ancestor of a group exists, so the longest known prefix is where a walk from the root would stop.
    for (; !path.empty(); path = beforeLastDot(path)) {
        if (const auto found = m_byLowerName.find(lowerCase(path)); found != m_byLowerName.end()) {
            return found->second;
        }
    }
    return root;
}

GroupId GroupTree::groupOfSubmitter(std::string_view submitter) const {
    return deepestOn(beforeLastDot(submitter.substr(0, submitter.rfind('@'))));
}

} // namespace quotalab
