#include "ui/ads/ad_browser.h"

#include "core/classad/references.h"
#include "ui/ads/ad_table_model.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QFontDatabase>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShowEvent>
#include <QSplitter>
#include <QTableView>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {
namespace {

/// The usual ones, with those that the constraint reads after the first.
std::vector<std::string> adColumns(Side side, const classad::Expression& constraint) {
    constexpr std::size_t mostColumns = 12;
    std::vector<std::string> columns =
        side == Side::Slot ? std::vector<std::string>{"Name", "State", "Cpus", "Memory", "AccountingGroup"}
                           : std::vector<std::string>{"Owner", "AcctGroup", "RequestCpus", "RequestMemory"};
    for (const classad::Reference& reference : classad::referencesOf(constraint).attributes) {
        const auto isShown = [&](const std::string& column) { return classad::Name(column) == reference.name; };
        if (columns.size() < mostColumns && reference.scope != classad::Scope::Target &&
            std::ranges::none_of(columns, isShown)) {
            columns.insert(columns.begin() + 1, reference.name.spelling());
        }
    }
    return columns;
}

} // namespace

AdBrowser::AdBrowser(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_side(new QComboBox), m_constraint(new QLineEdit), m_status(new QLabel),
      m_model(new AdTableModel(this)), m_table(new QTableView), m_ad(new QPlainTextEdit) {
    workspace.watch(m_jobs);
    connect(&m_jobs, &JobRunner::abandoned, this, [this] { m_status->setText(tr("This was not finished.")); });
    m_side->addItems({tr("Slots"), tr("Jobs")}); // in the order of Side
    m_side->setAccessibleName(tr("Kind of ad"));
    m_constraint->setAccessibleName(tr("Constraint"));
    m_constraint->setPlaceholderText(tr("Constraint, such as Cpus >= 8 && State == \"Unclaimed\""));
    m_constraint->setClearButtonEnabled(true);
    m_constraint->setAcceptDrops(false);
    m_status->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);

    m_table->setAccessibleName(tr("Ads"));
    m_table->setModel(m_model);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    m_table->horizontalHeader()->setResizeContentsPrecision(100);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->horizontalHeader()->setStretchLastSection(true);

    m_ad->setAccessibleName(tr("The selected ad"));
    m_ad->setReadOnly(true);
    m_ad->setAcceptDrops(false);
    m_ad->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_ad->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_ad->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    layOut();

    connect(&workspace.document(), &Document::changed, this, &AdBrowser::refresh);
    connect(m_side, &QComboBox::currentIndexChanged, this, &AdBrowser::refresh);
    connect(m_constraint, &QLineEdit::textChanged, this, &AdBrowser::refresh);
    connect(m_model, &AdTableModel::modelReset, m_ad, &QPlainTextEdit::clear);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        m_ad->setPlainText(row.isValid() ? m_model->adText(row.row()) : QString());
    });
}

void AdBrowser::layOut() {
    auto* top = new QHBoxLayout;
    top->addWidget(m_side);
    top->addWidget(m_constraint, 1);
    auto* panes = new QSplitter;
    panes->setChildrenCollapsible(false);
    panes->addWidget(m_table);
    panes->addWidget(m_ad);
    panes->setSizes({600, 400});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addLayout(top);
    layout->addWidget(panes, 1);
    layout->addWidget(m_status);
}

void AdBrowser::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void AdBrowser::refresh() {
    m_jobs.drop();
    if (!isVisible()) {
        return;
    }
    const Document& document = m_workspace.document();
    const QString typed = m_constraint->text().trimmed();
    const classad::Parsed constraint = classad::parse(typed.isEmpty() ? "true" : typed.toStdString());
    if (!constraint.expression || !document.isPoolSound()) {
        m_model->show(std::nullopt);
        m_status->setText(constraint.expression
                              ? tr("Mend the errors in the pool and the workload first.")
                              : tr("The constraint cannot be read: %1").arg(toQString(constraint.error)));
        return;
    }
    const auto side = static_cast<Side>(m_side->currentIndex());
    m_jobs.start(
        [scenario = document.scenario(), design = document.design(), side,
         filter = *constraint.expression](const Progress& progress) {
            StartingAds ads(scenario, design->settings, side);
            std::vector<std::size_t> rows = ads.select(filter, progress);
            return AdSelection{std::move(ads), std::move(rows), adColumns(side, filter)};
        },
        [this, side](AdSelection selection) { present(std::move(selection), side == Side::Slot ? "slot" : "job ad"); });
}

void AdBrowser::present(AdSelection selection, const QString& noun) {
    m_status->setText(tr("%1 of %2, as the run starts. Imported ads keep only what negotiation can read.")
                          .arg(amountText(static_cast<double>(selection.rows.size())),
                               countText(static_cast<double>(selection.ads.size()), noun)));
    const int current = std::max(0, m_table->currentIndex().row());
    m_model->show(std::move(selection));
    m_table->resizeColumnsToContents();
    m_table->selectRow(current < m_model->rowCount() ? current : 0);
}

} // namespace quotalab
