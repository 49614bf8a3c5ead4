#include "ui/plots/sweep_view.h"

#include "core/charts/plots/sweep_chart.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/plots/run_plot.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSignalBlocker>
#include <QSpinBox>
#include <QVBoxLayout>

#include <algorithm>
#include <cmath>

namespace quotalab {

SweepView::SweepView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_axis(new QComboBox), m_from(new QSpinBox), m_to(new QSpinBox),
      m_chart(new ChartView(tr("Allocation by pool size"))) {
    workspace.watch(m_jobs);
    connect(&m_jobs, &JobRunner::abandoned, this, [this] { m_chart->setMessage(tr("This was not finished.")); });
    m_axis->addItems({tr("the pool's size"), tr("the selected group's quota"), tr("the selected group's demand")});
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(6, 2, 6, 0);
    for (const auto& [name, field] :
         {std::pair<QString, QWidget*>{tr("Vary"), m_axis}, {tr("from"), m_from}, {tr("to"), m_to}}) {
        controls->addWidget(new QLabel(name));
        controls->addWidget(field);
        field->setAccessibleName(name);
    }
    controls->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(controls);
    layout->addWidget(m_chart, 1);
    setFocusProxy(m_chart);

    for (QSpinBox* end : {m_from, m_to}) {
        end->setRange(0, 100'000'000);
        end->setKeyboardTracking(false);
        end->setGroupSeparatorShown(true);
        connect(end, &QSpinBox::valueChanged, this, [this] {
            m_isRangeChosen = true;
            start();
        });
    }
    const auto forgetRange = [this] {
        m_isRangeChosen = false;
        m_cursor.reset();
        m_restart.request();
    };
    connect(m_axis, &QComboBox::currentIndexChanged, this, forgetRange);
    connect(&workspace.document(), &Document::replaced, this, [this, forgetRange] {
        m_jobs.drop();
        m_sweep.reset();
        m_axis->setCurrentIndex(0);
        forgetRange();
    });
    connect(&workspace.selection(), &Selection::focusChanged, this, [this, forgetRange] {
        if (const auto& evidence = m_workspace.selection().evidence();
            evidence && evidence->plot == EvidencePlot::PoolSize) {
            m_axis->setCurrentIndex(0);
            forgetRange();
        }
        m_redraw.request();
    });
    connect(&workspace.selection(), &Selection::changed, this,
            [this] { (m_axis->currentIndex() == 0 ? m_redraw : m_restart).request(); });
    connect(&workspace.simulator(), &Simulator::resultChanged, this, [this] {
        if (const RunSnapshot& run = m_workspace.simulator().latest(); !run.isPartial || !m_sweep) {
            m_restart.request();
        }
    });
    connect(m_chart, &ChartView::placePicked, this, [this](std::size_t index) {
        m_cursor = m_chart->chart()->placeOf(index);
        m_chart->setCursorAt(index);
    });
    linkGroups(*m_chart, workspace);
}

SweepRequest SweepView::request() const {
    const std::size_t groups = m_workspace.document().design()->tree.size();
    const auto mostSteps =
        std::clamp<std::int64_t>(std::llround(quickSweepAllocations / static_cast<double>(groups)), 2000, 250'000);
    constexpr std::size_t mostValues = 2'000'000;
    const auto& selected = m_workspace.selection().groups();
    SweepRequest request{static_cast<SweepAxis>(m_axis->currentIndex()), {}, m_from->value(), m_to->value()};
    if (request.axis != SweepAxis::PoolSize && selected.size() == 1) {
        request.group = selected.front();
    }
    request.step = 1 + (request.to - request.from) / mostSteps;
    request.mostPoints = std::clamp<std::size_t>(mostValues / groups, 2000, 50'000);
    return request;
}

void SweepView::start() {
    if (!m_isRangeChosen) {
        const QSignalBlocker quietFrom(m_from);
        const QSignalBlocker quietTo(m_to);
        const double size = std::clamp(m_workspace.shares().poolSize, 5.0, m_to->maximum() / 2.0);
        const bool ofPool = m_axis->currentIndex() == 0;
        m_from->setValue(ofPool ? static_cast<int>(size / 4) : 0);
        m_to->setValue(static_cast<int>(ofPool ? 2 * size : size));
    }
    const SweepRequest wanted = request();
    const RunSnapshot& run = m_workspace.simulator().latest();
    const QString obstacle = !run ? m_workspace.simulator().absence()
                             : wanted.axis != SweepAxis::PoolSize && wanted.group.empty() ? tr("Select one group.")
                             : wanted.from >= wanted.to ? tr("The range must end after it starts.")
                                                        : QString();
    if (!obstacle.isEmpty()) {
        m_jobs.drop();
        m_sweep.reset();
        m_chart->setMessage(obstacle);
        return;
    }
    // An earlier picture stays until the next is known, so that an edit does not make it flicker.
    if (!m_sweep) {
        m_chart->setMessage(tr("Working out the allocations at every size…"));
    }
    m_jobs.start(
        [scenario = run.scenario, wanted](const Progress& progress) { return sweep(*scenario, wanted, progress); },
        [this](Outcome<Sweep> outcome) {
            m_sweep = std::move(outcome.value);
            if (const auto error = std::ranges::find(outcome.problems, Severity::Error, &Problem::severity);
                error != outcome.problems.end()) {
                m_chart->setMessage(toQString(error->message));
            }
            m_redraw.request();
        });
}

void SweepView::draw() {
    if (const RunSnapshot& run = m_workspace.simulator().latest(); m_sweep && run) {
        m_chart->setChart(sweepChart(*m_sweep, subjectOf(m_workspace, run)));
        m_chart->setCursorAt(m_chart->chart()->indexAt(m_cursor.value_or(m_sweep->today)));
    }
}

} // namespace quotalab
