#include "ui/ads/sizing_page.h"

#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLocale>
#include <QSpinBox>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>

#include <algorithm>
#include <array>
#include <cmath>

namespace quotalab {
namespace {

/// The first rows of the list of sources. The imported files come after them.
constexpr std::array sizingSources{
    std::pair{AdSize::Today, "This pool, with ads of today's size"},
    std::pair{AdSize::Level0, "This pool, with HTCondor 7.7's ads and no statistics"},
    std::pair{AdSize::Level1, "This pool, with HTCondor 7.7's ads at statistics level 1"},
    std::pair{AdSize::Level2, "This pool, with HTCondor 7.7's ads at statistics level 2"}};

QString bytesText(double bytes) {
    return bytes == 0 ? QString("–") : QLocale(QLocale::English).formattedDataSize(std::llround(bytes), 1);
}

QTreeWidgetItem* sizingItem(const SizingRow& row) {
    const auto count = static_cast<double>(row.ads.count);
    auto* item = new QTreeWidgetItem(
        {toQString(row.ads.type), amountText(count),
         amountText(std::round(static_cast<double>(row.ads.attributes) / std::max(count, 1.0))),
         bytesText(static_cast<double>(row.ads.bytes)), percentText(std::round(100 * row.ads.nameShare()), 100),
         bytesText(row.memory), bytesText(row.grownMemory)});
    for (int column = 1; column < item->columnCount(); ++column) {
        item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    return item;
}

} // namespace

SizingPage::SizingPage(Workspace& workspace)
    : m_workspace(workspace), m_source(new QComboBox), m_growth(new QSpinBox), m_table(new QTreeWidget),
      m_note(plainLabel({}, Emphasis::Muted)) {
    workspace.watch(m_jobs);
    connect(&m_jobs, &JobRunner::abandoned, this, [this] { m_note->setText(tr("This was not finished.")); });
    m_source->setAccessibleName(tr("Ads to size"));
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_source->setToolTip(tr("A partitionable machine counts with every core in a slot of its own."));
    m_growth->setAccessibleName(tr("Growth"));
    m_growth->setRange(1, 10'000);
    m_growth->setValue(10);
    m_growth->setPrefix("× ");
    m_table->setAccessibleName(tr("Ads by type"));
    m_table->setRootIsDecorated(false);
    m_table->setHeaderLabels(
        {tr("Type"), tr("Ads"), tr("Attributes"), tr("Bytes"), tr("Names"), tr("Est. memory"), tr("Larger pool")});
    m_table->headerItem()->setToolTip(2, tr("Of an ad, on average."));
    m_table->headerItem()->setToolTip(4, tr("The share of the bytes that are attribute names."));
    for (int column = 1; column < m_table->columnCount(); ++column) {
        m_table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);

    auto* top = new QHBoxLayout;
    top->addWidget(m_source, 1);
    top->addWidget(new QLabel(tr("Larger pool")));
    top->addWidget(m_growth);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(4);
    layout->addLayout(top);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_note);

    listSources();
    connect(&workspace.loader(), &Loader::loaded, this, &SizingPage::listSources);
    connect(&m_jobs, &JobRunner::progressed, this,
            [this](int percent) { m_note->setText(tr("Measuring the files: %1 %").arg(percent)); });
    m_refresh.follow(workspace.document(), &Document::changed);
    m_refresh.follow(*m_source, &QComboBox::activated);
    m_refresh.follow(*m_growth, &QSpinBox::valueChanged);
}

void SizingPage::listSources() {
    m_jobs.drop();
    m_measured.reset();
    m_source->clear();
    for (const auto& [size, title] : sizingSources) {
        m_source->addItem(tr(title));
    }
    if (!m_workspace.loader().adFiles().empty()) {
        m_source->addItem(tr("The ads in the imported files"));
        m_source->setCurrentIndex(m_source->count() - 1);
    }
    m_refresh.request();
}

void SizingPage::refresh() {
    m_table->clear();
    if (const auto source = static_cast<std::size_t>(m_source->currentIndex()); source < sizingSources.size()) {
        m_jobs.drop();
        present(expectedAds(m_workspace.document().scenario(), sizingSources[source].first));
    } else if (m_measured && m_measured->value) {
        present(*m_measured->value);
    } else if (m_measured) {
        m_note->setText(toQString(describe(m_measured->problems.back())));
    } else if (!m_jobs.isBusy()) {
        m_jobs.start([files = m_workspace.loader().adFiles()](
                         const Progress& progress) { return tallyAdFiles(files, progress); },
                     [this](Outcome<std::vector<AdTally>> measured) {
                         m_measured = std::move(measured);
                         m_refresh.request();
                     });
    }
}

void SizingPage::present(const std::vector<AdTally>& tallies) {
    std::vector<SizingRow> rows = sizingRows(tallies, m_growth->value());
    // The total goes first, where a small pane still shows it.
    std::ranges::rotate(rows, rows.end() - 1);
    rows.front().ads.type = tr("All").toStdString();
    for (const SizingRow& row : rows) {
        m_table->addTopLevelItem(sizingItem(row));
    }
    QFont bold = font();
    bold.setBold(true);
    for (int column = 0; column < m_table->columnCount(); ++column) {
        m_table->topLevelItem(0)->setFont(column, bold);
    }
    m_note->setText(toQString(collectorEstimateNote));
}

} // namespace quotalab
