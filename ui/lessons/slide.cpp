#include "ui/lessons/slide.h"

#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/lessons/lesson_session.h"
#include "ui/lessons/lesson_stage.h"
#include "ui/lessons/slide_figure.h"
#include "ui/lessons/slide_views.h"
#include "ui/lessons/step_paragraphs.h"
#include "ui/plots/run_plot.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QShortcut>
#include <QTabBar>

#include <algorithm>

namespace quotalab {

Slide::Slide(Workspace& workspace, LessonSession& session, GroupMenu& groupMenu, ViewId first, QWidget* parent)
    : QWidget(parent, Qt::Window), m_workspace(workspace), m_session(session), m_title(plainLabel()),
      m_lead(new TextSheet(tr("The step"))), m_side(new TextSheet(tr("The key figure and the change"))),
      m_tabs(new QTabBar), m_keys(plainLabel({}, Emphasis::Muted)),
      m_views(new SlideViews(workspace, groupMenu, *m_tabs)), m_stage(new LessonStage(session, m_views)) {
    workspace.watch(m_jobs);
    setWindowTitle(tr("Presentation – Quotalab"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFocusPolicy(Qt::StrongFocus);
    m_title->setWordWrap(false);
    m_keys->setWordWrap(false);
    m_keys->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_tabs->setAccessibleName(tr("Views"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_tabs);
    foot->addWidget(m_keys, 1);
    auto* middle = new QHBoxLayout;
    middle->addWidget(m_stage, 7);
    middle->addWidget(m_side, 3);
    m_stage->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addWidget(m_title);
    layout->addWidget(m_lead, 2);
    layout->addLayout(middle, 13);
    layout->addLayout(foot);
    addKeys();

    connect(m_tabs, &QTabBar::tabBarClicked, &session, &LessonSession::uncover);
    connect(m_views, &SlideViews::viewAdded, this, [this] {
        m_stage->markPlots();
        refresh();
    });
    connect(&workspace, &Workspace::viewRequested, m_views, &SlideViews::showView);
    connect(&workspace.document(), &Document::replaced, this, [this] { m_opening = {}; });
    connect(&workspace.simulator(), &Simulator::resultChanged, this, &Slide::followRuns);
    connect(&workspace.comparer(), &Comparer::changed, this, &Slide::followRuns);
    connect(&session, &LessonSession::changed, this, &Slide::followRuns);
    connect(&workspace, &Workspace::cycleChanged, this, &Slide::refresh);
    connect(&workspace.selection(), &Selection::changed, this, &Slide::refresh);
    m_views->showView(ViewId::Timeline);
    m_views->showView(first);
    followRuns();
    setFocus();
}

void Slide::addKeys() {
    const auto bind = [this](std::initializer_list<QKeySequence> keys, const auto& act) {
        for (const QKeySequence& key : keys) {
            new QShortcut(key, this, this, act);
        }
    };
    // A presenter's remote control sends the page keys.
    bind({Qt::Key_Right, Qt::Key_Down, Qt::Key_PageDown, Qt::Key_Space}, [this] { goOn(1); });
    bind({Qt::Key_Left, Qt::Key_Up, Qt::Key_PageUp}, [this] { goOn(-1); });
    bind({Qt::Key_V, tr("Ctrl+Tab")}, [this] { turnView(1); });
    bind({tr("Shift+V"), tr("Ctrl+Shift+Tab")}, [this] { turnView(-1); });
    bind({Qt::Key_Escape, Qt::Key_F11}, [this] { close(); });
    bind({tr("Ctrl+Z")}, [this] { m_workspace.document().undoStack().undo(); });
    bind({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")}, [this] { m_workspace.document().undoStack().redo(); });
}

void Slide::goOn(int direction) {
    constexpr std::size_t stopsInARun = 40;
    if (m_session.lesson()) {
        direction > 0 ? m_session.advance() : m_session.goBack();
    } else if (const RunSnapshot& run = m_workspace.simulator().latest()) {
        const std::size_t stride = std::max<std::size_t>(run.cycles() / stopsInARun, 1);
        const std::size_t cycle = m_workspace.cycle();
        m_workspace.setCycle(direction > 0 ? std::min(cycle + stride, run.cycles() - 1)
                                           : cycle - std::min(stride, cycle));
    }
}

void Slide::turnView(int direction) {
    m_session.uncover();
    m_tabs->setCurrentIndex((m_tabs->currentIndex() + m_tabs->count() + direction) % m_tabs->count());
}

void Slide::closeEvent(QCloseEvent* event) {
    QWidget::closeEvent(event);
    emit closed();
}

void Slide::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    const int line = std::max(std::min(height() / 38, width() / 64), 10);
    const auto scaled = [this, line](double scale, bool isBold = false) {
        QFont type;
        type.setPointSizeF(scale * line * 72 / logicalDpiY());
        type.setBold(isBold);
        return type;
    };
    m_title->setFont(scaled(1.3, true));
    m_lead->setFont(scaled(1));
    m_side->setFont(scaled(1));
    m_stage->setFont(scaled(0.8));
    m_tabs->setFont(scaled(0.62));
    m_keys->setFont(scaled(0.62));
    layout()->setContentsMargins(line, 2 * line / 3, line, line / 4);
    layout()->setSpacing(line / 2);
}

const RunSnapshot& Slide::before() const {
    return m_workspace.comparer().baseline() ? m_workspace.comparer().baseline() : m_opening;
}

void Slide::followRuns() {
    const RunSnapshot& now = m_workspace.simulator().latest();
    if (!m_opening && now && !now.isPartial) {
        m_opening = now;
    }
    if (m_session.lesson() || !before() || !now || before().scenario == now.scenario) {
        m_jobs.drop();
        m_changes = {};
    } else if (!now.isPartial) {
        m_jobs.start(
            [from = before().scenario, to = now.scenario](const Progress&) { return changesBetween(*from, *to); },
            [this](ScenarioChanges changes) {
                m_changes = std::move(changes);
                refresh();
            });
    }
    refresh();
}

void Slide::refresh() {
    const bool hasLesson = m_session.lesson() != nullptr;
    m_lead->setVisible(hasLesson && !m_session.isAtRecap());
    m_side->setVisible(!m_session.isAtRecap());
    m_keys->setText((hasLesson ? tr("→ on   ← back") : tr("← → time")) + tr("   V view   Esc leave"));
    hasLesson ? showLesson() : showScenario();
}

void Slide::showLesson() {
    m_title->setText(placeInLesson(m_session));
    m_lead->setParagraphs(textOfStep(m_session) + taskOfStep(m_session));
    Paragraphs figure;
    if (m_session.step().figure) {
        figure = {{toQString(m_session.step().figure->label), Paragraph::Style::Caption},
                  {figureOfStep(m_session), Paragraph::Style::Figure}};
    } else if (!m_session.isVeiled()) {
        figure = slideFigureOf(m_workspace, m_workspace.comparer().baseline()).paragraphs();
    }
    // What led up to the step has been read by the time of the answer, which needs the room.
    const Paragraphs setup = m_session.isAnswered() ? Paragraphs() : setupOfStep(m_session);
    m_side->setParagraphs(figure + resultOfStep(m_session) + changeOfStep(m_session) + setup);
}

void Slide::showScenario() {
    const Document& document = m_workspace.document();
    const QString title = toQString(document.scenario().title);
    m_title->setText(title.isEmpty() ? QFileInfo(document.origin().fileName).fileName() : title);
    const RunSnapshot earlier = m_changes.empty() ? RunSnapshot() : before();
    const SlideFigure figure = slideFigureOf(m_workspace, earlier);
    const bool isPinned = static_cast<bool>(m_workspace.comparer().baseline());
    m_side->setParagraphs(figure.paragraphs() + summaryOfRun(m_workspace) +
                          paragraphsOf(isPinned ? tr("Changed since the baseline") : tr("Changed"), m_changes));
    for (RunPlot* plot : m_views->findChildren<RunPlot*>()) {
        plot->shareAxesWith({earlier});
        plot->markPoint(figure.group.empty() ? std::optional<Callout>()
                                             : Callout{figure.now.toStdString(), figure.group});
    }
}

} // namespace quotalab
