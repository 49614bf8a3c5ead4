#include "ui/plots/run_charts.h"

#include "core/analysis/series.h"
#include "core/config/group_edit.h"
#include "ui/common/wording.h"
#include "ui/document/design.h"
#include "ui/document/selection.h"
#include "ui/plots/promise_lines.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab {
namespace {

using Style = Trace::Style;

Series gainOf(const GroupSeries& series, const Result& result) {
    Series gain = sumOf(series, result.groups, &GroupResult::usage);
    std::ranges::transform(gain, sumOf(series, result.groups, &GroupResult::fairShare), gain.begin(), std::minus());
    return gain;
}

/// What neither runs a job nor is idle.
Series unaccountedIn(const Result& result) {
    Series rest = seriesOf(result, 0, &GroupResult::usage, Extent::Subtree);
    for (std::size_t cycle = 0; cycle < rest.size(); ++cycle) {
        rest[cycle] = std::max(0.0, result.poolSize[cycle] - result.idle[cycle] - rest[cycle]);
    }
    return rest;
}

void addUnclaimed(Panel& panel, const Result& result) {
    Series idle = result.idle;
    if (std::ranges::max(result.draining) > 0) {
        // It is a mean up to the next cycle, so it can be above what this cycle leaves unclaimed.
        Series draining(idle.size());
        for (std::size_t cycle = 0; cycle < idle.size(); ++cycle) {
            draining[cycle] = std::min(result.draining[cycle], idle[cycle]);
            idle[cycle] -= draining[cycle];
        }
        panel.traces.push_back(
            {QObject::tr("Draining"), std::move(draining), Style::Hatched, GroupColours::draining()});
    }
    panel.traces.push_back({QObject::tr("Idle"), std::move(idle), Style::Hatched});
}

Panel shortfallPanel(const PlotSubject& subject) {
    Panel panel{QObject::tr("Short of a fair share, in %1").arg(subject.units()), {}, 0.55};
    // A loss of a few slots in thousands must not look like a crisis.
    panel.leastTop = std::max(1.0, std::ranges::max(subject.result().poolSize) / 20);
    for (const GroupSeries& series : subject.groupSeries(plottedGroups(subject.result()), mostLines)) {
        Series shortfall = gainOf(series, subject.result());
        std::ranges::transform(shortfall, shortfall.begin(), [](double gain) { return std::max(0.0, -gain); });
        if (std::ranges::max(shortfall) >= 0.005) {
            panel.traces.insert(panel.traces.begin(), subject.traceOf(series, std::move(shortfall), Style::Band));
        }
    }
    if (panel.traces.empty()) {
        panel.title = QObject::tr("No group gets less than its quota earns");
    }
    return panel;
}

Panel groupPanel(const PlotSubject& subject, std::size_t row) {
    const Result& result = subject.result();
    const std::string& name = result.groups[row].name;
    const Extent extent = row == 0 ? Extent::Own : Extent::Subtree;
    const auto series = [&](GroupFigure figure) { return seriesOf(result, row, figure, extent); };
    Panel panel{QObject::tr("%1, in %2").arg(groupLabel(name), subject.units()), {}, 0.8};
    const Series demand = series(&GroupResult::demand);
    QColor pale = subject.design.colours(name);
    pale.setAlpha(150); // so that the lines show on it
    panel.traces = {{QObject::tr("Usage"), series(&GroupResult::usage), Style::Band, pale},
                    {QObject::tr("Demand"), demand, Style::Dotted, {}, {}, false, true},
                    {QObject::tr("Allocation"), series(&GroupResult::allocated)},
                    // Under oversubscription a parent's own quota is already its subtree's.
                    {QObject::tr("Quota"),
                     subject.design.settings.negotiator.allowOversubscription ? result.groups[row].quota
                                                                              : series(&GroupResult::quota),
                     Style::Dashed}};
    if (const auto before = subject.baseline ? findGroup(*subject.baseline.result, name) : std::nullopt) {
        Series usage = seriesOf(*subject.baseline.result, *before, &GroupResult::usage, extent);
        usage.resize(std::min(usage.size(), subject.run.cycles()));
        panel.traces.push_back(
            {QObject::tr("Baseline usage"), std::move(usage), Style::Line, GroupColours::baseline()});
    }
    addPromiseLines(panel, subject, name);
    const double reach = std::max(panel.extent().second * 1.3, std::ranges::max(result.poolSize) / 20);
    panel.leastTop = std::max(1.0, std::min(std::ranges::max(demand), reach));
    return panel;
}

} // namespace

Panel usagePanel(const PlotSubject& subject) {
    const Result& result = subject.result();
    const std::string& focus = subject.selection.focus();
    Panel panel{focus.empty() ? QObject::tr("Usage, in %1").arg(subject.units())
                              : QObject::tr("Usage within %1, in %2").arg(toQString(focus), subject.units())};
    std::vector<GroupSeries> allSeries = subject.groupSeries(plottedGroups(result), mostBands);
    // The stack then reads from the top as the tree does.
    std::ranges::reverse(allSeries);
    for (const GroupSeries& series : allSeries) {
        Trace& band = panel.traces.emplace_back(
            subject.traceOf(series, sumOf(series, result.groups, &GroupResult::usage), Style::Band));
        if (!subject.run.isPartial && std::ranges::max(band.values) == 0) {
            band.label += QObject::tr(" (never runs)");
        }
    }
    if (focus.empty()) {
        if (subject.run.scenario->stale.slotAds > 0 && result.weighted) {
            panel.traces.push_back(
                {QObject::tr("Free, but looks claimed"), unaccountedIn(result), Style::Band, GroupColours::baseline()});
        }
        addUnclaimed(panel, result);
        panel.traces.push_back({QObject::tr("Pool size"), result.poolSize});
    }
    addPromiseLines(panel, subject, focus);
    return panel;
}

