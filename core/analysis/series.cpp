#include "core/analysis/series.h"

#include "core/base/text.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <span>

namespace quotalab {
namespace {

template <typename Figure>
Series summed(const Result& result, std::size_t top, Extent extent, Figure figure) {
    Series sum(result.time.size());
    const std::size_t end = extent == Extent::Subtree ? result.groups.size() : top + 1;
    std::vector<bool> within(end);
    for (std::size_t row = top; row < end; ++row) {
        within[row] = row == top || within[result.groups[row].parent];
        for (std::size_t cycle = 0; within[row] && cycle < sum.size(); ++cycle) {
            sum[cycle] += figure(result.groups[row], cycle);
        }
    }
    return sum;
}

} // namespace

std::optional<std::size_t> findGroup(const Result& result, std::string_view name) {
    const auto found = std::ranges::find_if(
        result.groups, [name](const GroupResult& group) { return equalIgnoringCase(group.name, name); });
    return found == result.groups.end() ? std::nullopt : std::optional<std::size_t>(found - result.groups.begin());
}

double sumOver(const Series& series, CycleSpan cycles) {
    assert(cycles.first <= cycles.last && cycles.last < series.size());
    const auto part = std::span(series).subspan(cycles.first, cycles.size());
    return std::accumulate(part.begin(), part.end(), 0.0);
}

double meanOver(const Series& series, CycleSpan cycles) {
    return sumOver(series, cycles) / static_cast<double>(cycles.size());
}

Series seriesOf(const Result& result, std::size_t group, GroupFigure figure, Extent extent) {
    return summed(result, group, extent,
                  [figure](const GroupResult& row, std::size_t cycle) { return (row.*figure)[cycle]; });
}

Series gainOf(const Result& result, std::size_t group, Extent extent) {
    return summed(result, group, extent,
                  [](const GroupResult& row, std::size_t cycle) { return row.usage[cycle] - row.fairShare[cycle]; });
}

} // namespace quotalab
