#include "ui/promises/answer_view.h"

#include "core/promises/promise_words.h"
#include "core/solver/answer_words.h"
#include "ui/common/card_list.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/solver.h"

#include <QBoxLayout>
#include <QFontDatabase>

namespace quotalab {
namespace {

/// An answer that cannot be applied has no buttons.
Card* answerCard(const Solver& solver, const QIcon& icon, const QString& heading, std::optional<Card::Button> button) {
    auto* card = new Card(icon, heading);
    card->setFocusPolicy(Qt::NoFocus);
    card->unsetCursor();
    if (button && solver.isCurrent()) {
        card->addToHeading(*button);
    }
    return card;
}

Card* solutionCard(Solver& solver, std::size_t index) {
    const Solution& solution = solver.outcome().value->solutions[index];
    const Card::Button apply{QObject::tr("Apply"), [&solver, index] { solver.apply(index); }};
    Card* card = answerCard(solver, {}, toQString(solution.title),
                            solution.changes.empty() ? std::nullopt : std::optional(apply));
    card->add(plainLabel(toQString(describe(solution.waste))));
    for (const ChangedKnob& change : solution.changes) {
        QLabel* line = plainLabel(toQString(change.line()));
        line->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
        card->add(line);
        if (const std::string reason = reasonFor(change, solver.asked()->promises); !reason.empty()) {
            QLabel* label = plainLabel(toQString(reason), Emphasis::Muted);
            label->setIndent(12);
            card->add(label);
        }
    }
    return card;
}

QStringList nearestValuesOf(const Answer& answer, const std::vector<Promise>& promises) {
    QStringList lines;
    for (std::size_t index = 0; index < answer.nearest.size(); ++index) {
        const std::optional<Promise>& nearest = answer.nearest[index];
        if (nearest != promises[index]) {
            const QString promised = toQString(sentenceOf(promises[index]));
            lines.append(
                nearest ? QObject::tr("\u2022  %1, in place of \"%2\"").arg(toQString(sentenceOf(*nearest)), promised)
                        : QObject::tr("\u2022  Do without \"%1\"").arg(promised));
        }
    }
    return lines;
}

Card* conflictCard(Solver& solver) {
    const Answer& answer = *solver.outcome().value;
    const std::vector<Promise>& promises = solver.asked()->promises;
    const Conflict& conflict = answer.conflict;
    const QStringList nearest = nearestValuesOf(answer, promises);
    const Card::Button adopt{QObject::tr("Adopt the nearest values"), [&solver] { solver.adoptNearest(); }};
    const QString heading = conflict.promises.empty()       ? QObject::tr("Not all promises are kept")
                            : conflict.promises.size() == 1 ? QObject::tr("This promise was not kept")
                                                            : QObject::tr("These promises conflict");
    Card* card = answerCard(solver, severityIcon(Severity::Error), heading,
                            nearest.isEmpty() ? std::nullopt : std::optional(adopt));
    QStringList lines;
    for (const std::size_t index : conflict.promises) {
        lines.append(QStringLiteral(u"\u2022  ") + toQString(sentenceOf(promises[index])));
    }
    if (!lines.isEmpty()) {
        card->add(plainLabel(lines.join('\n') + '\n' + toQString(conflict.reason)));
    }
    if (!nearest.isEmpty()) {
        card->add(plainLabel(QObject::tr("The nearest values, which the config below keeps:"), Emphasis::Strong));
        card->add(plainLabel(nearest.join('\n')));
    }
    return card;
}

} // namespace

QWidget* createAnswerView(Solver& solver) {
    const Answer& answer = *solver.outcome().value;
    auto* view = new QWidget;
    auto* layout = new QVBoxLayout(view);
    layout->setContentsMargins(0, 0, 4, 0);
    if (!solver.isCurrent()) {
        layout->addWidget(plainLabel(solver.isApplied()
                                         ? QObject::tr("Applied. Undo takes it back.")
                                         : QObject::tr("The scenario has changed since this answer, so it cannot be "
                                                       "applied. Solve again, or undo."),
                                     Emphasis::Strong));
    }
    // Once it is applied, the matrix says how the promises stand.
    if (!solver.isApplied()) {
        layout->addWidget(plainLabel(toQString(summaryOf(answer))));
    }
    if (!solver.isApplied() && (!answer.conflict.promises.empty() || !answer.nearest.empty())) {
        layout->addWidget(conflictCard(solver));
    }
    // They stand side by side, so that their costs can be compared.
    auto* solutions = new QHBoxLayout;
    for (std::size_t index = 0; index < answer.solutions.size(); ++index) {
        Card* card = solutionCard(solver, index);
        card->addStretch();
        solutions->addWidget(card, 1);
    }
    layout->addLayout(solutions);
    layout->addStretch();
    return view;
}

} // namespace quotalab
