#include "ui/findings/finding_list.h"

#include "core/scenario/plain.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QLabel>

#include <algorithm>

namespace quotalab {

FindingList::FindingList(Workspace& workspace, QWidget* parent) : CardList(parent), m_workspace(workspace) {
    setAccessibleName(tr("Findings"));
    m_refresh.follow(workspace.advisor(), &Advisor::changed);
}

void FindingList::fill() {
    const Advisor& advisor = m_workspace.advisor();
    const std::vector<Finding>* findings = advisor.study() ? &advisor.study()->findings : nullptr;
    // Those of the run before stay, greyed, so that the list does not jump during a drag.
    widget()->setEnabled(advisor.isCurrent());
    if (findings && !advisor.isCurrent() && !isEmpty()) {
        return;
    }
    clear();
    if (!findings) {
        add(plainLabel(tr("They follow the run."), Emphasis::Muted));
        return;
    }

    for (std::size_t index = 0; index < findings->size(); ++index) {
        addCard(index);
    }
    if (findings->empty()) {
        add(plainLabel(tr("No findings in this run."), Emphasis::Muted));
    }
    add(plainLabel(toQString(advisor.study()->summary), Emphasis::Muted));
    for (const std::string& assumption : assumptionsOf(m_workspace.document().scenario())) {
        add(plainLabel(toQString(assumption), Emphasis::Muted));
    }
}

void FindingList::addCard(std::size_t index) {
    const Finding& finding = m_workspace.advisor().study()->findings.at(index);
    auto* card = new Card(severityIcon(Severity::Warning), toQString(headingOf(finding)));
    card->add(plainLabel(toQString(finding.message)));
    addFixes(*card, index);
    connect(card, &Card::activated, this, [this, finding] { showEvidence(finding); });
    add(card);
}

void FindingList::addFixes(Card& card, std::size_t index) {
    Advisor& advisor = m_workspace.advisor();
    const TriedFixes& found = advisor.study()->fixes[index];
    if (!found.tried && advisor.isBusy()) {
        card.add(plainLabel(tr("Trying fixes…"), Emphasis::Muted));
        return;
    }

    if (!found.tried) {
        card.add({{tr("Try fixes"), [&advisor, index] { advisor.tryFixesFor(index); }}});
    } else if (found.fixes.empty()) {
        card.add(plainLabel(toQString(found.note), Emphasis::Muted));
    }
    for (const Fix& fix : found.fixes) {
        QStringList lines;
        std::ranges::transform(fix.lines, std::back_inserter(lines), toQString);

        const QString title = toQString(fix.title);
        card.add(plainLabel(tr("Fix: %1").arg(title), Emphasis::Strong));
        QLabel* figures = plainLabel(toQString(fix.effect));
        figures->setToolTip(plainToolTip(lines.join('\n')));
        card.add(figures);
        const auto preview = [this, fix] {
            m_workspace.comparer().preview(fix);
            emit m_workspace.viewRequested(ViewId::Comparison);
        };
        card.add({{tr("Preview"), preview}, {tr("Apply"), [this, fix] { m_workspace.comparer().apply(fix); }}});
    }
}

void FindingList::showEvidence(const Finding& finding) {
    const Evidence& evidence = finding.evidence;
    Selection& selection = m_workspace.selection();
    selection.select({finding.group});
    selection.setZoom({});
    selection.setEvidence(evidence);
    if (evidence.plot != EvidencePlot::PoolSize) {
        m_workspace.setCycle(std::midpoint(evidence.cycles.first, evidence.cycles.last));
    }
    emit m_workspace.viewRequested(evidence.plot == EvidencePlot::Timeline   ? ViewId::Timeline
                                   : evidence.plot == EvidencePlot::Fairness ? ViewId::Fairness
                                                                             : ViewId::PoolSize);
}

} // namespace quotalab
