#include "ui/lessons/lesson_stage.h"

#include "core/analysis/series.h"
#include "core/base/text.h"
#include "core/lessons/scenario_parts.h"
#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/lessons/lesson_session.h"
#include "ui/lessons/step_paragraphs.h"
#include "ui/plots/run_plot.h"

#include <QGridLayout>
#include <QPushButton>

namespace quotalab {
namespace {

constexpr int coverMargin = 2 * space::wide;

/// Returns a page that shows the layout on a sheet.
QWidget* coverOf(QLayout* layout) {
    auto* content = new QWidget;
    layout->setContentsMargins(coverMargin, coverMargin, coverMargin, coverMargin);
    layout->setSpacing(coverMargin);
    content->setLayout(layout);
    auto* cover = new QWidget;
    auto* frame = new QGridLayout(cover);
    frame->setContentsMargins(space::wide, space::usual, space::wide, space::usual);
    frame->addWidget(onSurface(content));
    return cover;
}

bool isInUse(const Result& result, const std::string& group, std::size_t cycle) {
    const std::optional<std::size_t> row = group.empty() ? std::nullopt : findGroup(result, group);
    return row && cycle < result.time.size() && seriesOf(result, *row, &GroupResult::usage, Extent::Subtree)[cycle] > 0;
}

std::optional<Callout> calloutOfStep(const LessonSession& session) {
    if (!session.lesson() || !session.now().value) {
        return {};
    }
    const LessonStep& step = session.step();
    const StepOutcome& outcome = *session.now().value;
    if (outcome.mark) {
        return Callout{outcome.mark->label, step.group, static_cast<double>(outcome.mark->cycles.last + 1)};
    }
    // A ring needs a band or a line to stand on. Otherwise the cursor alone marks the point.
    const bool hasBand = isInUse(*outcome.resultAfter, step.group, step.cycle);
    if (step.figure && hasBand && (step.hasChange() || !session.canReveal())) {
        return Callout{step.figure->label + ": " + outcome.figureAfter, step.group, static_cast<double>(step.cycle)};
    }
    return {};
}

} // namespace

LessonStage::LessonStage(LessonSession& session, QWidget* views)
    : m_session(session), m_views(views), m_config(new TextSheet(tr("The lesson's config"))),
      m_pool(new TextSheet(tr("The lesson's pool and jobs"))), m_recapText(new TextSheet(tr("Recap"))),
      m_nextLesson(new QPushButton), m_veil(createVeil()), m_recap(createRecap()) {
    for (QWidget* page : {m_views, m_veil, m_recap}) {
        addWidget(page);
    }
    for (TextSheet* sheet : {m_config, m_pool, m_recapText}) {
        sheet->setLargestScale(sheet == m_recapText ? 1.5 : 1.25);
    }
    connect(&session, &LessonSession::changed, this, &LessonStage::refresh);
    refresh();
}

QWidget* LessonStage::createVeil() {
    auto* grid = new QGridLayout;
    grid->addWidget(
        plainLabel(tr("Predict first. The picture comes with the answer, and this is all that it is made of."),
                   Emphasis::Strong),
        0, 0, 1, 2);
    grid->addWidget(m_config, 1, 0);
    grid->addWidget(m_pool, 1, 1);
    grid->setRowStretch(1, 1);
    return coverOf(grid);
}

QWidget* LessonStage::createRecap() {
    markAsMainAction(*m_nextLesson);
    connect(m_nextLesson, &QPushButton::clicked, &m_session, &LessonSession::requestNextLesson);
    auto* grid = new QGridLayout;
    grid->addWidget(m_recapText, 0, 0);
    grid->addWidget(m_nextLesson, 1, 0, Qt::AlignLeft);
    grid->setRowStretch(0, 1);
    return coverOf(grid);
}

void LessonStage::refresh() {
    if (m_session.isAtRecap()) {
        m_recapText->setParagraphs(recapOf(m_session));
        m_nextLesson->setText(tr("Next lesson: %1").arg(literalLabel(m_session.nextTitle())));
        m_nextLesson->setVisible(!m_session.nextTitle().isEmpty());
    } else if (m_session.isVeiled()) {
        showFacts();
    }
    setCurrentWidget(m_session.isAtRecap() ? m_recap : m_session.isVeiled() ? m_veil : m_views);
    markPlots();
}

void LessonStage::showFacts() {
    constexpr std::size_t mostFacts = 200;
    const Scenario& scenario = m_session.step().before;
    Paragraphs config{{tr("The config"), Paragraph::Style::Caption}};
    for (const std::string_view line : splitAtAny(scenario.config.text, "\r\n")) {
        config.push_back({toQString(line), Paragraph::Style::Code});
    }
    Paragraphs pool{{tr("The pool and the jobs"), Paragraph::Style::Caption}};
    for (const ScenarioPart& part : partsOf(scenario)) {
        pool.push_back({toQString(part.sentence)});
    }
    for (Paragraphs* facts : {&config, &pool}) {
        if (facts->size() > mostFacts) {
            facts->resize(mostFacts);
            facts->push_back({"…"});
        }
    }
    m_config->setParagraphs(std::move(config));
    m_pool->setParagraphs(std::move(pool));
}

void LessonStage::markPlots() {
    const bool hasLesson = m_session.lesson() != nullptr;
    for (ChartView* chart : m_views->findChildren<ChartView*>()) {
        auto* plot = qobject_cast<RunPlot*>(chart);
        if (!plot) {
            // Such a chart cannot be drawn ahead for the run to come, so it keeps the scale that it had before.
            chart->holdAxes(hasLesson && m_session.isAnswered());
        } else if (!qobject_cast<TimelineStrip*>(plot)) {
            plot->markPoint(calloutOfStep(m_session));
            plot->shareAxesWith(hasLesson ? m_session.runs() : std::vector<RunSnapshot>());
        }
    }
}

} // namespace quotalab
