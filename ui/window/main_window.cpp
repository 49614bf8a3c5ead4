#include "ui/window/main_window.h"

#include "ui/common/icons.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/hierarchy/group_menu.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/lesson_stage.h"
#include "ui/manual/manual_window.h"
#include "ui/promises/situation_notice.h"
#include "ui/window/file_actions.h"
#include "ui/window/header_bar.h"
#include "ui/window/panes.h"
#include "ui/window/preferences.h"
#include "ui/window/presentation.h"
#include "ui/window/run_controls.h"
#include "ui/window/scenario_pages.h"
#include "ui/window/start_page.h"
#include "ui/window/view_tabs.h"

#include <QAction>
#include <QActionGroup>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QIcon>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QRegularExpression>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTimer>
#include <QToolTip>
#include <QUndoStack>
#include <QUrl>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {
namespace {

std::vector<std::string> droppedFiles(const QDropEvent& event) {
    std::vector<std::string> paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile()) {
            // toLocalFile() would spoil a name that is not UTF-8.
            paths.push_back(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
        }
    }
    // A file manager gives them in no set order, and for configs the order matters.
    std::ranges::sort(paths);
    return paths;
}

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace), m_files(new FileActions(workspace, *menuBar()->addMenu(tr("&File")), *this)),
      m_pages(new QStackedWidget) {
    applyTheme(preferences::theme());
    const QList<QAction*> undoAndRedo = addUndoAndRedo(*menuBar()->addMenu(tr("&Edit")));
    auto* groupMenu = new GroupMenu(workspace, this);
    menuBar()->addMenu(groupMenu);
    QMenu* simulationMenu = menuBar()->addMenu(tr("&Simulation"));
    const auto* run = new RunControls(workspace, *simulationMenu, *statusBar());
    QMenu* viewMenu = menuBar()->addMenu(tr("&View"));
    QMenu* lessonMenu = menuBar()->addMenu(tr("&Lessons"));
    addHelp(*menuBar()->addMenu(tr("&Help")));
    statusBar()->setSizeGripEnabled(false);

    auto* start = new StartPage(*m_files);
    QWidget* panes = createScenarioPage(
        {workspace, *new ViewTabs(workspace, this), *m_files, *groupMenu, *simulationMenu, *viewMenu},
        new HeaderBar(workspace, *m_files, *run, undoAndRedo), *lessonMenu);
    m_pages->addWidget(start);
    m_pages->addWidget(panes);
    setCentralWidget(m_pages);
    viewMenu->addSeparator();
    viewMenu->addAction(tr("Start &page"), tr("Alt+Home"), this,
                        [=, this] { showPage(m_pages->currentWidget() == start ? panes : start); });
    addThemes(*viewMenu->addMenu(tr("&Theme")));

    setWindowIcon(QIcon(":/icons/quotalab.svg"));
    setAcceptDrops(true);
    resize(1360, 730);
    restoreGeometry(preferences::layout("window"));
    for (QSplitter* splitter : findChildren<QSplitter*>(QRegularExpression("."))) {
        splitter->restoreState(preferences::layout(splitter->objectName()));
    }

    workspace.loader().openBlank();
    const auto showPanes = [this, panes] { showPage(panes); };
    connect(&workspace.document(), &Document::changed, this, showPanes);
    connect(&workspace, &Workspace::viewRequested, this, showPanes);
    connect(panes->findChild<ModeBar*>(), &ModeBar::chosen, this, showPanes);
    connect(&workspace.document(), &Document::fileStateChanged, this, &MainWindow::showTitle);
    connect(&workspace, &Workspace::announced, this, [this, start](const QString& text) {
        // The blank scenario behind the start page runs too, which is no news.
        if (start->isHidden()) {
            statusBar()->showMessage(text);
        }
    });
    connect(&workspace, &Workspace::refused, this, &MainWindow::showRefusal);
    showTitle();
    start->setFocus();
}

