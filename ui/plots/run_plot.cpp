#include "ui/plots/run_plot.h"

#include "ui/document/workspace.h"

namespace quotalab {

PlotSubject subjectOf(Workspace& workspace, const RunSnapshot& run) {
    const Design& design = *workspace.document().design();
    const Selection& selection = workspace.selection();
    return {.scenario = *run.scenario,
            .result = *run.result,
            .settings = design.settings,
            .tree = design.tree,
            .colours = design.colours.palette(),
            .focus = selection.focus(),
            .selected = selection.groups(),
            .evidence = selection.evidence(),
            .baseline = workspace.comparer().baseline().result.get(),
            .isPartial = run.isPartial,
            .shownPoolSize = run.shownPoolSize};
}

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

TimelineStrip::TimelineStrip(Workspace& workspace) : RunPlot(workspace, tr("Usage at a glance"), stripChart) {
    setMinimumHeight(4 * fontMetrics().height());
}

void RunPlot::refresh() {
    if (const RunSnapshot& run = m_workspace.simulator().latest()) {
        Chart chart = m_make(subjectOf(m_workspace, run));
        for (const RunSnapshot& other : m_otherRuns) {
            widenToFit(chart, m_make(subjectOf(m_workspace, other)));
        }
        setChart(std::move(chart));
        followCursor(*this, m_workspace);
    } else {
        setMessage(m_workspace.simulator().absence());
    }
}

} // namespace quotalab
