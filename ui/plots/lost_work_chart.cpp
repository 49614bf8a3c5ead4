#include "ui/plots/lost_work_chart.h"

#include "ui/common/group_colours.h"
#include "ui/plots/run_charts.h"

#include <QObject>

#include <algorithm>
#include <numeric>

namespace quotalab {
namespace {

/// Evictions come in bursts, which only a running total makes readable.
Series totalSoFar(Series series, double unit = 1) {
    std::partial_sum(series.begin(), series.end(), series.begin());
    std::ranges::transform(series, series.begin(), [unit](double total) { return total / unit; });
    return series;
}

Panel lostWorkPanel(const PlotSubject& subject) {
    constexpr double secondsInAnHour = 3600;
    const Result& result = subject.result();
    Panel panel{QObject::tr("Work lost by evicted jobs so far, in %1 × hours").arg(subject.units())};
    for (const GroupSeries& series : subject.groupSeries(plottedGroups(result), mostBands)) {
        Series lost = totalSoFar(sumOf(series, result.groups, &GroupResult::lostWork), secondsInAnHour);
        if (lost.back() > 0) {
            panel.traces.insert(panel.traces.begin(), subject.traceOf(series, std::move(lost), Trace::Style::Band));
        }
    }
    if (panel.traces.empty()) {
        panel.title = QObject::tr("No work is lost to preemption, draining or an outage");
        panel.stretch = 0.3;
    }
    return panel;
}

Panel endedJobsPanel(const PlotSubject& subject) {
    const Result& result = subject.result();
    const std::vector<std::size_t> rows = submittersInView(subject);
    const auto total = [&](Series SubmitterResult::* figure) {
        Series sum(result.time.size());
        for (const std::size_t row : rows) {
            std::ranges::transform(sum, result.submitters[row].*figure, sum.begin(), std::plus());
        }
        return totalSoFar(std::move(sum));
    };
    return {
        rows.size() == result.submitters.size() ? QObject::tr("Jobs so far")
                                                : QObject::tr("Jobs so far, of the chosen groups"),
        {{QObject::tr("Finished"), total(&SubmitterResult::finished)},
         {QObject::tr("Evicted"), total(&SubmitterResult::evicted), Trace::Style::Dashed, GroupColours::draining()}},
        0.8};
}

} // namespace

Chart lostWorkChart(const PlotSubject& subject) {
    const Result& result = subject.result();
    Chart chart = subject.overCycles();
    chart.panels = {lostWorkPanel(subject), endedJobsPanel(subject)};
    if (std::ranges::max(result.draining) > 0) {
        // A count of slots says nothing of what is left of a partitionable one.
        const QString units = result.weighted ? subject.units() : QObject::tr("cores");
        chart.panels.push_back(
            {QObject::tr("Standing empty on draining machines, in %1").arg(units),
             {{QObject::tr("Draining"), result.draining, Trace::Style::Hatched, GroupColours::draining()}},
             0.8});
    }
    return chart;
}

} // namespace quotalab
