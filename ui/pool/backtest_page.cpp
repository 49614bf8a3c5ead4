#include "ui/pool/backtest_page.h"

#include "core/backtest/backtest_words.h"
#include "core/charts/plots/backtest_chart.h"
#include "ui/chart/chart_view.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QSpinBox>
#include <QTreeWidget>

#include <utility>

namespace quotalab {

BacktestPage::BacktestPage(Workspace& workspace)
    : m_workspace(workspace), m_headline(headingLabel("", TextSize::Title)), m_verdict(plainLabel()),
      m_hours(new QSpinBox), m_stretch(new QWidget), m_chart(new ChartView(tr("Real and simulated usage"))),
      m_table(new QTreeWidget), m_note(plainLabel({}, Emphasis::Muted)) {
    m_headline->setAccessibleName(tr("Backtest verdict"));
    m_verdict->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_hours->setAccessibleName(tr("Most hours to replay"));
    m_hours->setRange(1, static_cast<int>(StretchRequest::mostHours));
    m_hours->setValue(static_cast<int>(StretchRequest().length / 3600));
    m_hours->setKeyboardTracking(false);
    auto* stretch = new QFormLayout(m_stretch);
    stretch->setContentsMargins({});
    stretch->addRow(tr("Most &hours to replay"), m_hours);
    m_table->setAccessibleName(tr("Real and simulated figures of the past"));
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(QHeaderView::Stretch);

    auto* top = new QHBoxLayout;
    top->addWidget(m_headline, 1);
    top->addWidget(m_stretch);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(space::wide, space::wide, space::wide, space::tight);
    layout->addLayout(top);
    layout->addWidget(m_verdict);
    layout->addWidget(m_chart, 5);
    layout->addWidget(m_table, 3);
    layout->addWidget(m_note);
    layout->addStretch();

    workspace.watch(m_jobs);
    connect(&m_jobs, &JobRunner::abandoned, this, [this] {
        m_asked.reset();
        m_headline->setText(tr("The replay was not finished."));
    });
    connect(m_hours, &QSpinBox::valueChanged, this, &BacktestPage::refresh);
    connect(m_table, &QTreeWidget::itemSelectionChanged, this, &BacktestPage::showChart);
    m_refresh.follow(workspace.document(), &Document::changed);
}

void BacktestPage::refresh() {
    const std::pair asked(m_workspace.document().scenario().history, m_hours->value());
    if (std::exchange(m_asked, asked) != asked) {
        m_answer = {};
        m_jobs.start(
            [asked](const Progress& progress) {
                return backtest(asked.first, {.length = asked.second * 3600.0}, progress);
            },
            [this](Outcome<Backtest> answer) {
                m_answer = std::move(answer);
                present();
            });
    }
    present();
}

void BacktestPage::present() {
    const std::optional<Backtest>& test = m_answer.value;
    m_stretch->setVisible(bool(m_workspace.document().scenario().history));
    for (QWidget* part : std::initializer_list<QWidget*>{m_chart, m_table, m_note}) {
        part->setVisible(test.has_value());
    }
    tint(*m_headline, test && !test->isGood() ? errorColour(palette()) : palette().color(QPalette::WindowText));
    if (!test) {
        const auto error = std::ranges::find(m_answer.problems, Severity::Error, &Problem::severity);
        const bool hasFailed = error != m_answer.problems.end();
        m_headline->setText(hasFailed ? tr("A backtest shows how far to trust a prediction")
                                      : tr("Replaying the history…"));
        m_verdict->setText(hasFailed ? toQString(error->message) : "");
        return;
    }
    m_headline->setText(toQString(backtestHeadline(*test)));
    QStringList lines{toQString(backtestVerdict(*test))};
    for (const BacktestNote& reason : test->reasons) {
        lines.append("• " + toQString(reason.message));
    }
    for (const BacktestNote& caveat : test->caveats) {
        lines.append(toQString(caveat.message));
    }
    m_verdict->setText(lines.join('\n'));
    m_note->setText(toQString(backtestNote(*test)));
    fillTable(*test);
    showChart();
}

void BacktestPage::fillTable(const Backtest& test) {
    const FigureRows rows = backtestTable(test);
    m_table->clear();
    for (std::size_t row = 0; row < rows.size(); ++row) {
        auto* item = new QTreeWidgetItem;
        for (int column = 0; column < std::ssize(rows[row]); ++column) {
            const std::string& cell = rows[row][static_cast<std::size_t>(column)];
            item->setText(column, toQString(row == 0 ? prose::capitalised(cell) : cell));
            item->setTextAlignment(column, (column > 0 ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
        }
        if (row == 0) {
            m_table->setHeaderItem(item);
            continue;
        }
        if (row <= test.rows.size() && test.rows[row - 1].error > backtestTolerance) {
            item->setIcon(0, severityIcon(Severity::Warning));
        }
        m_table->addTopLevelItem(item);
    }
    m_table->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
}

void BacktestPage::showChart() {
    if (!m_answer.value) {
        return;
    }
    const Backtest& test = *m_answer.value;
    std::vector<std::string> chosen;
    for (const QTreeWidgetItem* item : m_table->selectedItems()) {
        const auto row = static_cast<std::size_t>(m_table->indexFromItem(item).row());
        chosen.push_back(row < test.rows.size() ? test.rows[row].name : test.total.name);
    }
    m_chart->setChart(backtestChart(test, m_workspace.document().design()->colours.palette(), chosen));
}

} // namespace quotalab