QWidget* MainWindow::createScenarioPage(const PaneParts& parts, QWidget* header, QMenu& lessonMenu) {
    auto* views = &parts.views;
    auto* modes = new ModeBar(parts.viewMenu);
    auto* player = new LessonPlayer(m_workspace);
    LessonSession* lesson = &player->session();
    auto* pages = new ScenarioPages(parts, *modes);
    auto* page = new QWidget;
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(modes);
    auto* column = new QVBoxLayout;
    row->addLayout(column, 1);
    column->addWidget(header);
    column->addWidget(player);
    column->addWidget(new SituationNotice(m_workspace));
    column->addWidget(new LessonStage(*lesson, pages), 1);
    page->setFocusProxy(pages);

    m_files->addLessonActions(lessonMenu);
    connect(m_files, &FileActions::lessonOpened, lesson, &LessonSession::start);
    connect(lesson, &LessonSession::lessonRequested, m_files,
            [this](const std::string& path) { m_files->open({path}); });
    connect(modes, &ModeBar::chosen, lesson, &LessonSession::uncover);
    lessonMenu.addAction(tr("&Answer, or next step"), tr("Alt+PgDown"), lesson, &LessonSession::advance);
    lessonMenu.addAction(tr("&Back"), tr("Alt+PgUp"), lesson, &LessonSession::goBack);
    auto* presentation = new Presentation(*this, m_workspace, *player, parts.groupMenu);
    connect(views, &ViewTabs::raised, presentation, &Presentation::followView);
    m_presentation = presentation;
    lessonMenu.addAction(m_presentation);
    return page;
}

QList<QAction*> MainWindow::addUndoAndRedo(QMenu& menu) {
    const QUndoStack& undoStack = m_workspace.document().undoStack();
    QAction* undo = undoStack.createUndoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    undo->setIconText(tr("Undo"));
    undo->setIcon(themedIcon(Icon::Undo));
    QAction* redo = undoStack.createRedoAction(this);
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    redo->setIconText(tr("Redo"));
    redo->setIcon(themedIcon(Icon::Redo));
    menu.addActions({undo, redo});
    return menu.actions();
}

void MainWindow::addThemes(QMenu& menu) {
    auto* choices = new QActionGroup(&menu);
    for (const auto& [theme, name] :
         {std::pair{Theme::System, tr("&System")}, {Theme::Light, tr("&Light")}, {Theme::Dark, tr("&Dark")}}) {
        QAction* action = menu.addAction(name, this, [theme = theme] {
            preferences::setTheme(theme);
            applyTheme(theme);
        });
        action->setCheckable(true);
        action->setChecked(theme == preferences::theme());
        choices->addAction(action);
    }
}

void MainWindow::addHelp(QMenu& menu) {
    addManualActions(menu, *this);
    menu.addAction(tr("&About Quotalab"), this, [this] {
        QMessageBox::about(
            this, tr("About Quotalab"),
            tr("Quotalab %1 shows what HTCondor's negotiator does with a set of group quotas. It follows "
               "HTCondor 25.7.\n\nIt is free software under the GNU GPL, version 3 or later, and uses Qt, "
               "QCustomPlot and LevelDB.")
                .arg(QCoreApplication::applicationVersion()));
    });
}

void MainWindow::showPage(QWidget* page) {
    if (m_pages->currentWidget() != page) {
        m_pages->setCurrentWidget(page);
        page->setFocus();
    }
}

void MainWindow::showRefusal(const QString& reason) {
    statusBar()->showMessage(reason);
    // The status bar is easy to miss, and the next run's news soon replaces it.
    QWidget* field = focusWidget() ? focusWidget() : this;
    const QPoint below = field->mapToGlobal(QPoint(0, std::min(field->height(), 60)));
    QTimer::singleShot(0, this, [=] { QToolTip::showText(below, plainToolTip(reason)); });
}

void MainWindow::showTitle() {
    setWindowTitle(documentName(m_workspace) + "[*] – Quotalab");
    setWindowModified(m_workspace.document().isModified());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFiles(*event).empty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    // A question asked now would hold up the program that the files came from.
    QTimer::singleShot(0, this, [this, paths = droppedFiles(*event)] { m_files->bringIn(paths); });
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(m_files->mayDiscard());
    if (!event->isAccepted()) {
        return;
    }
    m_workspace.loader().jobs().drop();
    m_workspace.simulator().jobs().drop();
    m_presentation->setChecked(false);
    preferences::setLayout("window", saveGeometry());
    for (const QSplitter* splitter : findChildren<QSplitter*>(QRegularExpression("."))) {
        preferences::setLayout(splitter->objectName(), splitter->saveState());
    }
}

} // namespace quotalab
