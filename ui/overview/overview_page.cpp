#include "ui/overview/overview_page.h"

#include "core/scenario/experiments.h"
#include "core/scenario/plain.h"
#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/findings/finding_list.h"
#include "ui/overview/hours_bar.h"
#include "ui/overview/tile.h"
#include "ui/plots/run_plot.h"

#include <QBoxLayout>
#include <QSplitter>

namespace quotalab {
namespace {

Chart usageAlone(const PlotSubject& subject) {
    Chart chart = subject.overCycles();
    chart.panels = {usagePanel(subject)};
    return chart;
}

} // namespace

OverviewPage::OverviewPage(Workspace& workspace)
    : m_workspace(workspace), m_promises(new Tile(tr("Promises kept"))), m_use(new Tile(tr("Pool in use"))),
      m_lostWork(new Tile(tr("Lost work"))), m_start(new Tile(tr("Slowest start"))),
      m_assumptions(plainLabel({}, Emphasis::Muted)), m_hours(new HoursBar), m_findings(new FindingList(workspace)) {
    auto* tiles = new QHBoxLayout;
    for (Tile* tile : {m_promises, m_use, m_lostWork, m_start}) {
        tiles->addWidget(tile, 1);
    }
    m_assumptions->setAccessibleName(tr("Assumptions"));
    m_assumptions->setFont(fontOf(TextSize::Caption));

    auto* pictures = new QWidget;
    auto* column = new QVBoxLayout(pictures);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new RunPlot(workspace, tr("Timeline of usage"), usageAlone), 1);
    column->addWidget(m_hours);

    auto* split = new QSplitter(Qt::Vertical);
    split->setObjectName("overview");
    split->setChildrenCollapsible(false);
    split->addWidget(onSurface(pictures));
    split->addWidget(m_findings);
    split->setSizes({1200, 1000});

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(space::usual);
    layout->addLayout(tiles);
    layout->addWidget(m_assumptions);
    layout->addWidget(split, 1);
    setFocusProxy(m_findings);

    leadToCauses();
    connect(m_hours, &HoursBar::chosen, this, &OverviewPage::explain);
    m_refresh.follow(workspace.simulator(), &Simulator::resultChanged);
    m_refresh.follow(workspace.advisor(), &Advisor::changed);
    m_refresh.follow(workspace.verifier(), &Verifier::changed);
}

void OverviewPage::leadToCauses() {
    // Where no finding is behind a figure, the plot that it comes from is the next best thing.
    const auto lead = [this](Tile* tile, ViewId otherwise, auto unfold) {
        connect(tile, &Tile::clicked, this, [this, otherwise, unfold] {
            if (!unfold()) {
                emit m_workspace.viewRequested(otherwise);
            }
        });
    };
    const auto unfoldHarm = [this](Harm harm) {
        return m_findings->unfoldFinding([harm](const Finding& finding) { return finding.of == harm; });
    };
    lead(m_promises, ViewId::Promises, [this] { return m_findings->unfoldPromise(); });
    lead(m_use, ViewId::Losses, [unfoldHarm] { return unfoldHarm(Harm::Unused); });
    lead(m_lostWork, ViewId::Losses, [unfoldHarm] { return unfoldHarm(Harm::LostWork); });
    connect(m_start, &Tile::clicked, this, [this] {
        const std::string group = m_start->figure().group;
        if (m_findings->unfoldFinding(
                [&](const Finding& finding) { return std::ranges::count(finding.groups, group) > 0; })) {
            return;
        }
        emit m_workspace.viewRequested(ViewId::Waiting);
        if (!group.empty()) {
            m_workspace.selection().select({group});
            emit m_workspace.viewRequested(ViewId::Why);
        }
    });
}

void OverviewPage::explain(const CoreHoursPart& part) {
    if (part.kind == CoreHoursPart::Kind::Group) {
        m_workspace.selection().select({part.group});
        emit m_workspace.viewRequested(ViewId::Why);
    } else if (!m_findings->unfoldFinding([&](const Finding& finding) {
                   return part.cause.valid() ? finding.cause == part.cause : finding.of == Harm::LostWork;
               })) {
        emit m_workspace.viewRequested(ViewId::Losses);
    }
}

void OverviewPage::refresh() {
    const auto& result = m_workspace.simulator().result();
    m_hours->setHours(result ? coreHoursOf(*result) : CoreHours(), m_workspace.shares().unit);
    m_promises->setFigure(promisesKept(m_workspace));
    m_use->setFigure(poolInUse(m_workspace));
    m_lostWork->setFigure(workLost(m_workspace));
    m_start->setFigure(slowestStart(m_workspace));

    const Scenario& scenario = m_workspace.document().scenario();
    QStringList sentences;
    std::ranges::transform(assumptionsOf(scenario), std::back_inserter(sentences), toQString);
    sentences.append(toQString(experimentNotice(scenario.experiments.rules())));
    if (!scenario.timing) {
        sentences.append(tr("Timing is ideal, so jobs start without delay."));
    }
    if (scenario.warmUp > 0) {
        sentences.append(
            tr("The first %1 are a warm-up, and are not judged.").arg(toQString(prose::duration(scenario.warmUp))));
    }
    sentences.removeAll(QString());
    m_assumptions->setText(tr("Assumptions: %1").arg(sentences.join(' ')));
    m_assumptions->setVisible(!sentences.isEmpty());
}

} // namespace quotalab
