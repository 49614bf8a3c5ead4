#include "ui/runs/speed_view.h"

#include "ui/common/figure_table.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QDeadlineTimer>
#include <QVBoxLayout>

#include <array>

namespace quotalab {
namespace {

struct TimedRun {
    RunProfile profile;
    double cycles = 0;
};

/// Of as many cycles as end within a few seconds. Nothing if not even one does.
std::optional<TimedRun> timeRun(const Scenario& scenario, MatchStrategy strategy, const Progress& progress) {
    const QDeadlineTimer deadline(4000);
    const auto inTime = [&](std::int64_t done, std::int64_t total) {
        return progress(done, total) && !deadline.hasExpired();
    };
    const auto result = simulate(scenario, {.progress = inTime, .strategy = strategy, .profile = true}).value;
    if (!result || result->time.empty()) {
        return {};
    }
    return TimedRun{*result->profile, static_cast<double>(result->time.size())};
}

std::vector<FigureRow> rowsOf(const std::array<std::optional<TimedRun>, 2>& timings) {
    std::vector<FigureRow> rows;
    const auto add = [&](const QString& name, const std::function<double(const TimedRun&)>& figure) {
        FigureRow& row = rows.emplace_back(FigureRow{name, {}});
        for (const auto& timing : timings) {
            row.figures.push_back(timing ? std::optional(figure(*timing)) : std::nullopt);
        }
    };
    add(SpeedView::tr("Evaluations a cycle"),
        [](const TimedRun& run) { return static_cast<double>(run.profile.evaluations) / run.cycles; });
    add(SpeedView::tr("Steps of the evaluator a cycle"),
        [](const TimedRun& run) { return static_cast<double>(run.profile.steps) / run.cycles; });
    add(SpeedView::tr("Matches a second"),
        [](const TimedRun& run) { return static_cast<double>(run.profile.matches) / run.profile.totalSeconds(); });
    add(SpeedView::tr("Milliseconds a cycle"),
        [](const TimedRun& run) { return 1000 * run.profile.totalSeconds() / run.cycles; });
    for (const PhaseName& phase : phaseNames) {
        add("    " + toQString(phase.meaning),
            [&](const TimedRun& run) { return 1000 * run.profile[phase.phase] / run.cycles; });
    }
    add(SpeedView::tr("Cycles timed"), &TimedRun::cycles);
    return rows;
}

} // namespace

SpeedView::SpeedView(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_note(plainLabel({}, Emphasis::Muted)),
      m_table(new FigureTable(tr("Time per phase"), {{}, {tr("Autoclustered")}, {tr("Every pair, as HTCondor")}})) {
    workspace.watch(m_jobs);
    connect(&m_jobs, &JobRunner::abandoned, this, [this] { m_note->setText(tr("This was not finished.")); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 2, 0);
    layout->setSpacing(2);
    layout->addWidget(m_note);
    layout->addWidget(m_table);
    m_table->setTextElideMode(Qt::ElideRight);
    setFocusProxy(m_table);
    connect(&workspace.document(), &Document::changed, &m_jobs, &JobRunner::drop);
    m_refresh.follow(workspace.simulator(), &Simulator::resultChanged);
}

void SpeedView::measure() {
    const Simulator& simulator = m_workspace.simulator();
    m_note->setText(simulator.latest() ? tr("Timing…") : simulator.absence());
    m_table->setRows({});
    if (!simulator.latest() || !simulator.isCurrent()) {
        return;
    }
    m_jobs.start(
        [scenario = simulator.latest().scenario](const Progress& progress) {
            return std::array{timeRun(*scenario, MatchStrategy::Classes, progress),
                              timeRun(*scenario, MatchStrategy::EveryPair, progress)};
        },
        [this](const std::array<std::optional<TimedRun>, 2>& timings) {
            m_note->setText(tr("Quotalab's own CPU times. They show relative cost, not a real negotiator's seconds.") +
                            (timings[1] ? QString() : tr(" With every pair, not one cycle ended in time.")));
            m_table->setRows(rowsOf(timings));
        });
}

} // namespace quotalab
