#include "ui/findings/line_bodies.h"

#include "core/promises/promise_words.h"
#include "core/scenario/situations.h"
#include "ui/common/icons.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/findings/finding_words.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QGridLayout>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

#include <numeric>
#include <span>

namespace quotalab {
namespace {

/// Body is a column of rows, each with its buttons at the right.
class Body final : public QWidget {
public:
    Body() : m_rows(new QVBoxLayout(this)) {
        m_rows->setContentsMargins({});
        m_rows->setSpacing(space::usual);
    }

    void addRow(QWidget* content) {
        m_row = new QHBoxLayout;
        m_row->setSpacing(space::usual);
        m_row->addWidget(content, 1);
        m_rows->addLayout(m_row);
    }

    /// The action may remove the body, so it is called from the event loop.
    void addButton(const QString& label, QObject& context, std::function<void()> act) {
        auto* button = new QPushButton(label);
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, &context,
                [&context, act = std::move(act)] { QTimer::singleShot(0, &context, act); });
        m_row->addWidget(button, 0, Qt::AlignTop);
    }

    /// Adds a button that shows and hides the content.
    void addFolded(const QString& label, QWidget* content) {
        auto* button = new QToolButton;
        button->setText(label);
        button->setIcon(themedIcon(Icon::Folded, mutedColour));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(true);
        m_rows->addWidget(button);
        m_rows->addWidget(content);
        content->hide();
        connect(button, &QToolButton::clicked, content, [button, content] {
            content->setVisible(content->isHidden());
            button->setIcon(themedIcon(content->isHidden() ? Icon::Folded : Icon::Unfolded, mutedColour));
        });
    }

private:
    QVBoxLayout* m_rows;
    QHBoxLayout* m_row = nullptr;
};

void showEvidenceOf(const Finding& finding, Workspace& workspace) {
    const Evidence& evidence = finding.evidence;
    Selection& selection = workspace.selection();
    selection.select({finding.group});
    selection.setZoom({});
    selection.setEvidence(evidence);
    if (evidence.plot != EvidencePlot::PoolSize) {
        workspace.setCycle(std::midpoint(evidence.cycles.first, evidence.cycles.last));
    }
    emit workspace.viewRequested(evidence.plot == EvidencePlot::Timeline   ? ViewId::Timeline
                                 : evidence.plot == EvidencePlot::Fairness ? ViewId::Fairness
                                                                           : ViewId::PoolSize);
}

QLabel* configLinesOf(const Fix& fix) {
    QStringList lines;
    std::ranges::transform(fix.lines, std::back_inserter(lines), toQString);
    if (fix.machines != std::vector{config::Machine::CentralManager}) {
        std::vector<std::string> machines;
        std::ranges::transform(fix.machines, std::back_inserter(machines),
                               [](config::Machine machine) { return std::string(nameOf(machine)); });
        lines.prepend(QObject::tr("# On %1").arg(toQString(prose::listed(machines))));
    }
    QLabel* label = plainLabel(lines.join('\n'));
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(fontOf(TextSize::Body).pointSizeF());
    label->setFont(fixed);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setBackgroundRole(QPalette::Window);
    label->setAutoFillBackground(true);
    label->setMargin(space::tight);
    return label;
}

QWidget* createFixRow(const Finding& finding, const Fix& fix, const FindingWords& words) {
    auto* row = new QWidget;
    row->setToolTip(plainToolTip(toQString(fix.effect)));
    row->setAccessibleDescription(toQString(fix.effect));
    QLabel* gain = plainLabel(words.gainOf(finding, fix), Emphasis::Strong);
    tint(*gain, goodColour(row->palette()));
    QLabel* cost = plainLabel(words.costOf(fix));
    auto* grid = new QGridLayout(row);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(space::wide);
    grid->setVerticalSpacing(2);
    grid->addWidget(plainLabel(QObject::tr("Fix: %1").arg(toQString(fix.title)), Emphasis::Strong), 0, 0);
    grid->addWidget(configLinesOf(fix), 1, 0, Qt::AlignTop);
    grid->addWidget(gain, 0, 1);
    grid->addWidget(cost, 1, 1);
    cost->setAlignment(Qt::AlignTop);
    cost->setContentsMargins(0, space::tight, 0, 0);
    grid->setColumnStretch(0, 2);
    grid->setColumnStretch(1, 1);
    return row;
}

void addFix(Body& body, Workspace& workspace, const Finding& finding, const Fix& fix, const FindingWords& words) {
    body.addRow(createFixRow(finding, fix, words));
    body.addButton(QObject::tr("Preview"), workspace, [&workspace, fix] {
        workspace.comparer().preview(fix);
        emit workspace.viewRequested(ViewId::Comparison);
    });
    body.addButton(QObject::tr("Apply"), workspace, [&workspace, fix] { workspace.comparer().apply(fix); });
}

} // namespace

QWidget* createFindingBody(Workspace& workspace, std::size_t index, const FindingWords& words) {
    Advisor& advisor = workspace.advisor();
    const Finding& finding = advisor.study()->findings.at(index);
    const TriedFixes& found = advisor.study()->fixes.at(index);
    auto* body = new Body;
    body->addRow(plainLabel(toQString(finding.message)));
    body->addButton(QObject::tr("Show the evidence"), workspace,
                    [&workspace, finding] { showEvidenceOf(finding, workspace); });
    if (!found.tried && advisor.isBusy()) {
        body->addRow(plainLabel(QObject::tr("Trying fixes…"), Emphasis::Muted));
    } else if (!found.tried) {
        body->addRow(plainLabel(QObject::tr("There was no time to try fixes for this."), Emphasis::Muted));
        body->addButton(QObject::tr("Try fixes"), workspace, [&advisor, index] { advisor.tryFixesFor(index); });
    } else if (found.fixes.empty() && !found.note.empty()) {
        body->addRow(plainLabel(toQString(found.note), Emphasis::Strong));
    }
    if (!found.fixes.empty()) {
        addFix(*body, workspace, finding, found.fixes.front(), words);
    }
    if (found.fixes.size() > 1) {
        // They would push the other findings off the screen.
        auto* others = new Body;
        for (const Fix& fix : std::span(found.fixes).subspan(1)) {
            addFix(*others, workspace, finding, fix, words);
        }
        body->addFolded(found.fixes.size() == 2 ? QObject::tr("Another fix")
                                                : QObject::tr("%1 other fixes").arg(found.fixes.size() - 1),
                        others);
    }
    return body;
}

QWidget* createPromiseBody(Workspace& workspace, const OpenCell& worst) {
    auto* body = new Body;
    body->addRow(plainLabel(toQString(describe(worst.situation()) + ' ' + describe(worst.promise(), worst.cell()))));
    body->addButton(QObject::tr("Show the evidence"), workspace, [&workspace, worst] { workspace.openCell(worst); });
    body->addRow(plainLabel(QObject::tr("Fix: search for the least change to the config that keeps every promise"),
                            Emphasis::Strong));
    body->addButton(QObject::tr("Find a config"), workspace, [&workspace] {
        emit workspace.viewRequested(ViewId::Promises);
        if (!workspace.solver().isBusy()) {
            workspace.solver().start({});
        }
    });
    return body;
}

} // namespace quotalab
