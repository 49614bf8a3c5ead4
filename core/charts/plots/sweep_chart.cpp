#include "core/charts/plots/sweep_chart.h"

#include "core/charts/plots/promise_lines.h"
#include "core/prose/prose.h"
#include "core/scenario/experiments.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab {
namespace {

std::string wholeText(double value) {
    return prose::figure(value < 10 ? value : std::round(value));
}

/// SweepPlot makes the chart of one sweep.
class SweepPlot {
public:
    SweepPlot(const Sweep& swept, const PlotSubject& subject) : m_swept(swept), m_subject(subject) {
        for (const Cliff& cliff : swept.cliffs) {
            if (cliff.change() < 0 && subject.isInFocus(nameOf(cliff.group))) {
                m_falls.push_back(cliff);
            }
        }
        std::ranges::stable_sort(m_falls, std::greater(), [&](const Cliff& cliff) {
            return std::pair(subject.isSelected(nameOf(cliff.group)), -cliff.change() / cliff.before);
        });
        std::ranges::copy_if(swept.starved, std::back_inserter(m_starved),
                             [&](const StarvedRange& range) { return isNews(range); });
        std::ranges::stable_sort(m_starved, std::greater(), [&](const StarvedRange& range) {
            return std::pair(subject.isSelected(nameOf(range.group)), range.to - range.from);
        });
    }

    Chart chart() const {
        Chart chart{.xLabel = variedLabel() + ", in " + m_subject.units(),
                    .points = Series(m_swept.points.begin(), m_swept.points.end()),
                    .notice = experimentNotice(m_swept.rules)};
        chart.marks = {{Mark::Kind::Today, m_swept.today, m_swept.today, "today: " + prose::figure(m_swept.today)}};
        constexpr std::size_t mostCliffs = 12;
        std::set<std::int64_t> places;
        for (const Cliff& cliff : m_falls) {
            if (places.size() < mostCliffs && places.insert(cliff.at).second) {
                const auto at = static_cast<double>(cliff.at);
                chart.marks.push_back({Mark::Kind::Harm, at, at, "cliff at " + prose::figure(at)});
            }
        }
        chart.panels = {allGroups(chart.points)};
        if (const auto group = mostHarmed()) {
            chart.panels.push_back(oneGroup(*group));
        }
        return chart;
    }

private:
    const std::string& nameOf(std::size_t group) const { return m_swept.groups[group].name; }

    /// A group without a quota is meant to get only what is left, and in a pool of a few slots everyone starves.
    bool isNews(const StarvedRange& range) const {
        const SweepRequest& request = m_swept.request;
        GroupId group = m_subject.tree.find(nameOf(range.group));
        bool hasQuota = range.group != 0;
        for (; group.valid() && group != GroupTree::root; group = m_subject.tree[group].parent) {
            hasQuota &= m_subject.tree[group].settings.quota > 0;
        }
        const bool isAtTheStart =
            range.from == request.from && range.to - range.from < (request.to - request.from) / 50;
        return (hasQuota || m_subject.isSelected(nameOf(range.group))) && !isAtTheStart &&
               m_subject.isInFocus(nameOf(range.group));
    }

    std::string variedLabel() const {
        const SweepRequest& request = m_swept.request;
        return request.axis == SweepAxis::PoolSize
                   ? "Pool size"
                   : (request.axis == SweepAxis::Quota ? "Quota of " : "Demand of ") + prose::name(request.group);
    }

    std::optional<std::size_t> mostHarmed() const {
        const bool starvedIsChosen = !m_starved.empty() && m_subject.isSelected(nameOf(m_starved.front().group));
        if (!m_falls.empty() && (!starvedIsChosen || m_subject.isSelected(nameOf(m_falls.front().group)))) {
            return m_falls.front().group;
        }
        return m_starved.empty() ? std::nullopt : std::optional(m_starved.front().group);
    }

    Mark markOf(const StarvedRange& range) const {
        const auto from = static_cast<double>(range.from);
        const auto to = static_cast<double>(range.to);
        const std::string where =
            range.to == m_swept.request.to
                ? range.from == m_swept.request.from ? "throughout" : "from " + prose::figure(from)
                : "up to " + prose::figure(to);
        return {Mark::Kind::Harm, from, to, prose::name(nameOf(range.group)) + " starves " + where};
    }

