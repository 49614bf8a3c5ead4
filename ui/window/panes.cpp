#include "ui/window/panes.h"

#include "ui/common/widgets.h"
#include "ui/document/workspace.h"
#include "ui/editors/config_view.h"
#include "ui/editors/settings_form.h"
#include "ui/hierarchy/group_view.h"
#include "ui/hierarchy/icicle_view.h"
#include "ui/hierarchy/inspector.h"
#include "ui/plots/usage_plot.h"
#include "ui/pool/pool_view.h"
#include "ui/pool/workload_view.h"
#include "ui/problems/problem_list.h"
#include "ui/window/view_tabs.h"

#include <QMenu>
#include <QSplitter>
#include <QTabWidget>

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

QWidget* createEditors(Workspace& workspace, GroupMenu& groupMenu, ViewTabs& views) {
    auto* tabs = new QTabWidget;
    views.add(*tabs, ViewId::Hierarchy, new IcicleView(workspace, groupMenu), QObject::tr("Hierarchy"), "Ctrl+1");
    views.add(*tabs, ViewId::Pool, new PoolView(workspace), QObject::tr("Pool"), "Ctrl+2");
    views.add(*tabs, ViewId::Workload, new WorkloadView(workspace), QObject::tr("Workload"), "Ctrl+3");
    views.add(*tabs, ViewId::Settings, new SettingsForm(workspace), QObject::tr("Settings"), "Ctrl+4");
    views.add(*tabs, ViewId::Config, new ConfigView(workspace), QObject::tr("Config"), "Ctrl+5");
    return tabs;
}

QWidget* createPlots(Workspace& workspace, ViewTabs& views) {
    auto* tabs = new QTabWidget;
    views.add(*tabs, ViewId::Timeline, new UsagePlot(workspace), QObject::tr("Timeline"), "Ctrl+6");
    return tabs;
}

QWidget* createAdvice(Workspace& workspace, ViewTabs& views) {
    auto* tabs = new QTabWidget;
    views.add(*tabs, ViewId::Problems, new ProblemList(workspace), QObject::tr("Problems"), "F8");
    QObject::connect(&workspace, &Workspace::problemsChanged, &views, [&workspace, &views] {
        const Problems problems = workspace.problems();
        views.setCount(ViewId::Problems, problems.size());
        if (hasErrors(problems)) {
            views.raise(ViewId::Problems);
        }
    });
    return tabs;
}

} // namespace

QWidget* createPanes(Workspace& workspace, GroupMenu& groupMenu, QMenu& viewMenu) {
    auto& views = *new ViewTabs(workspace, viewMenu);
    QWidget* groups = createGroupPane(workspace, groupMenu);
    auto* inspector = new Inspector(workspace);
    viewMenu.addAction(QObject::tr("Groups"), QObject::tr("F6"), groups, qOverload<>(&QWidget::setFocus));
    viewMenu.addAction(QObject::tr("Selected group"), QObject::tr("F7"), inspector, qOverload<>(&QWidget::setFocus));
    QWidget* left = split("left", Qt::Vertical, {{groups, 430, 1}, {scrolled(inspector), 210, 0}});
    QWidget* editors = createEditors(workspace, groupMenu, views);
    QWidget* middle = split("middle", Qt::Vertical, {{editors, 270, 1}, {createPlots(workspace, views), 370, 1}});
    QWidget* panes =
        split("columns", Qt::Horizontal, {{left, 380, 0}, {middle, 670, 1}, {createAdvice(workspace, views), 290, 0}});
    panes->setFocusProxy(groups);
    return panes;
}

} // namespace quotalab
