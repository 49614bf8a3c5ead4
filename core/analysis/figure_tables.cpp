#include "core/analysis/figure_tables.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace quotalab {

FigureRows figureTable(const std::vector<GroupFigures>& groups, const prose::Unit& unit) {
    FigureRows table{{"group"}};
    if (groups.empty()) {
        return table;
    }
    // The whole pool has every figure that any group has.
    const Figures& columns = groups.front().total;
    for (const auto& column : columns) {
        table.front().push_back(headingOf(column.first, unit));
    }
    for (const std::size_t index : activeGroups(groups)) {
        const GroupFigures& group = groups[index];
        std::vector<std::string>& row = table.emplace_back(1, prose::name(group.name));
        for (const auto& column : columns) {
            const FigureId& figure = column.first;
            row.push_back(group.ranges.contains(figure)    ? rangeText(figure.kind, group.ranges.at(figure))
                          : group.shown().contains(figure) ? figureText(figure.kind, group.shown().at(figure))
                                                           : "-");
        }
    }
    return table;
}

FigureRows figureTable(const Comparison& comparison, const prose::Unit& unit) {
    FigureRows table{{"group", "figure", "before", "after", "change"}};
    std::ranges::copy(scatterHeadings(comparison), std::back_inserter(table.front()));
    for (const GroupChange& change : comparison.groups) {
        std::string name = prose::name(change.group);
        for (const auto& [figure, pair] : change.figures) {
            if (pair.before == 0 && pair.after == 0) {
                continue;
            }
            const std::string size = figureText(figure.kind, std::abs(pair.change()));
            const std::string sign = size == figureText(figure.kind, 0) ? "" : pair.change() > 0 ? "+" : "-";
            table.push_back({std::exchange(name, ""), headingOf(figure, unit), figureText(figure.kind, pair.before),
                             figureText(figure.kind, pair.after), sign + size});
            std::ranges::copy(scatterCells(figure.kind, pair), std::back_inserter(table.back()));
        }
    }
    return table;
}

std::vector<std::string> scatterHeadings(const Comparison& comparison) {
    return comparison.idle.scatter ? std::vector<std::string>{"range of change", "stands out"}
                                   : std::vector<std::string>();
}

std::vector<std::string> scatterCells(FigureKind kind, const BeforeAndAfter& figure) {
    if (!figure.scatter) {
        return {};
    }
    return {rangeText(kind, *figure.scatter), figure.scatter->standsOut ? "yes" : "no"};
}

} // namespace quotalab
