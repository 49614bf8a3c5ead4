#pragma once

#include "core/base/id.h"

namespace quotalab {

/// A set of ids that takes constant time to change, and lists its members in no particular order.
template <typename Key>
class IdSet {
public:
    bool contains(Key id) const { return id.index() < m_places.size() && m_places[id] != 0; }
    const std::vector<Key>& members() const { return m_members; }

    /// It must not be a member yet.
    void insert(Key id) {
        m_members.push_back(id);
        m_places.grownTo(id) = static_cast<std::uint32_t>(m_members.size());
    }

    void erase(Key id) {
        if (contains(id)) {
            const Key last = m_members.back();
            m_members[m_places[id] - 1] = last;
            m_places[last] = m_places[id];
            m_places[id] = 0;
            m_members.pop_back();
        }
    }

private:
    std::vector<Key> m_members;
    Table<Key, std::uint32_t> m_places; ///< From 1, or 0 for no member.
};

} // namespace quotalab
