#pragma once

#include "core/model/model.h"

#include <map>

namespace quotalab {

/// Gives every group of a run its place in Result::groups. Groups of one name share a row, whichever negotiator or
/// config change has them.
class GroupRows {
public:
    struct Row {
        std::string name;
        std::size_t parent = 0;
    };

    /// Takes up the policy, if it is new. Rows are only ever added.
    void follow(const std::shared_ptr<const Policy>& policy);

    const std::vector<Row>& all() const { return m_rows; }
    std::size_t of(std::size_t negotiator, GroupId group) const { return m_ofGroups[negotiator][group]; }
    /// A submitter counts in its group with the first negotiator that gives it one.
    std::size_t of(SubmitterId submitter) const { return m_ofSubmitters[submitter]; }

private:
    std::shared_ptr<const Policy> m_policy;
    std::vector<Row> m_rows;
    std::map<std::string, std::size_t> m_byLowerName;
    std::vector<Table<GroupId, std::size_t>> m_ofGroups;
    Table<SubmitterId, std::size_t> m_ofSubmitters;
};

} // namespace quotalab
