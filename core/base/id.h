#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace quotalab {

/// A position in a Table. Each `Kind` is a type of its own, so a slot cannot be looked up among submitters.
template <typename Kind>
class Id {
public:
    /// No position: `valid()` is false.
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : m_index(static_cast<std::uint32_t>(index)) {}

    constexpr bool valid() const { return m_index != none; }
    constexpr std::size_t index() const { return m_index; }
    constexpr auto operator<=>(const Id&) const = default;

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    std::uint32_t m_index = none;
};

/// The ids from 0 up to a count, for a range-based for.
template <typename Key>
struct IdRange {
    struct Iterator {
        std::size_t index;
        Key operator*() const { return Key(index); }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };
    std::size_t count;
    Iterator begin() const { return {0}; }
    Iterator end() const { return {count}; }
};

/// A loop over scattered rows of a large table fetches the row of so many steps later.
inline constexpr std::size_t prefetchDistance = 6;

/// Returns the item whose row such a loop should fetch now.
const auto& soonAfter(const auto& items, std::size_t index) {
    return items[std::min(index + prefetchDistance, items.size() - 1)];
}

/// A vector that is indexed by one kind of id.
template <typename Key, typename T>
class Table {
public:
    Table() = default;
    explicit Table(std::size_t size, const T& value = T()) : m_rows(size, value) {}

    T& operator[](Key id) { return m_rows[id.index()]; }
    const T& operator[](Key id) const { return m_rows[id.index()]; }

    Key add(T row) {
        m_rows.push_back(std::move(row));
        return Key(m_rows.size() - 1);
    }

    /// The row of `id`, after growing the table to hold it.
    T& grownTo(Key id) {
        if (id.index() >= m_rows.size()) {
            m_rows.resize(id.index() + 1);
        }
        return m_rows[id.index()];
    }

    /// Starts to fetch the row into the processor's cache, if there is such a row.
    void prefetch(Key id) const {
        constexpr std::size_t cacheLine = 64;
        if (id.index() >= size()) {
            return;
        }
        const char* row = reinterpret_cast<const char*>(&m_rows[id.index()]);
        for (std::size_t offset = 0; offset < sizeof(T) + cacheLine - 1; offset += cacheLine) {
            __builtin_prefetch(row + std::min(offset, sizeof(T) - 1));
        }
        // GCC would otherwise take the function for one that does nothing, and drop every call of it.
        asm volatile("");
    }

    std::size_t size() const { return m_rows.size(); }
    IdRange<Key> ids() const { return {m_rows.size()}; }
    auto begin() { return m_rows.begin(); }
    auto end() { return m_rows.end(); }
    auto begin() const { return m_rows.begin(); }
    auto end() const { return m_rows.end(); }
    bool operator==(const Table&) const = default;

private:
    std::vector<T> m_rows;
};

} // namespace quotalab
