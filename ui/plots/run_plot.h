#pragma once

#include "ui/chart/chart_view.h"
#include "ui/common/lazy_refresh.h"
#include "ui/plots/losses_chart.h"
#include "ui/plots/run_charts.h"

#include <functional>

namespace quotalab {

/// Lets the chart select groups, and a double click drill into a subtree or come back out.
void linkGroups(ChartView& view, Workspace& workspace);

/// Gives a chart over cycles the shared cursor and zoom. After each setChart(), call followCursor().
void linkCycles(ChartView& view, Workspace& workspace);
void followCursor(ChartView& view, Workspace& workspace);

/// RunPlot is a chart over cycles. All of them share the cursor, the zoom, the selection and the focus. This
/// header brings along the makers, such as timelineChart() and lossesChart().
class RunPlot : public ChartView {
    Q_OBJECT

public:
    using Maker = std::function<Chart(const PlotSubject&)>;

    RunPlot(Workspace& workspace, const QString& accessibleName, Maker make);

    /// Fixes the y axes so that they also fit these runs, which gives the charts before and after a change one scale.
    /// With none, the axes fit the shown run alone again. See also holdAxes() and markPoint().
    void shareAxesWith(std::vector<RunSnapshot> runs);

private:
    void refresh();

    Workspace& m_workspace;
    Maker m_make;
    std::vector<RunSnapshot> m_otherRuns;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

/// TimelineStrip is the timeline's stacked usage alone, for a strip of a few lines' height beside an editor.
class TimelineStrip : public RunPlot {
    Q_OBJECT

public:
    explicit TimelineStrip(Workspace& workspace);
};

} // namespace quotalab
