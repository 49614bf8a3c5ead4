#pragma once

#include <QStackedWidget>

class QAction;
class QMenu;
class QToolBar;

namespace quotalab {

class Workspace;

/// ScenarioPages shows either the panes or the page of promises. Its two buttons in the toolbar switch between them,
/// and the second always says how the promises stand.
class ScenarioPages : public QStackedWidget {
    Q_OBJECT
public:
    /// The buttons go in front of `before`.
    ScenarioPages(Workspace& workspace, QWidget* panes, QMenu& viewMenu, QToolBar& toolBar, QAction* before);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void turnTo(QWidget* page);
    void markShownPage();
    void showVerdict();

    Workspace& m_workspace;
    QWidget* m_panes;
    QWidget* m_promises;
    QAction* m_toPanes;
    QAction* m_toPromises;
};

} // namespace quotalab
