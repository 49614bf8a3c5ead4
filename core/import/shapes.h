#pragma once

#include <deque>
#include <string>
#include <unordered_map>

namespace quotalab {

/// Holds each distinct value once, under a number.
template <typename T>
class Shapes {
public:
    /// Values with one `key` are the same.
    std::size_t add(const std::string& key, T value) {
        const auto [entry, isNew] = m_byKey.try_emplace(key, m_values.size());
        if (isNew) {
            m_values.push_back(std::move(value));
        }
        return entry->second;
    }
    bool contains(const std::string& key) const { return m_byKey.contains(key); }
    const T& operator[](std::size_t index) const { return m_values[index]; }

private:
    std::deque<T> m_values;
    std::unordered_map<std::string, std::size_t> m_byKey;
};

} // namespace quotalab
