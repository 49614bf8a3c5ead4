#include "ui/window/side_panels.h"

#include "ui/common/icons.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/document/workspace.h"
#include "ui/findings/why_panel.h"
#include "ui/problems/problem_list.h"
#include "ui/window/view_tabs.h"

#include <QAction>
#include <QApplication>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace quotalab {

SidePanels::SidePanels(Workspace& workspace, ViewTabs& views)
    : QSplitter(Qt::Vertical), m_workspace(workspace),
      m_problems(addPanel(views, ViewId::Problems, new ProblemList(workspace), tr("Problems"))),
      m_why(addPanel(views, ViewId::Why, new WhyPanel(workspace), tr("Why?"))) {
    setChildrenCollapsible(false);
    setMinimumWidth(19 * fontMetrics().height());
    hide();

    // Opening moves what is under the mouse, so it waits until a double click or a drag is over.
    m_whyDelay.setSingleShot(true);
    m_whyDelay.setInterval(QApplication::doubleClickInterval());
    connect(&m_whyDelay, &QTimer::timeout, this,
            [this] { QApplication::mouseButtons() != Qt::NoButton ? m_whyDelay.start() : setOpen(*m_why, true); });
    connect(&views, &ViewTabs::raised, this, [this](ViewId id) {
        // A lesson or a finding that selects a group and shows a view has said what it wants seen.
        m_whyDelay.stop();
        if (id == ViewId::Why) {
            m_isWhyDismissed = false;
            setOpen(*m_why, true);
        } else if (id == ViewId::Problems) {
            setOpen(*m_problems, true);
        }
    });
    connect(&workspace.selection(), &Selection::changed, this, &SidePanels::followSelection);
    connect(&workspace, &Workspace::problemsChanged, this, &SidePanels::followProblems);
    connect(&workspace.document(), &Document::replaced, this, [this] { setOpen(*m_problems, false); });
    // Whoever opens their own config must first see what is wrong in it.
    connect(&workspace.loader(), &Loader::loaded, this, [this] {
        if (m_workspace.document().origin().kind == Origin::Kind::Import && !m_workspace.problems().empty()) {
            setOpen(*m_problems, true);
        }
    });
}

QTabWidget* SidePanels::addPanel(ViewTabs& views, ViewId id, QWidget* view, const QString& title) {
    auto* panel = new QTabWidget;
    panel->setDocumentMode(true);
    panel->tabBar()->setFocusPolicy(Qt::NoFocus);
    views.add(*panel, id, view, title);
    auto* close = new QAction(themedIcon(Icon::Close, mutedColour), tr("Hide this panel"), panel);
    close->setShortcut(Qt::Key_Escape);
    close->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    panel->addAction(close);
    panel->setCornerWidget(iconButton(close));
    connect(close, &QAction::triggered, this, [this, panel] {
        m_isWhyDismissed = m_isWhyDismissed || panel == m_why;
        setOpen(*panel, false);
    });
    addWidget(panel);
    panel->hide();
    return panel;
}

void SidePanels::setOpen(QTabWidget& panel, bool isOpen) {
    if (panel.isHidden() == isOpen) {
        panel.setVisible(isOpen);
        setVisible(!m_problems->isHidden() || !m_why->isHidden());
    }
}

void SidePanels::followPage(PageNeeds needs) {
    m_needs = needs;
    if (!needs.why) {
        m_whyDelay.stop();
        setOpen(*m_why, false);
    }
    followProblems();
}

void SidePanels::followSelection() {
    const std::size_t selected = m_workspace.selection().groups().size();
    m_whyDelay.stop();
    if (selected == 0) {
        setOpen(*m_why, false);
    } else if (selected == 1 && m_needs.why && !m_isWhyDismissed) {
        m_whyDelay.start();
    }
}

void SidePanels::followProblems() {
    const Problems problems = m_workspace.problems();
    if (problems.empty() || hasErrors(problems) || m_needs.warnings) {
        setOpen(*m_problems, !problems.empty());
    }
}

} // namespace quotalab
