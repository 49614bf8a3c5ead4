#include "core/analysis/figure_tables.h"

namespace quotalab {

FigureTable figureTable(const std::vector<GroupFigures>& groups, const prose::Unit& unit) {
    FigureTable table{{"group"}};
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

} // namespace quotalab
