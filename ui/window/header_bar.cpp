#include "ui/window/header_bar.h"

#include "ui/common/icons.h"
#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/window/file_actions.h"
#include "ui/window/run_controls.h"
#include "ui/window/run_length_field.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace quotalab {
namespace {

QToolButton* factButton(Workspace& workspace, ViewId leadsTo, const QString& help) {
    auto* button = new QToolButton;
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setToolTip(help);
    QObject::connect(button, &QToolButton::clicked, &workspace,
                     [&workspace, leadsTo] { emit workspace.viewRequested(leadsTo); });
    return button;
}

} // namespace

HeaderBar::HeaderBar(Workspace& workspace, const FileActions& files, const RunControls& run,
                     const QList<QAction*>& undoAndRedo)
    : m_workspace(workspace), m_name(headingLabel({})),
      m_size(factButton(workspace, ViewId::Pool, tr("The pool as the run starts"))),
      m_version(factButton(workspace, ViewId::Settings, tr("The release whose rules are simulated"))),
      m_problems(factButton(workspace, ViewId::Problems, tr("What is wrong in the config and the scenario (F8)"))) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(space::wide, space::usual - 2, space::wide, space::usual - 1);
    line->setSpacing(space::tight);
    addFacts(*line, run);
    line->addStretch();
    for (const QList<QAction*>& actions :
         {QList{files.openAction(), files.saveAction()}, undoAndRedo, QList{run.runAction(), run.stopAction()}}) {
        for (QAction* action : actions) {
            line->addWidget(iconButton(action));
        }
        line->addSpacing(space::usual);
    }
    addMainActions(*line, files, run);

    connect(&workspace, &Workspace::sharesChanged, this, &HeaderBar::showFacts);
    connect(&workspace.document(), &Document::fileStateChanged, this, &HeaderBar::showFacts);
    connect(&workspace, &Workspace::problemsChanged, this, &HeaderBar::showProblems);
    showFacts();
    showProblems();
}

void HeaderBar::addFacts(QBoxLayout& line, const RunControls& run) {
    auto* length = new RunLengthField(m_workspace);
    connect(&run, &RunControls::aboutToRun, length, &RunLengthField::confirm);
    auto* label = new QLabel(tr("run f&or"));
    label->setBuddy(length);
    m_problems->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    line.addWidget(m_name);
    line.addSpacing(space::wide);
    line.addWidget(m_size);
    line.addWidget(label);
    line.addWidget(length);
    line.addSpacing(space::tight);
    line.addWidget(m_version);
    line.addWidget(m_problems);
}

void HeaderBar::addMainActions(QBoxLayout& line, const FileActions& files, const RunControls& run) {
    auto* compare = new QPushButton(themedIcon(Icon::Compare), tr("Compare"));
    auto* choices = new QMenu(compare);
    choices->addAction(run.pinAction());
    choices->addAction(tr("&Show who gains and who loses"), this,
                       [this] { emit m_workspace.viewRequested(ViewId::Comparison); });
    compare->setMenu(choices);
    auto* exportButton = new QPushButton(themedIcon(Icon::Export, [](const QPalette&) { return QColor(Qt::white); }),
                                         tr("Export config"));
    markAsMainAction(*exportButton);
    exportButton->setToolTip(files.exportAction()->toolTip());
    connect(exportButton, &QPushButton::clicked, files.exportAction(), &QAction::trigger);
    for (QPushButton* button : {compare, exportButton}) {
        button->setFocusPolicy(Qt::TabFocus);
        line.addWidget(button);
    }
}

void HeaderBar::showFacts() {
    constexpr int longestName = 340;
    m_name->setText(m_name->fontMetrics().elidedText(documentName(m_workspace), Qt::ElideMiddle, longestName));
    m_size->setText(countText(m_workspace.shares().poolSize, m_workspace.shares().unit));
    m_version->setText(tr("HTCondor %1").arg(toQString(m_workspace.document().scenario().config.version.text())));
}

void HeaderBar::showProblems() {
    const Problems problems = m_workspace.problems();
    m_problems->setVisible(!problems.empty());
    m_problems->setText(countText(static_cast<double>(problems.size()), hasErrors(problems) ? "problem" : "warning"));
    m_problems->setIcon(severityIcon(hasErrors(problems) ? Severity::Error : Severity::Warning));
}

void HeaderBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(0, height() - 1, width(), 1, lineColour(palette()));
}

QString documentName(Workspace& workspace) {
    const Document& document = workspace.document();
    if (!document.origin().fileName.isEmpty()) {
        return QFileInfo(document.origin().fileName).fileName();
    }
    return document.scenario().title.empty() ? HeaderBar::tr("Untitled") : toQString(document.scenario().title);
}

} // namespace quotalab
