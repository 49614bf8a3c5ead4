#include "ui/promises/solve_panel.h"

#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/notation.h"
#include "ui/promises/answer_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollBar>

namespace quotalab {
namespace {

QString bestSoFar(const Solver& solver) {
    const SolveStatus& status = solver.status();
    if (status.configsTried == 0) {
        return SolvePanel::tr("Trying today's config…");
    }
    QStringList lines{SolvePanel::tr("%1 tried. The best so far keeps %2 of %3, %4")
                          .arg(countText(static_cast<double>(status.configsTried), "config"),
                               QString::number(status.promisesKept),
                               countText(static_cast<double>(solver.asked()->promises.size()), "promise"),
                               status.lines.empty() ? SolvePanel::tr("and is today's.") : SolvePanel::tr("with:"))};
    std::ranges::transform(status.lines, std::back_inserter(lines), toQString);
    return lines.join('\n');
}

QString whyNoAnswer(const Solver& solver) {
    QStringList errors;
    for (const Problem& problem : solver.outcome().problems) {
        if (problem.severity == Severity::Error) {
            errors.append(toQString(problem.message));
        }
    }
    if (!errors.isEmpty()) {
        return SolvePanel::tr("The search could not begin.") + '\n' + errors.join('\n');
    }
    return solver.isCurrent()
               ? SolvePanel::tr("The search was stopped before it had tried today's config.")
               : SolvePanel::tr("Solve looks for the least change to the config that keeps every promise in every "
                                "situation. Nothing changes until you apply what it finds.");
}

} // namespace

SolvePanel::SolvePanel(Workspace& workspace)
    : m_workspace(workspace), m_solve(new QPushButton), m_mayPreempt(new QCheckBox(tr("May preempt"))),
      m_mayDrain(new QCheckBox(tr("May drain"))), m_keep(new QLineEdit), m_progress(new QProgressBar),
      m_area(scrolled(new QWidget)) {
    m_solve->setAutoDefault(true);
    m_mayPreempt->setChecked(true);
    m_mayPreempt->setToolTip(tr("Whether the config may evict running jobs"));
    m_mayDrain->setChecked(true);
    m_mayDrain->setToolTip(tr("Whether the config may have condor_defrag empty machines"));
    m_keep->setAccessibleName(tr("Knobs to keep"));
    m_keep->setPlaceholderText(tr("Knobs to keep as they are"));
    m_keep->setToolTip(tr("Such as \"CLAIM_WORKLIFE, GROUP_QUOTA_*\". A star stands for all that begin so."));
    m_keep->setAcceptDrops(false);
    m_progress->setAccessibleName(tr("Solving"));

    auto* controls = new QHBoxLayout;
    for (QWidget* control : QWidgetList{m_solve, m_mayPreempt, m_mayDrain, m_keep}) {
        controls->addWidget(control);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 4, 4);
    layout->addLayout(controls);
    layout->addWidget(m_progress);
    layout->addWidget(m_area, 1);

    connect(m_solve, &QPushButton::clicked, this, &SolvePanel::startOrStop);
    connect(m_keep, &QLineEdit::returnPressed, m_solve, &QPushButton::click);
    connect(&workspace.solver().jobs(), &JobRunner::progressed, m_progress, &QProgressBar::setValue);
    // The signal's receiver may resize the panel, which must not happen in the middle of a layout.
    connect(
        m_area->verticalScrollBar(), &QScrollBar::rangeChanged, this,
        [this] {
            if (const int hidden = m_area->verticalScrollBar()->maximum();
                hidden > 0 && QApplication::mouseButtons() == Qt::NoButton) {
                emit overflowed(hidden);
            }
        },
        Qt::QueuedConnection);
    m_refresh.follow(workspace.solver(), &Solver::changed);
}

void SolvePanel::startOrStop() {
    Solver& solver = m_workspace.solver();
    if (solver.isBusy()) {
        solver.stop();
    } else {
        solver.start({.keep = notation::names().read(m_keep->text()).value,
                      .mayPreempt = m_mayPreempt->isChecked(),
                      .mayDrain = m_mayDrain->isChecked()});
    }
}

void SolvePanel::refresh() {
    const Solver& solver = m_workspace.solver();
    m_solve->setText(solver.isBusy() ? tr("Stop and keep the best") : tr("Solve"));
    m_solve->setEnabled(solver.isBusy() || !m_workspace.document().scenario().promises.empty());
    for (QWidget* option : QWidgetList{m_mayPreempt, m_mayDrain, m_keep}) {
        option->setEnabled(!solver.isBusy());
    }
    m_progress->setVisible(solver.isBusy());
    m_progress->setFormat(toQString(solver.status().stage));

    if (m_area->isAncestorOf(focusWidget())) {
        m_solve->setFocus();
    }
    const int scrolledTo = solver.isBusy() ? m_area->verticalScrollBar()->value() : 0;
    // The old body may be in the middle of the click that led here.
    m_area->takeWidget()->deleteLater();
    m_area->setWidget(createBody());
    m_area->verticalScrollBar()->setValue(scrolledTo);
    QWidget* previous = m_keep;
    for (QPushButton* button : m_area->findChildren<QPushButton*>()) {
        setTabOrder(std::exchange(previous, button), button);
    }
}

QWidget* SolvePanel::createBody() const {
    Solver& solver = m_workspace.solver();
    if (solver.outcome().value) {
        return createAnswerView(solver);
    }
    QLabel* text = plainLabel(wrappable(solver.isBusy() ? bestSoFar(solver) : whyNoAnswer(solver)));
    text->setAlignment(Qt::AlignTop);
    return text;
}

} // namespace quotalab
