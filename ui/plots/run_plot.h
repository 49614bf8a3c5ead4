#pragma once

#include "ui/chart/chart_view.h"
#include "ui/common/lazy_refresh.h"
#include "ui/plots/plot_subject.h"

#include <functional>

namespace quotalab {

/// Lets the chart select groups, and a double click drill into a subtree or come back out.
void linkGroups(ChartView& view, Workspace& workspace);

/// Gives a chart over cycles the shared cursor and zoom. After each setChart(), call followCursor().
void linkCycles(ChartView& view, Workspace& workspace);
void followCursor(ChartView& view, Workspace& workspace);

/// RunPlot is a chart over cycles. All of them share the cursor, the zoom, the selection and the focus.
class RunPlot : public ChartView {
    Q_OBJECT

public:
    using Maker = std::function<Chart(const PlotSubject&)>;

    RunPlot(Workspace& workspace, const QString& accessibleName, Maker make);

private:
    void refresh();

    Workspace& m_workspace;
    Maker m_make;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
