#include "ui/window/panes.h"

#include "ui/common/widgets.h"
#include "ui/document/workspace.h"
#include "ui/editors/config_view.h"
#include "ui/editors/settings_form.h"
#include "ui/findings/finding_list.h"
#include "ui/findings/why_panel.h"
#include "ui/hierarchy/group_view.h"
#include "ui/hierarchy/icicle_view.h"
#include "ui/hierarchy/inspector.h"
#include "ui/plots/run_plot.h"
#include "ui/plots/sweep_view.h"
#include "ui/plots/transport_bar.h"
#include "ui/pool/pool_view.h"
#include "ui/pool/workload_view.h"
#include "ui/problems/problem_list.h"
#include "ui/runs/accountant_view.h"
#include "ui/runs/comparison_view.h"
#include "ui/runs/slot_grid.h"
#include "ui/runs/speed_view.h"
#include "ui/window/view_tabs.h"

#include <QApplication>
#include <QMenu>
#include <QProxyStyle>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QVBoxLayout>

namespace quotalab {
namespace {

struct Pane {
    QWidget* widget;
    int size;
    int stretch;
};

/// Its sizes are remembered under its name.
QSplitter* split(const QString& name, Qt::Orientation orientation, std::initializer_list<Pane> panes) {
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

/// With less room around their titles, all the plots' tabs fit on a laptop's screen.
class NarrowTabStyle final : public QProxyStyle {
public:
    explicit NarrowTabStyle(QTabBar& bar) : QProxyStyle(QApplication::style()->name()) { setParent(&bar); }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        const int usual = QProxyStyle::pixelMetric(metric, option, widget);
        return metric == PM_TabBarTabHSpace ? usual * 2 / 3 : usual;
    }
};

QWidget* createEditors(Workspace& workspace, GroupMenu& groupMenu, ViewTabs& views) {
    auto* tabs = new QTabWidget;
    views.add(*tabs, ViewId::Hierarchy, new IcicleView(workspace, groupMenu), QObject::tr("Hierarchy"), "Ctrl+1");
    views.add(*tabs, ViewId::Pool, new PoolView(workspace), QObject::tr("Pool"), "Ctrl+2");
    views.add(*tabs, ViewId::Workload, new WorkloadView(workspace), QObject::tr("Workload"), "Ctrl+3");
    views.add(*tabs, ViewId::Settings, new SettingsForm(workspace), QObject::tr("Settings"), "Ctrl+4");
    views.add(*tabs, ViewId::Config, new ConfigView(workspace), QObject::tr("Config"), "Ctrl+5");
    return tabs;
}

QWidget* createPlots(Workspace& workspace, ViewTabs& views, QMenu& simulationMenu) {
    auto* tabs = new QTabWidget;
    tabs->tabBar()->setStyle(new NarrowTabStyle(*tabs->tabBar()));
    const auto addPlot = [&](ViewId id, const RunPlot::Maker& make, const QString& title, const QString& shortcut) {
        views.add(*tabs, id, new RunPlot(workspace, title, make), title, shortcut);
    };
    addPlot(ViewId::Timeline, timelineChart, QObject::tr("Timeline"), "Alt+1");
    addPlot(ViewId::Fairness, fairnessChart, QObject::tr("Fairness"), "Alt+2");
    views.add(*tabs, ViewId::PoolSize, new SweepView(workspace), QObject::tr("Pool size"), "Alt+3");
    addPlot(ViewId::Priorities, prioritiesChart, QObject::tr("Priorities"), "Alt+4");
    addPlot(ViewId::Waiting, waitingChart, QObject::tr("Queue"), "Alt+5");
    views.add(*tabs, ViewId::Slots, new SlotGrid(workspace), QObject::tr("Slots"), "Alt+6");
    views.add(*tabs, ViewId::Comparison, new ComparisonView(workspace), QObject::tr("Compare"), "Alt+7");
    views.add(*tabs, ViewId::Accountant, new AccountantView(workspace), QObject::tr("Accountant"), "Alt+8");
    views.add(*tabs, ViewId::Speed, new SpeedView(workspace), QObject::tr("Speed"), "Alt+9");
    addPlot(ViewId::Losses, lossesChart, QObject::tr("Losses"), "Alt+0");

    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(tabs, 1);
    simulationMenu.addSeparator();
    layout->addWidget(new TransportBar(workspace, simulationMenu));
    return pane;
}

QWidget* createAdvice(Workspace& workspace, ViewTabs& views) {
    auto* why = new QTabWidget;
    views.add(*why, ViewId::Why, new WhyPanel(workspace), QObject::tr("Why?"), "F4");
    auto* tabs = new QTabWidget;
    views.add(*tabs, ViewId::Findings, new FindingList(workspace), QObject::tr("Findings"), "F9");
    QObject::connect(&workspace.advisor(), &Advisor::changed, &views, [&workspace, &views] {
        const auto& study = workspace.advisor().study();
        views.setCount(ViewId::Findings, study ? study->findings.size() : 0);
        if (study && !study->findings.empty() && workspace.problems().empty()) {
            views.raise(ViewId::Findings);
        }
    });
    views.add(*tabs, ViewId::Problems, new ProblemList(workspace), QObject::tr("Problems"), "F8");
    QObject::connect(&workspace, &Workspace::problemsChanged, &views, [&workspace, &views] {
        const Problems problems = workspace.problems();
        views.setCount(ViewId::Problems, problems.size());
        if (hasErrors(problems)) {
            views.raise(ViewId::Problems);
        }
    });
    // Whoever opens their own config must first see what is wrong in it.
    QObject::connect(&workspace.loader(), &Loader::loaded, &views, [&workspace, &views] {
        views.raise(workspace.problems().empty() ? ViewId::Findings : ViewId::Problems);
    });
    return split("right", Qt::Vertical, {{why, 290, 1}, {tabs, 350, 1}});
}

} // namespace

QWidget* createPanes(Workspace& workspace, ViewTabs& views, const PaneMenus& menus) {
    QWidget* groups = createGroupPane(workspace, menus.groups);
    auto* inspector = new Inspector(workspace);
    const auto addFocusAction = [&workspace, &menus](const QString& title, const QString& key, QWidget* view) {
        menus.view.addAction(title, key, view, [&workspace, view] {
            emit workspace.viewRequested(ViewId::Groups);
            view->setFocus();
        });
    };
    addFocusAction(QObject::tr("Groups"), QObject::tr("F6"), groups);
    addFocusAction(QObject::tr("Selected group"), QObject::tr("F7"), inspector);
    QWidget* left = split("left", Qt::Vertical, {{groups, 430, 1}, {scrolled(inspector), 210, 0}});
    QWidget* editors = createEditors(workspace, menus.groups, views);
    QWidget* middle =
        split("middle", Qt::Vertical, {{editors, 240, 1}, {createPlots(workspace, views, menus.simulation), 410, 2}});
    QWidget* panes =
        split("columns", Qt::Horizontal, {{left, 345, 0}, {middle, 705, 1}, {createAdvice(workspace, views), 300, 0}});
    panes->setFocusProxy(groups);
    return panes;
}

} // namespace quotalab
