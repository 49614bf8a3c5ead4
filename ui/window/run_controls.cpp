#include "ui/window/run_controls.h"

#include "ui/common/icons.h"
#include "ui/document/workspace.h"

#include <QAction>
#include <QMenu>
#include <QProgressBar>
#include <QStatusBar>

namespace quotalab {

RunControls::RunControls(Workspace& workspace, QMenu& menu, QStatusBar& statusBar)
    : QObject(&menu), m_workspace(workspace), m_run(menu.addAction(themedIcon(Icon::Run), tr("&Run"))),
      m_stop(menu.addAction(themedIcon(Icon::Stop), tr("&Stop"), tr("Ctrl+."), this, &RunControls::stop)),
      m_progress(new QProgressBar) {
    m_run->setShortcuts({tr("Ctrl+R"), tr("F5")});
    m_run->setToolTip(tr("Run every cycle, with the accountant on disk"));
    connect(m_run, &QAction::triggered, this, [this] {
        emit aboutToRun();
        m_workspace.simulator().run();
    });
    m_stop->setEnabled(workspace.hasBusyJobs());
    connect(&workspace, &Workspace::busyJobsChanged, this, [this] { m_stop->setEnabled(m_workspace.hasBusyJobs()); });
    addPin(menu);
    addProgress(statusBar);
    showActivity();
}

void RunControls::addPin(QMenu& menu) {
    Comparer& comparer = m_workspace.comparer();
    m_pin = menu.addAction(tr("Pin &as baseline"), tr("Ctrl+B"), this, [this, &comparer](bool isOn) {
        isOn ? comparer.pin() : comparer.unpin();
        if (comparer.baseline()) {
            emit m_workspace.viewRequested(ViewId::Comparison);
        }
    });
    m_pin->setCheckable(true);
    m_pin->setToolTip(tr("Keep this run, to see who gains and who loses by your next edits"));
    connect(&comparer, &Comparer::changed, m_pin,
            [this, &comparer] { m_pin->setChecked(static_cast<bool>(comparer.baseline())); });
}

void RunControls::addProgress(QStatusBar& statusBar) {
    m_progress->setMaximumSize(220, statusBar.fontMetrics().height() + 2);
    statusBar.addPermanentWidget(m_progress);
    // Most previews end within this, and a bar for each would flicker.
    m_progressDelay.setInterval(150);
    m_progressDelay.setSingleShot(true);
    connect(&m_progressDelay, &QTimer::timeout, m_progress, &QWidget::show);
    for (JobRunner* jobs : {&m_workspace.simulator().jobs(), &m_workspace.loader().jobs()}) {
        connect(jobs, &JobRunner::busyChanged, this, &RunControls::showActivity);
        connect(jobs, &JobRunner::progressed, this, [this, jobs](int percent) {
            if (JobRunner& loading = m_workspace.loader().jobs(); jobs == &loading || !loading.isBusy()) {
                m_progress->setValue(percent);
            }
        });
    }
}

void RunControls::showActivity() {
    const bool loading = m_workspace.loader().jobs().isBusy();
    const bool busy = loading || m_workspace.simulator().jobs().isBusy();

    m_progress->setFormat(loading ? tr("Reading files %p%") : tr("Simulating %p%"));
    if (busy) {
        m_progressDelay.start();
    } else {
        m_progressDelay.stop();
        m_progress->hide();
    }
}

void RunControls::stop() {
    if (m_workspace.loader().jobs().isBusy()) {
        emit m_workspace.announced(tr("Stopped reading. The scenario is as it was."));
    }
    m_workspace.stopJobs();
}

} // namespace quotalab
