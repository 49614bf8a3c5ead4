#pragma once

#include "ui/chart/chart.h"
#include "ui/document/run_snapshot.h"
#include "ui/plots/group_series.h"

#include <functional>

namespace quotalab {

class QuotaUnit;
class Selection;
class Workspace;
struct Design;

inline constexpr std::size_t mostBands = 40;
inline constexpr std::size_t mostLines = 12;

/// PlotSubject holds what the charts are made from, and the parts that they have in common. It must not outlive the
/// call it is made for.
struct PlotSubject {
    PlotSubject(Workspace& workspace, const RunSnapshot& shown);

    const Result& result() const { return *run.result; }
    /// Such as "cores", "slots" or "GPUs".
    QString units() const;

    /// Without panels, but with the run's events and the evidence of a finding.
    Chart overCycles() const;
    std::vector<GroupSeries> groupSeries(const std::vector<PlottedGroup>& groups, std::size_t most) const;
    Trace traceOf(const GroupSeries& series, Series values, Trace::Style style) const;
    /// A line for each series. Every other is dashed, so that two that coincide both show.
    std::vector<Trace> linesOf(const std::vector<GroupSeries>& allSeries,
                               const std::function<Series(const GroupSeries&)>& values) const;

    const RunSnapshot& run;
    const RunSnapshot& baseline;
    const Design& design;
    const Selection& selection;
    const QuotaUnit& quotaUnit;
};

} // namespace quotalab
