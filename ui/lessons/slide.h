#pragma once

#include "core/lessons/scenario_changes.h"
#include "ui/document/job_runner.h"
#include "ui/document/run_snapshot.h"
#include "ui/document/view_id.h"

#include <QWidget>

class QLabel;
class QTabBar;

namespace quotalab {

class GroupMenu;
class LessonSession;
class LessonStage;
class SlideViews;
class TextSheet;
class Workspace;

/// Slide is a window of its own that shows one view, its key figure and the change that led to it, in type that grows
/// with the window. Without a lesson, the change is that since the pinned baseline, or else since the slide opened.
class Slide : public QWidget {
    Q_OBJECT

public:
    Slide(Workspace& workspace, LessonSession& session, GroupMenu& groupMenu, ViewId first, QWidget* parent);

signals:
    void closed();

protected:
    void closeEvent(QCloseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addKeys();
    void goOn(int direction);
    void turnView(int direction);
    const RunSnapshot& before() const;
    void followRuns();
    void refresh();
    void showLesson();
    void showScenario();

    Workspace& m_workspace;
    LessonSession& m_session;
    RunSnapshot m_opening;
    ScenarioChanges m_changes;
    QLabel* m_title;
    TextSheet* m_lead;
    TextSheet* m_side;
    QTabBar* m_tabs;
    QLabel* m_keys;
    SlideViews* m_views;
    LessonStage* m_stage;
    JobRunner m_jobs;
};

} // namespace quotalab
