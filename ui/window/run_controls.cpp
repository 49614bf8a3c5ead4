#include "ui/window/run_controls.h"

#include "core/scenario/limits.h"
#include "ui/document/workspace.h"

#include <QAction>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QSignalBlocker>
#include <QSpinBox>
#include <QStatusBar>
#include <QToolBar>

namespace quotalab {

RunControls::RunControls(Workspace& workspace, QMenu& menu, QToolBar& toolBar, QStatusBar& statusBar)
    : QObject(&toolBar), m_workspace(workspace), m_cycles(new QSpinBox), m_progress(new QProgressBar) {
    QAction* run = menu.addAction(tr("&Run"), this, [this] {
        m_cycles->interpretText();
        m_workspace.simulator().run();
    });
    run->setShortcuts({tr("Ctrl+R"), tr("F5")});
    run->setToolTip(tr("Run every cycle, with the accountant on disk"));
    m_stop = menu.addAction(tr("&Stop"), tr("Ctrl+."), this, &RunControls::stop);
    m_stop->setEnabled(workspace.hasBusyJobs());
    connect(&workspace, &Workspace::busyJobsChanged, this, [this] { m_stop->setEnabled(m_workspace.hasBusyJobs()); });
    toolBar.addActions({run, m_stop});
    addCycles(toolBar);
    addPin(menu, toolBar);
    addProgress(statusBar);
    showActivity();
}

void RunControls::addPin(QMenu& menu, QToolBar& toolBar) {
    Comparer& comparer = m_workspace.comparer();
    QAction* pin = menu.addAction(tr("Pin &as baseline"), tr("Ctrl+B"), this, [this, &comparer](bool isOn) {
        isOn ? comparer.pin() : comparer.unpin();
        if (comparer.baseline()) {
            emit m_workspace.viewRequested(ViewId::Comparison);
        }
    });
    pin->setCheckable(true);
    pin->setToolTip(tr("Keep this run, to see who gains and who loses by your next edits"));
    toolBar.addSeparator();
    toolBar.addAction(pin);
    connect(&comparer, &Comparer::changed, pin,
            [pin, &comparer] { pin->setChecked(static_cast<bool>(comparer.baseline())); });
}

void RunControls::addCycles(QToolBar& toolBar) {
    auto* label = new QLabel(tr("&Cycles"));
    label->setBuddy(m_cycles);
    label->setContentsMargins(8, 0, 4, 0);
    toolBar.addWidget(label);
    toolBar.addWidget(m_cycles);
    m_cycles->setAccessibleName(tr("Cycles"));
    m_cycles->setRange(1, limits::cycles);
    m_cycles->setKeyboardTracking(false);
    showCycles();
    connect(&m_workspace.document(), &Document::changed, this, &RunControls::showCycles);
    connect(m_cycles, &QSpinBox::valueChanged, this,
            [this](int cycles) { m_workspace.document().change(&Scenario::cycles, cycles, tr("number of cycles")); });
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

void RunControls::showCycles() {
    const QSignalBlocker blocker(m_cycles);
    m_cycles->setValue(static_cast<int>(m_workspace.document().scenario().cycles));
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
