#include "ui/pool/observed_page.h"

#include "core/simulation/observed.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {

ObservedPage::ObservedPage(Workspace& workspace)
    : m_workspace(workspace), m_verdict(plainLabel()), m_table(new QTreeWidget) {
    workspace.watch(m_jobs);
    connect(&m_jobs, &JobRunner::abandoned, this, [this] { m_verdict->setText(tr("This was not finished.")); });
    QStringList headings{tr("Real / simulated")};
    std::ranges::copy(observedFigureNames, std::back_inserter(headings));
    m_table->setAccessibleName(tr("Real and simulated figures"));
    m_table->setHeaderLabels(headings);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(m_verdict);
    layout->addWidget(m_table, 1);
    m_refresh.follow(workspace.document(), &Document::changed);
}

void ObservedPage::refresh() {
    m_jobs.drop();
    const Document& document = m_workspace.document();
    const bool anyObserved = !document.scenario().observed.empty();
    if (!anyObserved || !document.isPoolSound() || hasErrors(document.design()->problems)) {
        m_table->clear();
        m_verdict->setText(anyObserved ? tr("Mend the errors first.")
                                       : tr("Import the output of condor_userprio -allusers -long with your pool, to "
                                            "see the real negotiator's figures beside the first cycle's."));
        return;
    }
    m_jobs.start([scenario = document.scenario(), design = document.design()](
                     const Progress&) { return compareWithObserved(scenario, design->settings); },
                 [this](const std::vector<ObservedRow>& rows) { present(rows); });
}

void ObservedPage::present(const std::vector<ObservedRow>& rows) {
    m_verdict->setText(toQString(verdictOn(rows)));
    m_table->clear();
    const QIcon mark = severityIcon(Severity::Warning);
    QList<QTreeWidgetItem*> items;
    for (const ObservedRow& row : rows) {
        auto* item = new QTreeWidgetItem({groupLabel(row.group)});
        int column = 0;
        for (const FigurePair& figure : row.figures) {
            item->setText(++column, toQString(figure.text()));
            if (figure.differs()) {
                item->setIcon(column, mark);
                item->setForeground(column, warningColour(palette()));
            }
        }
        items.append(item);
    }
    m_table->addTopLevelItems(items);
}

} // namespace quotalab
