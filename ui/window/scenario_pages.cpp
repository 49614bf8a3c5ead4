#include "ui/window/scenario_pages.h"

#include "ui/common/widgets.h"
#include "ui/document/workspace.h"
#include "ui/promises/promises_page.h"
#include "ui/promises/situation_notice.h"
#include "ui/promises/verdict.h"

#include <QAction>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace quotalab {

ScenarioPages::ScenarioPages(Workspace& workspace, QWidget* panes, QMenu& viewMenu, QToolBar& toolBar, QAction* before)
    : m_workspace(workspace), m_panes(new QWidget), m_promises(new PromisesPage(workspace)),
      m_toPanes(new QAction(tr("Groups and plots"), this)), m_toPromises(new QAction(tr("Promises"), this)) {
    auto* column = new QVBoxLayout(m_panes);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addWidget(new SituationNotice(workspace));
    column->addWidget(panes, 1);
    m_panes->setFocusProxy(panes);
    addWidget(m_panes);
    addWidget(m_promises);
    setFocusProxy(m_panes);

    m_toPromises->setShortcut(tr("Ctrl+6"));
    m_toPromises->setToolTip(tr("What each group is owed, whether it gets that, and a config under which it does"));
    m_toPromises->setIconVisibleInMenu(false);
    viewMenu.addAction(m_toPromises);
    toolBar.insertSeparator(before);
    for (const auto& [action, view] : {std::pair{m_toPanes, ViewId::Groups}, {m_toPromises, ViewId::Promises}}) {
        action->setCheckable(true);
        toolBar.insertAction(before, action);
        connect(action, &QAction::triggered, this, [this, view = view] { emit m_workspace.viewRequested(view); });
    }
    auto* verdict = qobject_cast<QToolButton*>(toolBar.widgetForAction(m_toPromises));
    verdict->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toolBar.setIconSize({14, 14});

    connect(&workspace, &Workspace::viewRequested, this,
            [this](ViewId view) { turnTo(view == ViewId::Promises ? m_promises : m_panes); });
    connect(&workspace.document(), &Document::replaced, this, [this] { turnTo(m_panes); });
    connect(&workspace.verifier(), &Verifier::changed, this, &ScenarioPages::showVerdict);
    showVerdict();
}

void ScenarioPages::turnTo(QWidget* page) {
    if (currentWidget() != page) {
        setCurrentWidget(page);
        setFocusProxy(page);
        page->setFocus();
    }
    markShownPage();
}

void ScenarioPages::markShownPage() {
    m_toPanes->setChecked(m_panes->isVisible());
    m_toPromises->setChecked(m_promises->isVisible());
}

void ScenarioPages::showEvent(QShowEvent* /*event*/) {
    markShownPage();
}

void ScenarioPages::hideEvent(QHideEvent* /*event*/) {
    m_toPanes->setChecked(false);
    m_toPromises->setChecked(false);
}

void ScenarioPages::showVerdict() {
    const Verifier& verifier = m_workspace.verifier();
    const bool isBad =
        verifier.state() == Verifier::State::Refused || (verifier.isCurrent() && !verifier.matrix()->isKept());
    m_toPromises->setIcon(isBad ? severityIcon(Severity::Error) : QIcon());
    m_toPromises->setIconText(verifier.state() == Verifier::State::NoPromises ? tr("Promises") : verdictOf(verifier));
}

} // namespace quotalab
