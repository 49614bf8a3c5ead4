#include "core/analysis/group_figures.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

constexpr double secondsAnHour = 3600;

void addTotals(GroupTotals& sum, const GroupTotals& part) {
    sum.weightSeconds += part.weightSeconds;
    std::ranges::transform(sum.resourceSeconds, part.resourceSeconds, sum.resourceSeconds.begin(), std::plus());
    sum.evicted += part.evicted;
    sum.lostWork += part.lostWork;
    sum.waitsToStart.add(part.waitsToStart);
    sum.waitsInVain.add(part.waitsInVain);
}

Figures figuresFrom(const GroupTotals& group, const RunTotals& run) {
    Figures figures{
        {{FigureKind::Share}, run.poolWeightSeconds > 0 ? group.weightSeconds / run.poolWeightSeconds : 0},
        {{FigureKind::Hours}, group.weightSeconds / secondsAnHour},
        {{FigureKind::Started}, static_cast<double>(group.waitsToStart.jobs())},
        {{FigureKind::NotStarted}, static_cast<double>(group.waitsInVain.jobs())},
        {{FigureKind::Evicted}, static_cast<double>(group.evicted)},
        {{FigureKind::LostWork}, group.lostWork / secondsAnHour},
    };
    for (std::size_t index = 0; index < run.resources.size(); ++index) {
        figures[{FigureKind::ResourceHours, run.resources[index]}] = group.resourceSeconds[index] / secondsAnHour;
    }
    WaitHistogram waits = group.waitsToStart;
    waits.add(group.waitsInVain);
    if (waits.jobs() > 0) {
        figures[{FigureKind::MedianWait}] = waits.quantile(0.5);
        figures[{FigureKind::P95Wait}] = waits.quantile(0.95);
        figures[{FigureKind::LongestWait}] = waits.quantile(1);
    }
    return figures;
}

void listSubtree(const std::vector<std::vector<std::size_t>>& children, std::size_t top,
                 std::vector<std::size_t>& rows) {
    for (const std::size_t child : children[top]) {
        rows.push_back(child);
        listSubtree(children, child, rows);
    }
}

/// A table has no room for prose::duration().
std::string shortDuration(double seconds) {
    const double size = std::abs(seconds);
    return size < 120    ? prose::rounded(seconds, 0) + " s"
           : size < 7200 ? prose::rounded(seconds / 60, 0) + " min"
                         : prose::rounded(seconds / secondsAnHour, 1) + " h";
}

} // namespace

std::vector<GroupFigures> figuresOf(const Result& result) {
    const RunTotals& run = result.totals;
    std::vector<GroupTotals> subtrees = run.groups;
    std::vector<GroupFigures> groups(run.groups.size());
    for (std::size_t row = groups.size(); row-- > 0;) {
        GroupFigures& group = groups[row];
        group.name = result.groups[row].name;
        group.parent = result.groups[row].parent;
        group.own = figuresFrom(run.groups[row], run);
        group.total = figuresFrom(subtrees[row], run);
        if (row != 0) {
            addTotals(subtrees[group.parent], subtrees[row]);
            groups[group.parent].isParent = group.parent != 0;
        }
    }
    return groups;
}

std::vector<std::size_t> activeGroups(const std::vector<GroupFigures>& groups) {
    if (groups.empty()) {
        return {};
    }
    std::vector<std::vector<std::size_t>> children(groups.size());
    for (std::size_t row = 1; row < groups.size(); ++row) {
        children[groups[row].parent].push_back(row);
    }
    std::vector<std::size_t> rows;
    listSubtree(children, 0, rows);
    rows.push_back(0);
    std::erase_if(rows, [&](std::size_t row) {
        return std::ranges::all_of(groups[row].shown(), [](const auto& figure) { return figure.second == 0; });
    });
    return rows;
}

std::string headingOf(const FigureId& figure, const prose::Unit& unit) {
    std::string hours = unit.kind() == prose::Unit::Kind::SlotWeight ? "weight-hours" : unit.singular() + "-hours";
    switch (figure.kind) {
    case FigureKind::Share:
        return "share";
    case FigureKind::Hours:
        return hours;
    case FigureKind::ResourceHours:
        return "hours of " + figure.resource;
    case FigureKind::MedianWait:
        return "median wait";
    case FigureKind::P95Wait:
        return "95 % wait";
    case FigureKind::LongestWait:
        return "longest wait";
    case FigureKind::Started:
        return "started";
    case FigureKind::NotStarted:
        return "not started";
    case FigureKind::Evicted:
        return "evicted";
    case FigureKind::LostWork:
        break;
    }
    return "lost " + hours;
}

std::string figureText(FigureKind kind, double value) {
    switch (kind) {
    case FigureKind::Share:
        return prose::rounded(value * 100, 1) + " %";
    case FigureKind::MedianWait:
    case FigureKind::P95Wait:
    case FigureKind::LongestWait:
        return shortDuration(value);
    default:
        return prose::rounded(value, std::abs(value) < 100 ? 1 : 0);
    }
}

std::string rangeText(FigureKind kind, const Scatter& range) {
    std::string least = figureText(kind, range.least);
    std::string most = figureText(kind, range.most);
    if (least == most) {
        return most;
    }
    if (const std::size_t space = least.find(' '); space != std::string::npos && most.ends_with(least.substr(space))) {
        least.resize(space);
    }
    return least + " to " + most;
}

std::string figuresNote(const Result& result) {
    const RunTotals& run = result.totals;
    const std::string time = prose::duration(run.seconds);
    const std::string covered = run.from > 0 ? "The figures are of the " + time + " after the warm-up."
                                : result.warmUp > 0
                                    ? "The run ends within its warm-up, so the figures are of all its " + time + "."
                                    : "The figures are of all " + time + ".";
    return covered + " A parent includes its subgroups. A job that did not start counts with what it had waited.";
}

} // namespace quotalab
