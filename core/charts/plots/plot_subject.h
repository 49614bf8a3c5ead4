#pragma once

#include "core/charts/chart.h"
#include "core/charts/plots/group_series.h"
#include "core/findings/findings.h"

#include <functional>

namespace quotalab {

inline constexpr std::size_t mostBands = 40;
inline constexpr std::size_t mostLines = 12;

/// A plot subject holds what the charts of a run are made from, and the parts that they have in common. What it refers
/// to must outlive it, and the result must have a cycle.
struct PlotSubject {
    const Scenario& scenario;
    const Result& result;
    // In the window these three are of the config as it is now, which may be ahead of the run.
    const Settings& settings;
    const GroupTree& tree;
    const GroupPalette& colours;

    std::string focus{}; ///< Only this group's subtree is shown. It is empty for the whole pool.
    std::vector<std::string> selected{};
    std::optional<Evidence> evidence{};
    const Result* baseline = nullptr;
    bool isPartial = false; ///< The run is still going on, and the x axis leaves room for the rest of it.
    /// With several negotiators, the shown one's quotas divide only this much of the pool.
    std::optional<double> shownPoolSize{};

    /// Returns "cores", "slots", or a resource such as "GPUs".
    std::string units() const;
    /// Returns "core-hours" or "slot-hours".
    std::string unitHours() const;
    bool isInFocus(const std::string& group) const;
    bool isSelected(const std::string& group) const;

    /// Returns a chart without panels, but with the run's clock, its events and the evidence of a finding.
    Chart overCycles() const;
    std::vector<GroupSeries> groupSeries(const std::vector<PlottedGroup>& groups, std::size_t most) const;
    Trace traceOf(const GroupSeries& series, Series values, Trace::Style style) const;
    /// Returns a panel with a line for each series, in which equal lines do not hide each other.
    Panel panelOfLines(std::string title, const std::vector<GroupSeries>& allSeries,
                       const std::function<Series(const GroupSeries&)>& values) const;
};

} // namespace quotalab
