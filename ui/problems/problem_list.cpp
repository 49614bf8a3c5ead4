#include "ui/problems/problem_list.h"

#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QFileInfo>

#include <algorithm>

namespace quotalab {
namespace {

QString headingOf(const Problem& problem) {
    const Location& where = problem.where;
    QStringList parts{QFileInfo(toQString(where.file)).fileName(), toQString(where.key),
                      where.line > 0 ? ProblemList::tr("line %1").arg(where.line) : QString()};
    parts.removeAll(QString());
    const QString kind = problem.severity == Severity::Error ? ProblemList::tr("Error") : ProblemList::tr("Warning");
    return parts.isEmpty() ? kind : ProblemList::tr("%1 in %2").arg(kind, parts.join(", "));
}

} // namespace

ProblemList::ProblemList(Workspace& workspace, QWidget* parent) : CardList(parent), m_workspace(workspace) {
    setAccessibleName(tr("Problems"));
    m_refresh.follow(workspace, &Workspace::problemsChanged);
}

void ProblemList::fill() {
    constexpr std::size_t mostCards = 40;
    const Diagnoses diagnoses = m_workspace.diagnoses();
    if (m_shown == problemsOf(diagnoses)) {
        return;
    }
    m_shown = problemsOf(diagnoses);
    clear();
    for (std::size_t index = 0; index < std::min(diagnoses.size(), mostCards); ++index) {
        addCard(diagnoses[index]);
    }
    if (diagnoses.empty()) {
        add(plainLabel(tr("No problems in the config."), Emphasis::Muted));
    } else if (diagnoses.size() > mostCards) {
        add(plainLabel(tr("%1 more will show as these are mended.").arg(diagnoses.size() - mostCards),
                       Emphasis::Muted));
    }
}

void ProblemList::addCard(const Diagnosis& diagnosis) {
    const Problem& problem = diagnosis.problem;
    auto* card = new Card(severityIcon(problem.severity), headingOf(problem));
    card->add(plainLabel(toQString(problem.message)));
    if (diagnosis.remedy) {
        card->add({{toQString(diagnosis.remedy->label), [this, problem] { mend(problem); }}});
    }
    connect(card, &Card::activated, this, [this, where = problem.where, groups = diagnosis.groups] {
        if (!groups.empty()) {
            m_workspace.selection().select(groups);
        }
        emit m_workspace.locationRequested(where);
    });
    add(card);
}

void ProblemList::mend(const Problem& problem) {
    // A remedy fits one version of the text, and the card may have outlived edits elsewhere in it.
    Document& document = m_workspace.document();
    const auto current = std::ranges::find(document.diagnoses(), problem, &Diagnosis::problem);
    if (current != document.diagnoses().end() && current->remedy) {
        const Remedy remedy = *current->remedy;
        document.changeGroups(remedy.apply(document.scenario().config),
                              tr("fix: %1").arg(literalLabel(toQString(remedy.label))));
    }
}

} // namespace quotalab