Chart timelineChart(const PlotSubject& subject) {
    Chart chart = subject.overCycles();
    const auto& selected = subject.selection.groups();
    const auto row = selected.size() == 1 ? findGroup(subject.result(), selected.front()) : std::nullopt;
    chart.panels = {usagePanel(subject), row ? groupPanel(subject, *row) : shortfallPanel(subject)};
    return chart;
}

Chart fairnessChart(const PlotSubject& subject) {
    const Result& result = subject.result();
    const auto groups = plottedGroups(result);
    Panel total{QObject::tr("Gain or loss against fair share so far, in %1 × cycles").arg(subject.units())};
    total.traces = subject.linesOf(subject.groupSeries(groups, mostLines), [&](const GroupSeries& series) {
        Series gain = gainOf(series, result);
        std::partial_sum(gain.begin(), gain.end(), gain.begin());
        return gain;
    });
    Panel heat{{}, {}, 0.8};
    for (const GroupSeries& series : subject.groupSeries(groups, mostBands)) {
        heat.traces.push_back(subject.traceOf(series, gainOf(series, result), Style::Heat));
    }
    const auto [lowest, highest] = heat.extent();
    heat.title = QObject::tr("Each cycle, in %1: red is below and blue above, by up to %2")
                     .arg(subject.units(), amountText(std::round(std::max(-lowest, highest))));
    Chart chart = subject.overCycles();
    chart.panels = {std::move(total), std::move(heat)};
    return chart;
}

std::vector<std::size_t> submittersInView(const PlotSubject& subject) {
    const Result& result = subject.result();
    const Selection& selection = subject.selection;
    const auto within = selection.groups().empty() ? Selection::Names{selection.focus()} : selection.groups();
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < result.submitters.size(); ++row) {
        const std::string& group = result.groups[result.submitters[row].group].name;
        if (std::ranges::any_of(within,
                                [&](const std::string& top) { return top.empty() || isInSubtree(group, top); })) {
            rows.push_back(row);
        }
    }
    return rows;
}

Chart prioritiesChart(const PlotSubject& subject) {
    constexpr std::size_t mostSubmitters = 7;
    const auto& submitters = subject.result().submitters;
    std::vector<std::pair<double, std::size_t>> ranked;
    for (const std::size_t row : submittersInView(subject)) {
        ranked.emplace_back(-std::ranges::max(submitters[row].priority), row);
    }
    const QString which = ranked.size() > mostSubmitters
                              ? QObject::tr(", for the %1 heaviest of %2 users").arg(mostSubmitters).arg(ranked.size())
                              : QString();
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), mostSubmitters));
    std::ranges::sort(ranked, {}, &std::pair<double, std::size_t>::second);
    std::set<std::size_t> groups;
    for (const auto& [peak, row] : ranked) {
        groups.insert(submitters[row].group);
    }

    Chart chart = subject.overCycles();
    chart.panels = {{QObject::tr("Real priority (lower is better)") + which},
                    {QObject::tr("Usage, in %1").arg(subject.units())}};
    for (const auto& [peak, row] : ranked) {
        const SubmitterResult& submitter = submitters[row];
        const std::size_t number = chart.panels[0].traces.size();
        // Users of one group could not be told apart in its colour.
        const QColor colour = groups.size() == ranked.size()
                                  ? subject.design.colours(subject.result().groups[submitter.group].name)
                                  : GroupColours::nth(number);
        const QString label = toQString(submitter.name).section('@', 0, 0);
        const Style style = number % 2 == 1 ? Style::Dashed : Style::Line;
        chart.panels[0].traces.push_back({label, submitter.priority, style, colour});
        chart.panels[1].traces.push_back({label, submitter.usage, style, colour});
    }
    return chart;
}

Chart waitingChart(const PlotSubject& subject) {
    const Result& result = subject.result();
    const auto allSeries = subject.groupSeries(plottedGroups(result), mostLines);
    const auto idleJobs = [&](const GroupSeries& series) {
        return sumOf(series, result.groups, &GroupResult::idleJobs);
    };
    const auto minutesWaited = [&](const GroupSeries& series) {
        const Series jobs = idleJobs(series);
        Series minutes(jobs.size());
        for (const std::size_t member : series.members) {
            const GroupResult& group = result.groups[member];
            for (std::size_t cycle = 0; cycle < jobs.size(); ++cycle) {
                minutes[cycle] += group.waitingTime[cycle] * group.idleJobs[cycle] / std::max(1.0, jobs[cycle]) / 60;
            }
        }
        return minutes;
    };
    Chart chart = subject.overCycles();
    chart.panels = {
        {QObject::tr("Idle jobs"), subject.linesOf(allSeries, idleJobs)},
        {QObject::tr("How long they have waited, on average, in minutes"), subject.linesOf(allSeries, minutesWaited)}};
    addStartLines(chart.panels.back(), subject);
    return chart;
}

Chart accountantChart(const PlotSubject& subject) {
    const AccountantResult& tallies = subject.result().accountant;
    Chart chart = subject.overCycles();
    chart.panels = {
        {QObject::tr("Syncs to disk"), {{QObject::tr("Syncs"), tallies.syncs, Style::Band, GroupColours::nth(0)}}},
        {QObject::tr("Match records written"),
         {{QObject::tr("Written"), tallies.matchRecordsWritten, Style::Band, GroupColours::nth(2)}}}};
    // One sync a cycle must look like the little that it is.
    chart.panels[0].leastTop =
        subject.baseline ? std::max(10.0, std::ranges::max(subject.baseline.result->accountant.syncs)) : 10;
    return chart;
}

} // namespace quotalab
