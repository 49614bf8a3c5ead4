#include "ui/plots/plot_subject.h"

#include "core/prose/prose.h"
#include "core/scenario/experiments.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <algorithm>

namespace quotalab {
namespace {

std::vector<Mark> eventsOf(const Scenario& scenario, const Result& result) {
    constexpr std::size_t mostEvents = 60;
    std::vector<Mark> marks;
    const auto add = [&](std::ptrdiff_t cycle, const QString& label) {
        if (cycle < std::ssize(result.time) && marks.size() < mostEvents) {
            marks.push_back({Mark::Kind::Event, static_cast<double>(cycle), static_cast<double>(cycle), label});
        }
    };
    const auto cycleAt = [&](Seconds time) {
        return std::ranges::lower_bound(result.time, time) - result.time.begin();
    };
    for (const ConfigChange& change : scenario.configChanges) {
        add(change.cycle, QObject::tr("config change"));
    }
    for (const Seconds crash : scenario.negotiatorCrashes) {
        add(cycleAt(crash), QObject::tr("negotiator restarts"));
    }
    for (const PoolEvent& event : scenario.events) {
        add(cycleAt(event.at),
            QString("%1 → %2").arg(toQString(event.machines), amountText(static_cast<double>(event.count))));
    }
    return marks;
}

/// The run's own times heed real timing, and config changes that alter the interval.
QString cycleAxisLabel(const Series& time) {
    const double interval = time.size() > 1 ? time[1] - time[0] : 0;
    const auto uneven =
        std::ranges::adjacent_find(time, [&](double one, double next) { return next - one != interval; });
    return interval > 0 && uneven == time.end() ? QObject::tr("Cycle (one every %1)").arg(countText(interval, "second"))
                                                : QObject::tr("Cycle");
}

} // namespace

PlotSubject::PlotSubject(Workspace& workspace, const RunSnapshot& shown)
    : run(shown), baseline(workspace.comparer().baseline()), design(*workspace.document().design()),
      selection(workspace.selection()), quotaUnit(workspace.shares().unit) {}

QString PlotSubject::units() const {
    return quotaUnit.resource().isEmpty() ? toQString(prose::Unit(design.settings).plural()) : quotaUnit.resource();
}

Chart PlotSubject::overCycles() const {
    Chart chart{cycleAxisLabel(result().time), run.cycles()};
    chart.notice = toQString(experimentNotice(result().rules));
    chart.marks = eventsOf(*run.scenario, result());
    if (const auto& evidence = selection.evidence(); evidence && evidence->plot != EvidencePlot::PoolSize) {
        chart.marks.push_back({Mark::Kind::Evidence, static_cast<double>(evidence->cycles.first),
                               static_cast<double>(evidence->cycles.last + 1)});
    }
    return chart;
}

std::vector<GroupSeries> PlotSubject::groupSeries(const std::vector<PlottedGroup>& groups, std::size_t most) const {
    return groupSeriesOf(groups, selection.focus(), selection.groups(), most);
}

Trace PlotSubject::traceOf(const GroupSeries& series, Series values, Trace::Style style) const {
    return {groupLabel(series.group) + (series.withSubgroups ? ".*" : ""),
            std::move(values),
            style,
            design.colours(series.group),
            series.group,
            series.isFaded};
}

std::vector<Trace> PlotSubject::linesOf(const std::vector<GroupSeries>& allSeries,
                                        const std::function<Series(const GroupSeries&)>& values) const {
    std::vector<Trace> lines;
    for (const GroupSeries& series : allSeries) {
        // Dashes are slow to draw, and among many lines no help.
        const bool isDashed = lines.size() % 2 == 1 && allSeries.size() <= mostLines / 2;
        lines.push_back(traceOf(series, values(series), isDashed ? Trace::Style::Dashed : Trace::Style::Line));
    }
    return lines;
}

} // namespace quotalab
