#include "core/report/tables.h"

#include "core/analysis/gains.h"
#include "core/analysis/series.h"
#include "core/html/html.h"
#include "core/quota/quotas.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace quotalab::html {
namespace {

using prose::figure;

std::string cellsOf(std::string_view tag, const std::vector<std::string>& cells, int depth = 0) {
    std::string markup;
    for (const std::string& cell : cells) {
        const bool indented = markup.empty() && depth > 0;
        markup += text(tag, cell, indented ? "style=\"padding-left:" + std::to_string(8 + 18 * depth) + "px\"" : "");
    }
    return markup;
}

std::string tableRow(std::string_view cellTag, const std::vector<std::string>& cells, int depth = 0) {
    return element("tr", cellsOf(cellTag, cells, depth)) + "\n";
}

class TreeTable {
public:
    TreeTable(const Result& result, const Settings& settings)
        : m_tree(settings.negotiator.groups),
          m_quotas(assignQuotas(m_tree, result.poolSize.front(), settings.negotiator.allowOversubscription)),
          m_subtreeMeans(result.groups.size()) {
        for (std::size_t row = result.groups.size(); row-- > 0;) {
            for (std::size_t column = 0; column < figures.size(); ++column) {
                double& mean = m_subtreeMeans[row][column];
                mean += meanOver(result.groups[row].*figures.at(column), {0, result.time.size() - 1});
                // The root's row is for ungrouped users alone.
                if (const std::size_t parent = result.groups[row].parent; parent != 0) {
                    m_subtreeMeans[parent][column] += mean;
                }
            }
        }
    }

    std::string markup() const {
        std::string rows =
            tableRow("th", {"group", "setting", "quota", "surplus", "autoregroup", "fair share", "usage", "idle jobs"});
        for (const GroupId top : m_tree[GroupTree::root].children) {
            rows += rowsOf(top, 0);
        }
        const std::string ungrouped = prose::name(rootGroupName);
        rows += tableRow("td", withMeans({ungrouped, "", figure(m_quotas[GroupTree::root].own), "", ""}, 0));
        return element("table", rows) +
               text("p",
                    "Quotas are those of the first cycle. The last three columns are means over the run, with "
                    "subgroups included.",
                    R"(class="note")");
    }

private:
    static constexpr std::array figures{&GroupResult::fairShare, &GroupResult::usage, &GroupResult::idleJobs};

    std::vector<std::string> withMeans(std::vector<std::string> cells, std::size_t row) const {
        std::ranges::transform(m_subtreeMeans[row], std::back_inserter(cells), figure);
        return cells;
    }

    std::string rowsOf(GroupId group, int depth) const {
        const GroupSettings& own = m_tree[group].settings;
        const std::string setting = own.quotaKind == QuotaKind::Static ? figure(own.quota) : prose::percent(own.quota);
        std::string rows = tableRow("td",
                                    withMeans({own.name, setting, figure(m_quotas[group].subtree),
                                               own.acceptSurplus ? "yes" : "no", own.autoregroup ? "yes" : "no"},
                                              group.index()),
                                    depth);
        for (const GroupId child : m_tree[group].children) {
            rows += rowsOf(child, depth + 1);
        }
        return rows;
    }

    GroupTree m_tree;
    Table<GroupId, GroupQuota> m_quotas;
    std::vector<std::array<double, figures.size()>> m_subtreeMeans; ///< By the rows of the result.
};

} // namespace

std::string figuresTable(const FigureRows& table, const std::string& note) {
    std::string rows;
    for (const std::vector<std::string>& row : table) {
        rows += tableRow(rows.empty() ? "th" : "td", row);
    }
    return element("div", element("table", rows, R"(class="figures")"), R"(class="wide")") +
           text("p", note, R"(class="note")");
}

std::string treeTable(const Result& result, const Settings& settings) {
    return TreeTable(result, settings).markup();
}

std::string gainsTable(const Comparison& comparison, const prose::Unit& unit) {
    const std::vector<std::string> ofSeeds = scatterHeadings(comparison);
    std::string rows =
        element("tr", cellsOf("th", {"mean usage, in " + unit.plural(), "before", "after", "change", "in %"}) +
                          cellsOf("th", ofSeeds));
    const auto addRow = [&](const std::string& label, const Gain& gain, bool isGroup) {
        const double change = gain.usage.change();
        const std::string_view style = !isGroup || std::abs(change) < 0.005 ? ""
                                       : change > 0                         ? R"(class="gain")"
                                                                            : R"(class="loss")";
        const std::optional<double> part = gain.relativeChange();
        // The seeds' scatter is known for each group, and not for a total.
        const auto scatter =
            gain.isTotal ? std::vector<std::string>(ofSeeds.size()) : scatterCells(FigureKind::Hours, gain.usage);
        rows += element("tr",
                        cellsOf("td", {label, figure(gain.usage.before), figure(gain.usage.after)}, gain.depth) +
                            text("td", prose::signedFigure(change), style) +
                            text("td", part ? prose::signedFigure(std::round(*part * 1000) / 10) + " %" : "", style) +
                            cellsOf("td", scatter),
                        gain.isTotal ? R"(class="total")" : "") +
                "\n";
    };
    for (const Gain& gain : gainsOf(comparison)) {
        addRow(gain.label(), gain, true);
    }
    addRow("(unclaimed)", {.group = "", .usage = comparison.idle}, false);
    return element("table", rows);
}

} // namespace quotalab::html
