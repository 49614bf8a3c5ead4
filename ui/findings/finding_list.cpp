#include "ui/findings/finding_list.h"

#include "core/promises/promise_words.h"
#include "ui/common/icons.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/findings/finding_words.h"
#include "ui/findings/folding_line.h"
#include "ui/findings/line_bodies.h"

#include <QTimer>

#include <algorithm>

namespace quotalab {

FindingList::FindingList(Workspace& workspace, QWidget* parent) : CardList(parent), m_workspace(workspace) {
    setAccessibleName(tr("Findings"));
    m_refresh.follow(workspace.advisor(), &Advisor::changed);
    m_refresh.follow(workspace.verifier(), &Verifier::changed);
    connect(&workspace.document(), &Document::replaced, this, [this] { m_chosen.reset(); });
}

void FindingList::fill() {
    const Advisor& advisor = m_workspace.advisor();
    const auto& study = advisor.study();
    const auto& result = m_workspace.simulator().result();
    const bool isKnown = study && advisor.isCurrent() && result && result->ledger;
    // Those of the run before stay, greyed, so that the list does not jump with each edit.
    widget()->setEnabled(isKnown);
    if (study && !isKnown && !isEmpty()) {
        return;
    }
    clear();
    m_lines.clear();
    if (!isKnown) {
        add(plainLabel(tr("What goes wrong in the run will show here."), Emphasis::Muted));
        return;
    }

    // The gravest finding leads if it has a fix, because that may mend the promises too.
    const FindingWords words(*result, m_workspace.shares().unit);
    const std::size_t leading = !study->findings.empty() && !study->fixes.front().fixes.empty() ? 1 : 0;
    if (leading > 0) {
        addFinding(0, words);
    }
    addBrokenPromises();
    for (std::size_t index = leading; index < study->findings.size(); ++index) {
        addFinding(index, words);
    }
    if (m_lines.empty()) {
        add(new Card(themedIcon(Icon::Kept, goodColour),
                     tr("No findings in this run. %1").arg(toQString(study->summary))));
        return;
    }
    const auto isChosen = [this](const auto& line) {
        const auto* now = std::get_if<Finding>(&line.first);
        const auto* then = std::get_if<Finding>(&*m_chosen);
        return now && then ? now->kind == then->kind && now->cause == then->cause && now->group == then->group
                           : line.first == *m_chosen;
    };
    if (!m_chosen || !std::holds_alternative<std::monostate>(*m_chosen)) {
        const auto chosen = m_chosen ? std::ranges::find_if(m_lines, isChosen) : m_lines.end();
        (chosen != m_lines.end() ? *chosen : m_lines.front()).second->setUnfolded(true);
    }
}

void FindingList::addFinding(std::size_t index, const FindingWords& words) {
    const Study& study = *m_workspace.advisor().study();
    const Finding& finding = study.findings.at(index);
    const std::vector<Fix>& fixes = study.fixes.at(index).fixes;
    const FoldingLine::Summary summary{finding.of == Harm::None ? themedIcon(Icon::Note, mutedColour)
                                                                : severityIcon(Severity::Warning),
                                       words.headlineOf(finding), words.amountOf(finding),
                                       fixes.empty() ? QString() : tr("Fix: %1").arg(toQString(fixes.front().title))};
    addLine(finding,
            new FoldingLine(summary, [this, index, words] { return createFindingBody(m_workspace, index, words); }));
}

void FindingList::addBrokenPromises() {
    const Verifier& verifier = m_workspace.verifier();
    const std::shared_ptr<const Matrix>& matrix = verifier.matrix();
    for (std::size_t row = 0; verifier.isCurrent() && row < matrix->promises.size(); ++row) {
        if (matrix->statusOf(row) != PromiseStatus::Broken) {
            continue;
        }
        const OpenCell worst{matrix, row, matrix->worstSituationOf(row).value()};
        const auto broken = std::ranges::count(matrix->cells[row], PromiseStatus::Broken,
                                               [](const PromiseCell& cell) { return cell.worst.status; });
        const FoldingLine::Summary summary{
            severityIcon(Severity::Error), tr("Promise broken: %1").arg(toQString(sentenceOf(worst.promise()))),
            tr("%1 at worst").arg(toQString(valueText(worst.promise(), worst.cell().worst.value))),
            tr("in %1 of %2").arg(broken).arg(countText(static_cast<double>(matrix->situations.size()), "situation"))};
        addLine(row, new FoldingLine(summary, [this, worst] { return createPromiseBody(m_workspace, worst); }));
    }
}

void FindingList::addLine(Subject subject, FoldingLine* line) {
    m_lines.emplace_back(std::move(subject), line);
    add(line);
    connect(line, &FoldingLine::clicked, this, [this, line] { unfold(line->isUnfolded() ? line : nullptr); });
}

void FindingList::unfold(const FoldingLine* chosen) {
    m_chosen.emplace();
    for (const auto& [subject, line] : m_lines) {
        line->setUnfolded(line == chosen);
        if (line == chosen) {
            m_chosen = subject;
            // The body has its size only once the layouts have run.
            QTimer::singleShot(20, line, [this, line = line] { ensureWidgetVisible(line, 0, 0); });
        }
    }
}

bool FindingList::unfoldFirst(const std::function<bool(const Subject&)>& isWanted) {
    const auto found = std::ranges::find_if(m_lines, [&](const auto& line) { return isWanted(line.first); });
    if (found == m_lines.end() || !widget()->isEnabled()) {
        return false;
    }
    unfold(found->second);
    found->second->setFocus();
    return true;
}

bool FindingList::unfoldFinding(const std::function<bool(const Finding&)>& isWanted) {
    return unfoldFirst([&](const Subject& subject) {
        const auto* finding = std::get_if<Finding>(&subject);
        return finding && isWanted(*finding);
    });
}

bool FindingList::unfoldPromise() {
    return unfoldFirst([](const Subject& subject) { return std::holds_alternative<std::size_t>(subject); });
}

} // namespace quotalab
