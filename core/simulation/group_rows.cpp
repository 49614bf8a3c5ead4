#include "core/simulation/group_rows.h"

#include "core/base/text.h"

namespace quotalab {

void GroupRows::follow(const std::shared_ptr<const Policy>& policy) {
    if (m_policy == policy) {
        return;
    }
    m_policy = policy;
    const Table<SubmitterId, std::string>& submitters = policy->catalogue().submitters;
    m_ofGroups.clear();
    m_ofSubmitters = Table<SubmitterId, std::size_t>(submitters.size());
    for (std::size_t negotiator = 0; negotiator < policy->settings.negotiatorCount(); ++negotiator) {
        const GroupTree& tree = policy->planAt(negotiator).tree;
        Table<GroupId, std::size_t>& rows = m_ofGroups.emplace_back();
        for (const GroupId id : tree.ids()) {
            const Group& group = tree[id];
            const auto [entry, isNew] = m_byLowerName.try_emplace(lowerCase(group.settings.name), m_rows.size());
            rows.add(entry->second);
            if (isNew) {
                m_rows.push_back({group.settings.name, group.parent.valid() ? rows[group.parent] : 0});
            }
        }
        for (const SubmitterId submitter : submitters.ids()) {
            std::size_t& row = m_ofSubmitters[submitter];
            row = row != 0 ? row : rows[tree.groupOfSubmitter(submitters[submitter])];
        }
    }
}

} // namespace quotalab
