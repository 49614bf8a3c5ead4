#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <limits>
#include <vector>

namespace quotalab {

/// A row of places, each empty or holding a point, that finds the next point which is large enough in every dimension
/// without looking at most of those that are not. It is a binary tree of the largest values below each node.
template <std::size_t Dimensions>
class FirstFit {
public:
    using Point = std::array<double, Dimensions>;

    /// All places are empty at first.
    explicit FirstFit(std::size_t places = 0) : m_leaves(std::bit_ceil(places)), m_nodes(2 * m_leaves, nothing()) {}

    void set(std::size_t place, const Point& point) {
        assert(place < m_leaves);
        std::size_t node = m_leaves + place;
        for (m_nodes[node] = point; node > 1; node /= 2) {
            Point largest;
            for (std::size_t axis = 0; axis < Dimensions; ++axis) {
                largest[axis] = std::max(m_nodes[node][axis], m_nodes[node ^ 1U][axis]);
            }
            if (largest == m_nodes[node / 2]) {
                break;
            }
            m_nodes[node / 2] = largest;
        }
    }
    void clear(std::size_t place) { set(place, nothing()); }

    /// Returns the first place from `from` and before `end` whose point is at least `least`, or `end` if there is none.
    /// One of the values of `least` must be finite.
    std::size_t find(std::size_t from, std::size_t end, const Point& least) const {
        assert(end <= m_leaves);
        if (from < end && reaches(m_nodes[m_leaves + from], least)) {
            return from;
        }
        // The node covers `width` places from `from`. It is the widest that starts there.
        std::size_t width = from == 0 ? m_leaves : from & (~from + 1);
        while (from < end) {
            if (!reaches(m_nodes[(m_leaves + from) >> static_cast<unsigned>(std::countr_zero(width))], least)) {
                from += width;
                width = from & (~from + 1);
            } else if (width == 1) {
                return from;
            } else {
                width /= 2;
            }
        }
        return end;
    }

private:
    static constexpr Point nothing() {
        Point point;
        point.fill(-std::numeric_limits<double>::infinity());
        return point;
    }
    static bool reaches(const Point& point, const Point& least) {
        bool all = true;
        for (std::size_t axis = 0; axis < Dimensions; ++axis) {
            all &= point[axis] >= least[axis];
        }
        return all;
    }

    std::size_t m_leaves;
    std::vector<Point> m_nodes; ///< The root is at 1, and the children of a node n are at 2n and 2n + 1.
};

} // namespace quotalab
