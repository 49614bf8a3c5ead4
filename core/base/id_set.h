#pragma once

#include "core/base/id.h"

#include <bit>

namespace quotalab {

/// A set of ids that takes constant time to change, and lists its members in no particular order.
template <typename Key>
class IdSet {
public:
    bool contains(Key id) const { return id.index() < m_places.size() && m_places[id] != 0; }
    const std::vector<Key>& members() const { return m_members; }

    void insert(Key id) {
        if (std::uint32_t& place = m_places.grownTo(id); place == 0) {
            m_members.push_back(id);
            place = static_cast<std::uint32_t>(m_members.size());
        }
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

/// Collects ids, each once, until they are taken.
template <typename Key>
class IdCollector {
public:
    void insert(Key id) {
        if (id.index() / bits >= m_words.size()) {
            m_words.resize(id.index() / bits + 1);
        }
        m_words[id.index() / bits] |= std::uint64_t{1} << id.index() % bits;
    }

    /// Returns them in ascending order, in which a large table is quickest to go through.
    std::vector<Key> take() {
        std::vector<Key> ids;
        for (std::size_t word = 0; word < m_words.size(); ++word) {
            for (std::uint64_t& rest = m_words[word]; rest != 0; rest &= rest - 1) {
                ids.emplace_back(word * bits + static_cast<std::size_t>(std::countr_zero(rest)));
            }
        }
        return ids;
    }

private:
    static constexpr std::size_t bits = 64;
    std::vector<std::uint64_t> m_words;
};

} // namespace quotalab
