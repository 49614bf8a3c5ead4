#include "ui/promises/situation_notice.h"

#include "core/promises/promise_words.h"
#include "core/scenario/situations.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <QGridLayout>
#include <QPainter>
#include <QPushButton>

#include <algorithm>

namespace quotalab {
namespace {

/// Finds the cell again after edits, if the matrix is up to date and still has it.
std::optional<OpenCell> sameCellIn(const Verifier& verifier, const OpenCell& opened) {
    if (!verifier.isCurrent()) {
        return {};
    }
    const Matrix& matrix = *verifier.matrix();
    const auto row = std::ranges::find(matrix.promises, opened.promise());
    const auto column = std::ranges::find(matrix.situations, opened.situation());
    if (row == matrix.promises.end() || column == matrix.situations.end()) {
        return {};
    }
    return OpenCell{verifier.matrix(), static_cast<std::size_t>(row - matrix.promises.begin()),
                    static_cast<std::size_t>(column - matrix.situations.begin())};
}

} // namespace

SituationNotice::SituationNotice(Workspace& workspace)
    : m_workspace(workspace), m_situation(plainLabel({}, Emphasis::Strong)), m_verdict(plainLabel()) {
    setAccessibleName(tr("Situation"));
    auto* back = new QPushButton(tr("Back to my scenario"));
    back->setAutoDefault(true);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(12, 4, 8, 4);
    grid->setVerticalSpacing(1);
    grid->addWidget(m_situation, 0, 0);
    grid->addWidget(m_verdict, 1, 0);
    grid->addWidget(back, 0, 1, 2, 1);
    grid->setColumnStretch(0, 1);
    connect(back, &QPushButton::clicked, &workspace, &Workspace::closeCell);
    connect(&workspace.simulator(), &Simulator::subjectChanged, this, &SituationNotice::refresh);
    connect(&workspace.verifier(), &Verifier::changed, this, &SituationNotice::refresh);
    hide();
}

void SituationNotice::refresh() {
    const std::optional<OpenCell>& open = m_workspace.simulator().openCell();
    setVisible(open.has_value());
    if (!open) {
        return;
    }
    m_situation->setText(tr("The figures and plots show the situation \"%1\". %2")
                             .arg(toQString(open->situation().name), toQString(describe(open->situation()))));
    const std::optional<OpenCell> now = sameCellIn(m_workspace.verifier(), *open);
    if (!now) {
        m_verdict->setText(tr("Your edits go to your own scenario, and this situation follows them."));
        return;
    }
    // The cause is long, and Why? is beside the plots.
    PromiseCell figures = now->cell();
    figures.cause.clear();
    m_verdict->setText(tr("%1: %2. %3")
                           .arg(toQString(sentenceOf(now->promise())), toQString(nameOf(figures.worst.status)),
                                toQString(describe(now->promise(), figures))));
}

void SituationNotice::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), blend(palette().color(QPalette::Base), accentColour(palette()), 0.15F));
    painter.fillRect(0, 0, 4, height(), accentColour(palette()));
}

} // namespace quotalab
