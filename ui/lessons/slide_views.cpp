#include "ui/lessons/slide_views.h"

#include "ui/editors/config_view.h"
#include "ui/findings/finding_list.h"
#include "ui/findings/why_panel.h"
#include "ui/hierarchy/icicle_view.h"
#include "ui/plots/run_plot.h"
#include "ui/plots/sweep_view.h"
#include "ui/pool/pool_view.h"
#include "ui/pool/workload_view.h"
#include "ui/promises/matrix_view.h"
#include "ui/runs/accountant_view.h"
#include "ui/runs/comparison_view.h"
#include "ui/runs/slot_grid.h"
#include "ui/runs/speed_view.h"

#include <QEvent>
#include <QTabBar>

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

struct SlideView {
    ViewId id;
    const char* title;
    bool hasTab = true; ///< Otherwise it gets one only once it is asked for.
};

constexpr std::array slideViews{
    SlideView{ViewId::Timeline, QT_TR_NOOP("Timeline")},
    SlideView{ViewId::Hierarchy, QT_TR_NOOP("Hierarchy")},
    SlideView{ViewId::Slots, QT_TR_NOOP("Slots")},
    SlideView{ViewId::Fairness, QT_TR_NOOP("Fairness")},
    SlideView{ViewId::PoolSize, QT_TR_NOOP("Pool size")},
    SlideView{ViewId::Priorities, QT_TR_NOOP("Priorities")},
    SlideView{ViewId::Waiting, QT_TR_NOOP("Queue")},
    SlideView{ViewId::Losses, QT_TR_NOOP("Losses")},
    SlideView{ViewId::Comparison, QT_TR_NOOP("Compare")},
    SlideView{ViewId::Promises, QT_TR_NOOP("Promises")},
    SlideView{ViewId::Config, QT_TR_NOOP("Config")},
    SlideView{ViewId::Accountant, QT_TR_NOOP("Accountant"), false},
    SlideView{ViewId::Speed, QT_TR_NOOP("Speed"), false},
    SlideView{ViewId::Pool, QT_TR_NOOP("Pool"), false},
    SlideView{ViewId::Workload, QT_TR_NOOP("Jobs"), false},
    SlideView{ViewId::Why, QT_TR_NOOP("Why?"), false},
    SlideView{ViewId::Findings, QT_TR_NOOP("Findings"), false},
};

} // namespace

SlideViews::SlideViews(Workspace& workspace, GroupMenu& groupMenu, QTabBar& bar)
    : m_workspace(workspace), m_groupMenu(groupMenu), m_bar(bar) {
    // Otherwise a view with many controls would push the slide past the screen.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (const SlideView& view : slideViews) {
        if (view.hasTab) {
            m_tabs.push_back(view.id);
            bar.addTab(tr(view.title));
        }
    }
    connect(&bar, &QTabBar::currentChanged, this, [this](int tab) { showView(m_tabs[static_cast<std::size_t>(tab)]); });
}

void SlideViews::showView(ViewId id) {
    const auto known = std::ranges::find(slideViews, id, &SlideView::id);
    if (known == slideViews.end()) {
        return;
    }
    if (std::ranges::count(m_tabs, id) == 0) {
        m_tabs.push_back(id);
        m_bar.addTab(tr(known->title));
    }
    if (!m_views.contains(id)) {
        addWidget(m_views[id] = create(id, tr(known->title)));
        enlargeHierarchy();
        emit viewAdded();
    }
    setCurrentWidget(m_views[id]);
    m_bar.setCurrentIndex(static_cast<int>(std::ranges::find(m_tabs, id) - m_tabs.begin()));
}

void SlideViews::changeEvent(QEvent* event) {
    QStackedWidget::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        enlargeHierarchy();
    }
}

void SlideViews::enlargeHierarchy() {
    // Its rows are as high as a few lines of text, so only larger type lets a shallow tree fill the slide.
    constexpr double hierarchyScale = 1.45;
    if (const auto hierarchy = m_views.find(ViewId::Hierarchy); hierarchy != m_views.end()) {
        QFont larger = font();
        larger.setPointSizeF(hierarchyScale * larger.pointSizeF());
        hierarchy->second->setFont(larger);
    }
}

QWidget* SlideViews::create(ViewId id, const QString& title) {
    switch (id) {
    case ViewId::Hierarchy:
        return new IcicleView(m_workspace, m_groupMenu);
    case ViewId::Slots:
        return new SlotGrid(m_workspace);
    case ViewId::Fairness:
        return new RunPlot(m_workspace, title, fairnessChart);
    case ViewId::PoolSize:
        return new SweepView(m_workspace);
    case ViewId::Priorities:
        return new RunPlot(m_workspace, title, prioritiesChart);
    case ViewId::Waiting:
        return new RunPlot(m_workspace, title, waitingChart);
    case ViewId::Losses:
        return new RunPlot(m_workspace, title, lossesChart);
    case ViewId::Comparison:
        return new ComparisonView(m_workspace);
    case ViewId::Promises:
        return new MatrixView(m_workspace);
    case ViewId::Config:
        return new ConfigView(m_workspace);
    case ViewId::Accountant:
        return new AccountantView(m_workspace);
    case ViewId::Speed:
        return new SpeedView(m_workspace);
    case ViewId::Pool:
        return new PoolView(m_workspace);
    case ViewId::Workload:
        return new WorkloadView(m_workspace);
    case ViewId::Why:
        return new WhyPanel(m_workspace);
    case ViewId::Findings:
        return new FindingList(m_workspace);
    default:
        return new RunPlot(m_workspace, title, timelineChart);
    }
}

} // namespace quotalab
