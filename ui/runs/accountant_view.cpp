#include "ui/runs/accountant_view.h"

#include "core/accountant/leveldb_store.h"
#include "core/charts/plots/run_charts.h"
#include "ui/common/dialogs.h"
#include "ui/common/figure_table.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/plots/run_plot.h"

#include <QAction>
#include <QCheckBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

#include <algorithm>

namespace quotalab {

AccountantView::AccountantView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_syncAll(new QCheckBox(tr("Sync every record"))),
      m_crash(new QCheckBox(tr("Crash before this cycle"))), m_summary(plainLabel()),
      m_table(new FigureTable(tr("The accountant's table"),
                              {{tr("Submitter")}, {tr("Priority")}, {tr("Factor")}, {tr("Usage")}})) {
    m_syncAll->setToolTip(tr("As HTCondor once did, in place of all usage once a cycle"));
    m_crash->setToolTip(tr("The negotiator restarts, and loses what it had not synced"));
    auto* top = new QHBoxLayout;
    top->addWidget(m_syncAll);
    top->addWidget(m_crash);
    top->addStretch();
    top->addWidget(createFolderButton());
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(4, 2, 2, 0);
    layout->setSpacing(2);
    layout->addLayout(top, 0, 0, 1, 2);
    layout->addWidget(m_summary, 1, 0, 1, 2);
    layout->addWidget(new RunPlot(workspace, tr("The accountant's writes"), accountantChart), 2, 0);
    layout->addWidget(m_table, 2, 1);
    layout->setRowStretch(2, 1);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 1);
    setFocusProxy(m_syncAll);

    connect(m_syncAll, &QCheckBox::clicked, this,
            [&workspace](bool isOn) { workspace.document().change(&Scenario::syncEveryRecord, isOn, tr("syncing")); });
    connect(m_crash, &QCheckBox::clicked, this, &AccountantView::toggleCrash);
    m_refresh.follow(workspace, &Workspace::usageChanged);
    m_refresh.follow(workspace.simulator(), &Simulator::accountantFolderChanged);
    m_refresh.follow(workspace.selection(), &Selection::changed);
    m_refresh.follow(workspace.selection(), &Selection::focusChanged);
}

QPushButton* AccountantView::createFolderButton() {
    Simulator& simulator = m_workspace.simulator();
    auto* button = new QPushButton(tr("On disk"));
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    menu->addAction(tr("&Keep in a folder, or continue from one…"), this, [this, &simulator] {
        const QString folder = QFileDialog::getExistingDirectory(this, tr("An empty folder, or an accountant's"));
        if (!folder.isEmpty()) {
            simulator.setAccountantFolder(folder);
            simulator.run();
        }
    });
    QAction* reset = menu->addAction(tr("&Reset it…"), this, &AccountantView::resetFolder);
    QAction* leave =
        menu->addAction(tr("&Stop using the folder"), this, [&simulator] { simulator.setAccountantFolder({}); });
    connect(menu, &QMenu::aboutToShow, this, [=, &simulator] {
        reset->setEnabled(!simulator.accountantFolder().isEmpty() && !simulator.jobs().isBusy());
        leave->setEnabled(!simulator.accountantFolder().isEmpty());
    });
    return button;
}

void AccountantView::resetFolder() {
    if (QMessageBox::question(
            this, {}, tr("Make the stored accountant forget every user's priority and usage? This cannot be undone."),
            QMessageBox::Reset | QMessageBox::Cancel, QMessageBox::Cancel) != QMessageBox::Reset) {
        return;
    }
    if (const Problems problems = resetAccountant(m_workspace.simulator().accountantFolder().toStdString());
        hasErrors(problems)) {
        showFailure(this, tr("The accountant was not reset."), problems);
    } else {
        emit m_workspace.announced(tr("The stored accountant is empty again."));
    }
}

std::vector<double> AccountantView::otherCrashes() const {
    std::vector<Seconds> crashes = m_workspace.document().scenario().negotiatorCrashes;
    if (const std::size_t cycle = m_workspace.cycle(); cycle > 0) {
        const Series& time = m_workspace.simulator().result()->time;
        std::erase_if(crashes, [&](Seconds at) { return time[cycle - 1] < at && at <= time[cycle]; });
    }
    return crashes;
}

void AccountantView::toggleCrash() {
    std::vector<Seconds> crashes = otherCrashes();
    if (m_crash->isChecked()) {
        const Seconds now = m_workspace.simulator().result()->time[m_workspace.cycle()];
        crashes.insert(std::ranges::upper_bound(crashes, now), now);
    }
    m_workspace.document().change(&Scenario::negotiatorCrashes, std::move(crashes), tr("negotiator crash"));
}

QString AccountantView::summary() const {
    const RunSnapshot& run = m_workspace.simulator().latest();
    QStringList sentences;
    if (run && !run.isPartial) {
        const AccountantResult& tallies = run.result->accountant;
        const std::size_t cycle = m_workspace.cycle();
        sentences.append(tr("%1 in this cycle, and %2 in the run.")
                             .arg(countText(tallies.syncs[cycle], "sync"),
                                  amountText(std::reduce(tallies.syncs.begin(), tallies.syncs.end()))));
        if (tallies.matchRecordsLost[cycle] > 0) {
            sentences.append(
                tr("The crash lost %1, and no usage.").arg(countText(tallies.matchRecordsLost[cycle], "match record")));
        }
    }
    if (const QString& folder = m_workspace.simulator().accountantFolder(); !folder.isEmpty()) {
        sentences.append(tr("Each Run continues the accountant in %1.").arg(folder));
    }
    return sentences.join(' ');
}

void AccountantView::refresh() {
    const Scenario& scenario = m_workspace.document().scenario();
    const RunSnapshot& run = m_workspace.simulator().latest();
    const std::size_t cycle = m_workspace.cycle();
    m_syncAll->setChecked(scenario.syncEveryRecord);
    m_crash->setEnabled(cycle > 0);
    m_crash->setChecked(otherCrashes() != scenario.negotiatorCrashes);
    m_summary->setText(summary());
    std::vector<FigureRow> rows;
    for (const std::size_t row : run ? submittersInView(subjectOf(m_workspace, run)) : std::vector<std::size_t>()) {
        const SubmitterResult& submitter = run.result->submitters[row];
        rows.push_back({toQString(submitter.name).section('@', 0, 0),
                        {submitter.priority[cycle], submitter.priorityFactor, submitter.usage[cycle]},
                        m_workspace.document().design()->colours(run.result->groups[submitter.group].name)});
    }
    m_table->setRows(std::move(rows));
}

} // namespace quotalab
