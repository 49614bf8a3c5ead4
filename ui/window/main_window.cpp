#include "ui/window/main_window.h"

#include "ui/ads/ad_browser.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/editors/config_editor.h"
#include "ui/editors/overview.h"
#include "ui/hierarchy/group_view.h"
#include "ui/plots/usage_plot.h"
#include "ui/problems/problem_list.h"
#include "ui/window/file_actions.h"
#include "ui/window/run_controls.h"

#include <QFileInfo>
#include <QMenuBar>
#include <QSplitter>
#include <QStatusBar>
#include <QTabWidget>
#include <QToolBar>

namespace quotalab {
namespace {

QTabWidget* tabbed(QWidget* view, const QString& title) {
    auto* tabs = new QTabWidget;
    tabs->addTab(view, title);
    return tabs;
}

struct Pane {
    QWidget* widget;
    int size;
    int stretch;
};

QSplitter* split(Qt::Orientation orientation, std::initializer_list<Pane> panes) {
    auto* splitter = new QSplitter(orientation);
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

} // namespace

MainWindow::MainWindow(Workspace& workspace) : m_workspace(workspace) {
    addMenusAndToolBar();
    setCentralWidget(createPanes());
    findChild<GroupView*>()->setFocus();
    resize(1340, 720);
    connect(&workspace.document(), &Document::fileStateChanged, this, &MainWindow::showTitle);
    connect(&workspace, &Workspace::announced, this, [this](const QString& text) { statusBar()->showMessage(text); });
    showTitle();
}

void MainWindow::addMenusAndToolBar() {
    m_files = new FileActions(m_workspace, *menuBar()->addMenu(tr("&File")), *this);

    const QUndoStack& undoStack = m_workspace.document().undoStack();
    QAction* undo = undoStack.createUndoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    undo->setIconText(tr("Undo"));
    QAction* redo = undoStack.createRedoAction(this);
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    redo->setIconText(tr("Redo"));
    menuBar()->addMenu(tr("&Edit"))->addActions({undo, redo});

    QToolBar* toolBar = addToolBar(tr("Main"));
    toolBar->setMovable(false);
    toolBar->toggleViewAction()->setVisible(false);
    toolBar->addActions({m_files->openAction(), m_files->importAction(), m_files->saveAction()});
    toolBar->addSeparator();
    toolBar->addActions({undo, redo});
    toolBar->addSeparator();
    new RunControls(m_workspace, *menuBar()->addMenu(tr("&Simulation")), *toolBar, *statusBar());
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    toolBar->addWidget(gap);
    toolBar->addAction(m_files->exportAction());
}

QWidget* MainWindow::createPanes() {
    QWidget* groups = tabbed(new GroupView(m_workspace), tr("Groups"));
    QWidget* plots = tabbed(new UsagePlot(m_workspace), tr("Timeline"));
    QWidget* middle = split(Qt::Vertical, {{createEditors(), 270, 1}, {plots, 370, 1}});
    QWidget* problems = tabbed(new ProblemList(m_workspace), tr("Problems"));
    return split(Qt::Horizontal, {{groups, 360, 0}, {middle, 730, 1}, {problems, 240, 0}});
}

QWidget* MainWindow::createEditors() {
    auto* config = new ConfigEditor(m_workspace.document());
    auto* overview = new Overview(m_workspace);
    QTabWidget* tabs = tabbed(config, tr("Config"));
    tabs->addTab(new AdBrowser(m_workspace), tr("Ads"));
    tabs->addTab(overview, tr("Pool and jobs"));

    connect(&m_workspace, &Workspace::locationRequested, tabs, [tabs, config](const Location& where) {
        if (config->showLocation(where)) {
            tabs->setCurrentWidget(config);
            config->setFocus();
        }
    });
    connect(&m_workspace.loader(), &Loader::loaded, tabs, [this, tabs, overview] {
        if (!m_workspace.loader().summary().empty()) {
            tabs->setCurrentWidget(overview);
        }
    });
    return tabs;
}

void MainWindow::showTitle() {
    const Document& document = m_workspace.document();
    QString name = QFileInfo(document.origin().fileName).fileName();
    if (name.isEmpty()) {
        name = document.scenario().title.empty() ? tr("Untitled") : toQString(document.scenario().title);
    }
    setWindowTitle(name + "[*] – Quotalab");
    setWindowModified(document.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files->mayDiscard());
    if (event->isAccepted()) {
        m_workspace.loader().jobs().drop();
        m_workspace.simulator().jobs().drop();
    }
}

} // namespace quotalab
