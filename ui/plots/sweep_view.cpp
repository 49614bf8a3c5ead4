#include "ui/plots/sweep_view.h"

#include "core/config/group_edit.h"
#include "core/scenario/experiments.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/plots/promise_lines.h"
#include "ui/plots/run_plot.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSignalBlocker>
#include <QSpinBox>
#include <QVBoxLayout>

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab {
namespace {

std::vector<Mark> marksOf(const Sweep& swept, const std::vector<bool>& isShown, const std::vector<Promise>& promises) {
    constexpr std::size_t mostOfAKind = 12;
    std::vector<Mark> marks{
        {Mark::Kind::Event, swept.today, swept.today, SweepView::tr("today: %1").arg(amountText(swept.today))}};
    std::set<std::int64_t> places;
    for (const Cliff& cliff : swept.cliffs) {
        if (isShown[cliff.group] && cliff.change() < 0 && places.size() < mostOfAKind &&
            places.insert(cliff.at).second) {
            const auto at = static_cast<double>(cliff.at);
            marks.push_back({Mark::Kind::Harm, at, at,
                             SweepView::tr("cliff at %1: %2 loses %3")
                                 .arg(amountText(at), groupLabel(swept.groups[cliff.group].name),
                                      amountText(std::round(-cliff.change())))});
        }
    }
    // In a pool of a few slots everyone starves, which is no news. Nor is it for a group that gets only leftovers.
    std::vector<StarvedRange> starved = swept.starved;
    std::erase_if(starved, [&](const StarvedRange& range) {
        const auto isMeant = [&](const Promise& promise) {
            return promise.kind == PromiseKind::LeftoversOnly &&
                   isInSubtree(swept.groups[range.group].name, promise.group);
        };
        return !isShown[range.group] || std::ranges::any_of(promises, isMeant) ||
               (range.from == swept.request.from &&
                range.to - range.from < (swept.request.to - swept.request.from) / 50);
    });
    std::ranges::stable_sort(starved, {}, [](const StarvedRange& range) { return range.from - range.to; });
    starved.resize(std::min(starved.size(), mostOfAKind / 3));
    for (const auto& [group, from, to] : starved) {
        marks.push_back({Mark::Kind::Harm, static_cast<double>(from), static_cast<double>(to),
                         SweepView::tr("%1 starved to %2")
                             .arg(groupLabel(swept.groups[group].name), amountText(static_cast<double>(to)))});
    }
    return marks;
}

Chart chartOf(const Sweep& swept, const PlotSubject& subject) {
    std::vector<PlottedGroup> groups;
    groups.reserve(swept.groups.size());
    for (const SweptGroup& group : swept.groups) {
        groups.push_back({group.name, group.parent, group.demand > 0 || group.name == swept.request.group});
    }
    for (const Cliff& cliff : swept.cliffs) {
        groups[cliff.group].isNotable = true;
    }
    const std::vector<GroupSeries> allSeries = subject.groupSeries(groups, mostLines);
    std::vector<bool> isShown(groups.size());
    for (const GroupSeries& series : allSeries) {
        for (const std::size_t member : series.members) {
            isShown[member] = true;
        }
    }
    const QString varied = swept.request.axis == SweepAxis::PoolSize ? SweepView::tr("Pool size")
                           : swept.request.axis == SweepAxis::Quota
                               ? SweepView::tr("Quota of %1").arg(groupLabel(swept.request.group))
                               : SweepView::tr("Demand of %1").arg(groupLabel(swept.request.group));
    Panel panel{SweepView::tr("Allocation with all jobs submitted, in %1").arg(subject.units()),
                subject.linesOf(allSeries, [&](const GroupSeries& series) {
                    return sumOf(series, swept.groups, &SweptGroup::allocated);
                })};
    Series points(swept.points.begin(), swept.points.end());
    for (const GroupSeries& series : allSeries) {
        const GroupId group = subject.design.tree.find(series.group);
        const bool isWholeSubtree =
            series.withSubgroups || (group.valid() && subject.design.tree[group].children.empty());
        if (swept.request.axis == SweepAxis::PoolSize && subject.run && isWholeSubtree &&
            subject.selection.contains(series.group)) {
            addPromiseLines(panel, subject, series.group, points);
        }
    }
    return {varied + ", in " + subject.units(),
            0,
            std::move(points),
            {std::move(panel)},
            marksOf(swept, isShown, subject.run ? subject.run.scenario->promises : std::vector<Promise>()),
            toQString(experimentNotice(swept.rules))};
}

} // namespace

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
    constexpr std::int64_t mostSteps = 250'000;
    constexpr std::size_t mostValues = 2'000'000;
    const auto& selected = m_workspace.selection().groups();
    SweepRequest request{static_cast<SweepAxis>(m_axis->currentIndex()), {}, m_from->value(), m_to->value()};
    if (request.axis != SweepAxis::PoolSize && selected.size() == 1) {
        request.group = selected.front();
    }
    request.step = 1 + (request.to - request.from) / mostSteps;
    request.mostPoints =
        std::clamp<std::size_t>(mostValues / m_workspace.document().design()->tree.size(), 2000, 50'000);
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
    if (m_sweep) {
        m_chart->setChart(chartOf(*m_sweep, {m_workspace, m_workspace.simulator().latest()}));
        m_chart->setCursorAt(m_chart->chart()->indexAt(m_cursor.value_or(m_sweep->today)));
    }
}

} // namespace quotalab
