#include "ui/overview/verdict_strip.h"

#include "ui/common/icons.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/document/workspace.h"
#include "ui/findings/finding_words.h"
#include "ui/overview/key_figures.h"
#include "ui/plots/run_plot.h"
#include "ui/promises/verdict.h"

#include <QBoxLayout>
#include <QToolButton>

namespace quotalab {
namespace {

QToolButton* verdictButton(Workspace& workspace, ViewId leadsTo) {
    auto* button = new QToolButton;
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFocusPolicy(Qt::TabFocus);
    button->setMinimumWidth(1);
    QObject::connect(button, &QToolButton::clicked, &workspace,
                     [&workspace, leadsTo] { emit workspace.viewRequested(leadsTo); });
    return button;
}

} // namespace

VerdictStrip::VerdictStrip(Workspace& workspace)
    : m_workspace(workspace), m_promises(verdictButton(workspace, ViewId::Promises)),
      m_use(verdictButton(workspace, ViewId::Overview)), m_finding(verdictButton(workspace, ViewId::Findings)),
      m_timeline(new TimelineStrip(workspace)) {
    setAccessibleName(tr("Verdict"));
    QFont bold;
    bold.setBold(true);
    m_promises->setFont(bold);
    m_use->setIcon(themedIcon(Icon::Overview, mutedColour));
    m_timeline->setFixedHeight(6 * fontMetrics().height());
    auto* line = new QHBoxLayout;
    line->setSpacing(space::wide);
    for (QToolButton* button : {m_promises, m_use, m_finding}) {
        line->addWidget(button);
    }
    line->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(line);
    layout->addWidget(m_timeline);
    m_refresh.follow(workspace.simulator(), &Simulator::resultChanged);
    m_refresh.follow(workspace.advisor(), &Advisor::changed);
    m_refresh.follow(workspace.verifier(), &Verifier::changed);
}

void VerdictStrip::setTimelineShown(bool isShown) {
    m_timeline->setVisible(isShown);
}

void VerdictStrip::refresh() {
    const Verifier& verifier = m_workspace.verifier();
    const Tone tone = verifier.state() == Verifier::State::Refused ? Tone::Harm : promisesKept(m_workspace).tone;
    m_promises->setText(verdictOf(verifier));
    m_promises->setIcon(tone == Tone::Harm   ? severityIcon(Severity::Error)
                        : tone == Tone::Good ? themedIcon(Icon::Kept, goodColour)
                                             : themedIcon(Icon::Promises, mutedColour));
    // What was said of the run before stays, greyed, so that the line does not jump with each edit.
    const KeyFigure use = poolInUse(m_workspace);
    const Simulator& simulator = m_workspace.simulator();
    m_use->setEnabled(!use.value.isEmpty());
    if (!use.value.isEmpty() || !simulator.result()) {
        m_use->setText(use.value.isEmpty() ? use.detail : tr("%1 of the pool in use").arg(use.value));
    }
    const auto& study = m_workspace.advisor().study();
    const bool isKnown = study && m_workspace.advisor().isCurrent() && simulator.result() && simulator.result()->ledger;
    m_finding->setVisible(study.has_value());
    m_finding->setEnabled(isKnown);
    if (!isKnown) {
        return;
    }
    if (study->findings.empty()) {
        m_finding->setIcon(themedIcon(Icon::Kept, goodColour));
        m_finding->setText(tr("No findings"));
        return;
    }
    const Finding& first = study->findings.front();
    const QString headline = FindingWords(*simulator.result(), m_workspace.shares().unit).headlineOf(first);
    m_finding->setIcon(first.of == Harm::None ? themedIcon(Icon::Note, mutedColour) : severityIcon(Severity::Warning));
    m_finding->setText(literalLabel(
        study->findings.size() > 1 ? tr("%1 (1 of %2 findings)").arg(headline, QString::number(study->findings.size()))
                                   : headline));
}

} // namespace quotalab
