#pragma once

#include "core/charts/plots/fairness_charts.h"
#include "core/charts/plots/losses_chart.h"
#include "core/charts/plots/run_charts.h"
#include "ui/chart/chart_view.h"
#include "ui/common/lazy_refresh.h"
#include "ui/document/run_snapshot.h"

#include <functional>

namespace quotalab {

class Workspace;

/// Returns a run as the window is to plot it, with the selection, the focus and the baseline. The run must have a
/// result, and the answer must not outlive the call that it is made for.
PlotSubject subjectOf(Workspace& workspace, const RunSnapshot& run);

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
