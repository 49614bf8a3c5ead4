#include "ui/window/panes.h"

#include "ui/ads/sizing_page.h"
#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/document/workspace.h"
#include "ui/editors/config_view.h"
#include "ui/editors/settings_form.h"
#include "ui/findings/user_list.h"
#include "ui/hierarchy/group_view.h"
#include "ui/hierarchy/icicle_view.h"
#include "ui/hierarchy/inspector.h"
#include "ui/overview/overview_page.h"
#include "ui/plots/run_plot.h"
#include "ui/plots/sweep_view.h"
#include "ui/pool/pool_view.h"
#include "ui/pool/workload_view.h"
#include "ui/promises/promises_page.h"
#include "ui/runs/accountant_view.h"
#include "ui/runs/comparison_view.h"
#include "ui/runs/slot_grid.h"
#include "ui/runs/speed_view.h"
#include "ui/window/lessons_page.h"
#include "ui/window/view_tabs.h"

#include <QMenu>
#include <QSplitter>
#include <QTabWidget>
#include <QVBoxLayout>

namespace quotalab {
namespace {

void addHierarchy(QTabWidget& tabs, const PaneParts& parts) {
    auto* diagram = new IcicleView(parts.workspace, parts.groupMenu);
    auto* effect = new RunPlot(parts.workspace, QObject::tr("Timeline of the design"), timelineChart);
    QWidget* both =
        splitPanes("hierarchy and effect", Qt::Vertical, {{onSurface(diagram), 210, 1}, {onSurface(effect), 360, 2}});
    both->setFocusProxy(diagram);
    parts.views.add(tabs, ViewId::Hierarchy, both, QObject::tr("Hierarchy"));
    parts.views.add(tabs, ViewId::Groups, both, QObject::tr("Groups"));
}

void addPlots(QTabWidget& tabs, const PaneParts& parts) {
    Workspace& workspace = parts.workspace;
    QMenu* menu = parts.viewMenu.addMenu(QObject::tr("P&lot"));
    const auto add = [&](ViewId id, QWidget* view, const QString& title, const QString& shortcut) {
        parts.views.add(tabs, id, view, title);
        parts.views.offer(*menu, id, shortcut);
    };
    const auto addPlot = [&](ViewId id, const RunPlot::Maker& make, const QString& title, const QString& shortcut) {
        add(id, new RunPlot(workspace, title, make), title, shortcut);
    };
    addPlot(ViewId::Timeline, timelineChart, QObject::tr("Timeline"), "Alt+1");
    addPlot(ViewId::Fairness, fairnessChart, QObject::tr("Fairness"), "Alt+2");
    add(ViewId::PoolSize, new SweepView(workspace), QObject::tr("Pool size"), "Alt+3");
    addPlot(ViewId::Priorities, prioritiesChart, QObject::tr("Priorities"), "Alt+4");
    addPlot(ViewId::Waiting, waitingChart, QObject::tr("Queue"), "Alt+5");
    add(ViewId::Slots, new SlotGrid(workspace), QObject::tr("Slots"), "Alt+6");
    add(ViewId::Comparison, new ComparisonView(workspace), QObject::tr("Compare"), "Alt+7");
    addPlot(ViewId::Losses, lossesChart, QObject::tr("Losses"), "Alt+0");
    add(ViewId::Users, new UserList(workspace), QObject::tr("Users"), "Alt+U");
}

void addTools(QTabWidget& tabs, const PaneParts& parts) {
    QMenu* menu = parts.viewMenu.addMenu(QObject::tr("T&ool"));
    const auto add = [&](ViewId id, QWidget* view, const QString& title, const QString& shortcut) {
        parts.views.add(tabs, id, view, title);
        parts.views.offer(*menu, id, shortcut);
    };
    add(ViewId::Accountant, new AccountantView(parts.workspace), QObject::tr("Accountant"), "Alt+8");
    add(ViewId::Speed, new SpeedView(parts.workspace), QObject::tr("Speed"), "Alt+9");
    add(ViewId::Collector, new SizingPage(parts.workspace), QObject::tr("Collector"), {});
}

} // namespace

QTabWidget* createPage(Mode mode, const PaneParts& parts) {
    Workspace& workspace = parts.workspace;
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->setTabBarAutoHide(true);
    const auto add = [&](ViewId id, QWidget* view, const QString& title) { parts.views.add(*tabs, id, view, title); };
    switch (mode) {
    case Mode::Overview:
        add(ViewId::Overview, new OverviewPage(workspace), QObject::tr("Overview"));
        add(ViewId::Findings, tabs->widget(0), QObject::tr("Findings"));
        break;
    case Mode::Groups:
        addHierarchy(*tabs, parts);
        break;
    case Mode::Promises:
        add(ViewId::Promises, new PromisesPage(workspace), QObject::tr("Promises"));
        break;
    case Mode::Pool:
        add(ViewId::Pool, new PoolView(workspace), QObject::tr("Pool"));
        break;
    case Mode::Jobs:
        add(ViewId::Workload, new WorkloadView(workspace), QObject::tr("Workload"));
        break;
    case Mode::Explore:
        addPlots(*tabs, parts);
        break;
    case Mode::Config:
        add(ViewId::Settings, new SettingsForm(workspace), QObject::tr("Settings"));
        add(ViewId::Config, new ConfigView(workspace), QObject::tr("Config text"));
        break;
    case Mode::Lessons:
        add(ViewId::Lessons, createLessonsPage(parts.files), QObject::tr("Lessons"));
        break;
    case Mode::Tools:
        addTools(*tabs, parts);
        break;
    }
    return tabs;
}

QWidget* createGroupColumn(const PaneParts& parts) {
    QWidget* tree = createGroupPane(parts.workspace, parts.groupMenu);
    auto* inspector = new Inspector(parts.workspace);
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(space::usual);
    layout->addWidget(onSurface(tree), 1);
    layout->addWidget(onSurface(inspector));
    column->setFocusProxy(tree);
    const auto offer = [&](const QString& title, const QString& key, QWidget* view) {
        parts.viewMenu.addAction(title, key, view, [&workspace = parts.workspace, view] {
            if (!view->isVisible()) {
                emit workspace.viewRequested(ViewId::Groups);
            }
            view->setFocus();
        });
    };
    offer(QObject::tr("Tree of groups"), QObject::tr("F6"), tree);
    offer(QObject::tr("Selected group"), QObject::tr("F7"), inspector);
    return column;
}

QSplitter* splitPanes(const QString& name, Qt::Orientation orientation, std::initializer_list<Pane> panes) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Pane& pane : panes) {
        splitter->addWidget(pane.widget);
        splitter->setStretchFactor(splitter->count() - 1, pane.stretch);
        sizes.append(pane.size);
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace quotalab
