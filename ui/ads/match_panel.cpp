#include "ui/ads/match_panel.h"

#include "core/survey/match_report.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QShowEvent>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>

namespace quotalab {
namespace {

QTreeWidgetItem* obstacleRow(const Obstacle& obstacle) {
    const QString owner = (obstacle.side == Side::Job ? MatchPanel::tr("Job's %1") : MatchPanel::tr("Slot's %1"))
                              .arg(toQString(obstacle.attribute));
    QString clause = toQString(obstacle.clause);
    if (obstacle.undefinedOn > 0) {
        clause += MatchPanel::tr("   (undefined on %1)").arg(amountText(static_cast<double>(obstacle.undefinedOn)));
    }
    auto* row = new QTreeWidgetItem({amountText(static_cast<double>(obstacle.ruledOut)),
                                     amountText(static_cast<double>(obstacle.ruledOutAlone)), owner, clause});
    row->setTextAlignment(0, Qt::AlignRight | Qt::AlignVCenter);
    row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    row->setToolTip(3, plainToolTip(clause));
    return row;
}

} // namespace

MatchPanel::MatchPanel(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_summary(new QLabel),
      m_emptyPool(new QCheckBox(tr("With no jobs running"))), m_obstacles(new QTreeWidget) {
    workspace.watch(m_jobs);
    connect(&m_jobs, &JobRunner::abandoned, this, [this] { m_summary->setText(tr("This was not finished.")); });
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    m_emptyPool->setToolTip(tr("Leaves out the claims that the run starts with, so that every machine is whole."));
    m_obstacles->setAccessibleName(tr("Clauses that rule slots out"));
    m_obstacles->setRootIsDecorated(false);
    m_obstacles->setHeaderLabels({tr("Rules out"), tr("Alone"), tr("In"), tr("Clause")});
    m_obstacles->headerItem()->setToolTip(1, tr("Slots that would match but for this clause."));
    m_obstacles->header()->setSectionResizeMode(QHeaderView::ResizeToContents);

    auto* top = new QHBoxLayout;
    top->addWidget(m_summary, 1);
    top->addWidget(m_emptyPool);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(m_obstacles, 1);

    connect(&workspace.document(), &Document::changed, this, &MatchPanel::refresh);
    connect(m_emptyPool, &QCheckBox::toggled, this, &MatchPanel::refresh);
}

void MatchPanel::showBatch(std::optional<std::size_t> batch) {
    if (std::exchange(m_batch, batch) != batch) {
        refresh();
    }
}

void MatchPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void MatchPanel::refresh() {
    m_jobs.drop();
    if (!isVisible()) {
        return;
    }
    const Document& document = m_workspace.document();
    m_emptyPool->setVisible(!document.scenario().claims.empty());
    const bool chosen = m_batch && *m_batch < document.scenario().jobs.size();
    if (!chosen || !document.isPoolSound()) {
        m_summary->setText(chosen ? tr("Mend the errors in the pool and the workload first.")
                                  : tr("Select a batch to see which slots it matches."));
        m_obstacles->clear();
        return;
    }
    Scenario scenario = document.scenario();
    if (m_emptyPool->isChecked()) {
        scenario.claims.clear();
    }
    m_jobs.start([scenario = std::move(scenario), design = document.design(),
                  batch = *m_batch](const Progress&) { return reportMatches(scenario, design->settings, batch); },
                 [this](const MatchReport& report) { present(report); });
}

void MatchPanel::present(const MatchReport& report) {
    QString summary = tr("It matches %1 of %2")
                          .arg(amountText(static_cast<double>(report.matching)),
                               countText(static_cast<double>(report.slotCount), "slot"));
    if (report.matchingUnclaimed != report.matching) {
        summary += tr(", %1 of them unclaimed").arg(amountText(static_cast<double>(report.matchingUnclaimed)));
    }
    m_summary->setText(summary + '.');
    m_obstacles->clear();
    for (const Obstacle& obstacle : report.obstacles) {
        m_obstacles->addTopLevelItem(obstacleRow(obstacle));
    }
}

} // namespace quotalab
