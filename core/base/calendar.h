#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <vector>

namespace quotalab {

/// A priority queue, least first, of entries that sort by their `time` before all else. Only those that are nearly due
/// are kept in order, so that a pool's worth of running jobs does not make each step miss the cache.
template <typename Entry>
class Calendar {
public:
    bool empty() const { return m_soon.empty(); }
    const Entry& top() const { return m_soon.front(); }

    void push(const Entry& entry) {
        const double page = std::floor(entry.time / secondsAPage);
        if (m_soon.empty()) {
            m_openPage = page;
        }
        if (page > m_openPage) {
            m_later[page].push_back(entry);
            return;
        }
        m_soon.push_back(entry);
        std::ranges::push_heap(m_soon, std::greater());
    }

    void pop() {
        std::ranges::pop_heap(m_soon, std::greater());
        m_soon.pop_back();
        if (m_soon.empty() && !m_later.empty()) {
            auto next = m_later.extract(m_later.begin());
            m_openPage = next.key();
            m_soon = std::move(next.mapped());
            std::ranges::make_heap(m_soon, std::greater());
        }
    }

private:
    static constexpr double secondsAPage = 64;

    std::vector<Entry> m_soon; ///< A heap of all up to the open page. It is empty only if the rest are.
    double m_openPage = 0;
    std::map<double, std::vector<Entry>> m_later;
};

} // namespace quotalab