    /// Lines that are the same all the way become one, which names them all.
    static void mergeEqualLines(Panel& panel) {
        std::vector<Trace> merged;
        std::vector<std::vector<std::string>> names;
        for (Trace& line : panel.traces) {
            const auto same = std::ranges::find_if(
                merged, [&](const Trace& other) { return other.faded == line.faded && other.values == line.values; });
            if (same == merged.end()) {
                names.push_back({line.label});
                merged.push_back(std::move(line));
            } else {
                names[static_cast<std::size_t>(same - merged.begin())].push_back(line.label);
            }
        }
        for (std::size_t line = 0; line < merged.size(); ++line) {
            if (const std::size_t others = names[line].size() - 1; others > 0) {
                merged[line].label +=
                    others == 1 ? " and " + names[line].back() : " and " + std::to_string(others) + " alike";
            }
        }
        panel.traces = std::move(merged);
    }

    /// A parent's line shows what its subgroups get together, which a cliff among them leaves as it is.
    void addParents(Panel& panel, const std::vector<GroupSeries>& allSeries) const {
        constexpr std::size_t mostParents = 4;
        std::multiset<std::size_t> parents;
        for (const GroupSeries& series : allSeries) {
            parents.insert(std::ranges::find(m_swept.groups, series.group, &SweptGroup::name)->parent);
        }
        std::size_t added = 0;
        for (std::size_t row = 1; row < m_swept.groups.size(); ++row) {
            const SweptGroup& group = m_swept.groups[row];
            const bool isChosen = m_subject.isSelected(group.name);
            if (!group.subtree.empty() && parents.contains(row) &&
                (isChosen || (parents.count(row) > 1 && added < mostParents))) {
                ++added;
                panel.traces.push_back({group.name + ", in all", group.subtree, Trace::Style::Dashed,
                                        m_subject.colours(group.name), group.name});
            }
        }
    }

    Panel allGroups(const Series& points) const {
        std::vector<PlottedGroup> groups;
        groups.reserve(m_swept.groups.size());
        for (const SweptGroup& group : m_swept.groups) {
            groups.push_back({group.name, group.parent, group.demand > 0 || group.name == m_swept.request.group});
        }
        if (!m_falls.empty()) {
            groups[m_falls.front().group].isNotable = true;
        }
        const std::vector<GroupSeries> allSeries = m_subject.groupSeries(groups, mostLines);
        Panel panel = m_subject.panelOfLines(
            "Allocation with all jobs submitted, in " + m_subject.units(), allSeries,
            [&](const GroupSeries& series) { return sumOf(series, m_swept.groups, &SweptGroup::allocated); });
        mergeEqualLines(panel);
        addParents(panel, allSeries);
        separateEqualLines(panel);
        for (const std::string& group : m_subject.selected) {
            if (m_swept.request.axis == SweepAxis::PoolSize) {
                addPromiseLines(panel, m_subject, group, points);
            }
        }
        constexpr std::size_t mostRanges = 2;
        for (const StarvedRange& range : m_starved) {
            if (panel.marks.size() < mostRanges) {
                panel.marks.push_back(markOf(range));
            }
        }
        return panel;
    }

    Panel oneGroup(std::size_t group) const {
        const std::string& name = nameOf(group);
        const prose::Unit unit(m_subject.settings);
        Panel panel{
            prose::name(name) + " alone, in " + m_subject.units(),
            {{prose::name(name), m_swept.groups[group].allocated, Trace::Style::Band, m_subject.colours(name), name}},
            0.7};
        panel.leastTop = std::max(1.25, 1.15 * panel.extent().second);
        if (const auto fall = std::ranges::find(m_falls, group, &Cliff::group); fall != m_falls.end()) {
            const std::string step = m_swept.request.axis == SweepAxis::PoolSize
                                         ? "One more " + unit.singular() + " in the pool"
                                         : "One step further";
            panel.pointers.push_back({step + ", and " + prose::name(name) + " falls from " + wholeText(fall->before) +
                                          " to " + wholeText(fall->after),
                                      static_cast<double>(fall->at), fall->after, fall->before});
        }
        for (const StarvedRange& range : m_starved) {
            if (range.group == group) {
                panel.marks.push_back(markOf(range));
                panel.marks.back().label = "under one slot, so nothing runs";
            }
        }
        if (!panel.marks.empty() && panel.leastTop < 10) {
            panel.traces.push_back({"One whole slot", Series(m_swept.points.size(), 1), Trace::Style::Level});
        }
        return panel;
    }

    const Sweep& m_swept;
    const PlotSubject& m_subject;
    // In both, the selected groups come first, and then the worst.
    std::vector<Cliff> m_falls;
    std::vector<StarvedRange> m_starved;
};

} // namespace

Chart sweepChart(const Sweep& swept, const PlotSubject& subject) {
    return SweepPlot(swept, subject).chart();
}

} // namespace quotalab
