#include "ui/plots/run_plot.h"

#include "ui/document/workspace.h"

namespace quotalab {

void linkGroups(ChartView& view, Workspace& workspace) {
    QObject::connect(&view, &ChartView::groupPicked, &workspace, [&workspace](const std::string& group) {
        workspace.selection().select(group.empty() ? Selection::Names() : Selection::Names{group});
    });
    QObject::connect(&view, &ChartView::groupOpened, &workspace, [&view, &workspace](const std::string& group) {
        if (view.zoom()) {
            view.setZoom({});
            emit view.zoomed();
        } else {
            workspace.drill(workspace.document().design()->tree.find(group));
        }
    });
}

void followCursor(ChartView& view, Workspace& workspace) {
    view.setZoom(workspace.selection().zoom());
    view.setCursorAt(workspace.cycle());
}

void linkCycles(ChartView& view, Workspace& workspace) {
    auto* follower = new LazyRefresh(view, [&view, &workspace] { followCursor(view, workspace); });
    follower->setParent(&view);
    follower->follow(workspace, &Workspace::cycleChanged);
    follower->follow(workspace.selection(), &Selection::zoomChanged);
    QObject::connect(&view, &ChartView::placePicked, &workspace,
                     [&workspace](std::size_t cycle) { workspace.setCycle(cycle); });
    QObject::connect(&view, &ChartView::zoomed, &workspace,
                     [&view, &workspace] { workspace.selection().setZoom(view.zoom()); });
}

RunPlot::RunPlot(Workspace& workspace, const QString& accessibleName, Maker make)
    : ChartView(accessibleName), m_workspace(workspace), m_make(std::move(make)) {
    m_refresh.follow(workspace.simulator(), &Simulator::resultChanged);
    m_refresh.follow(workspace.comparer(), &Comparer::changed);
    m_refresh.follow(workspace.selection(), &Selection::changed);
    m_refresh.follow(workspace.selection(), &Selection::focusChanged);
    linkCycles(*this, workspace);
    linkGroups(*this, workspace);
}

void RunPlot::shareAxesWith(std::vector<RunSnapshot> runs) {
    m_otherRuns = std::move(runs);
    std::erase_if(m_otherRuns, [](const RunSnapshot& run) { return !run; });
    m_refresh.request();
}

TimelineStrip::TimelineStrip(Workspace& workspace)
    : RunPlot(workspace, tr("Usage at a glance"), [](const PlotSubject& subject) {
          Chart chart = subject.overCycles();
          chart.panels = {usagePanel(subject)};
          chart.panels.front().title.clear();
          chart.isCompact = true;
          return chart;
      }) {
    setMinimumHeight(4 * fontMetrics().height());
}

void RunPlot::refresh() {
    if (const RunSnapshot& run = m_workspace.simulator().latest()) {
        Chart chart = m_make({m_workspace, run});
        for (const RunSnapshot& other : m_otherRuns) {
            const Chart scale = m_make({m_workspace, other});
            for (std::size_t panel = 0; panel < std::min(scale.panels.size(), chart.panels.size()); ++panel) {
                chart.panels[panel].leastTop =
                    std::max(chart.panels[panel].leastTop, scale.panels[panel].extent().second);
            }
        }
        setChart(std::move(chart));
        followCursor(*this, m_workspace);
    } else {
        setMessage(m_workspace.simulator().absence());
    }
}

} // namespace quotalab
