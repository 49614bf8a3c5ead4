#include "ui/promises/promises_page.h"

#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "ui/common/dialogs.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/forms/buttons.h"
#include "ui/promises/matrix_view.h"
#include "ui/promises/promise_list.h"
#include "ui/promises/situation_page.h"
#include "ui/promises/solve_panel.h"

#include <QFileDialog>
#include <QTabWidget>

namespace quotalab {

PromisesPage::PromisesPage(Workspace& workspace) : QSplitter(Qt::Vertical), m_workspace(workspace) {
    // The sizes of both splitters are remembered under their names.
    setObjectName("promises");
    auto* top = new QSplitter;
    top->setObjectName("promises and solve");
    QTabWidget* editors = createEditors();
    top->addWidget(editors);
    auto* solve = new QTabWidget;
    auto* panel = new SolvePanel(workspace);
    solve->addTab(panel, tr("Find a config"));
    makeInnerTabs(*solve, {});
    top->addWidget(solve);
    top->setChildrenCollapsible(false);
    top->setSizes({700, 660});

    addWidget(top);
    auto* matrix = new MatrixView(workspace);
    addWidget(matrix);
    setChildrenCollapsible(false);
    setSizes({320, 330});
    setFocusProxy(editors);

    // A long answer takes the room that the matrix does not need, and a matrix that grows takes its half back.
    connect(panel, &SolvePanel::overflowed, this, [this, matrix](int pixels) {
        if (m_workspace.verifier().matrix()) {
            lowerDivider(std::max(0, std::min(pixels, matrix->height() - matrix->neededHeight())));
        }
    });
    connect(&workspace.verifier(), &Verifier::changed, this, [this, matrix] {
        if (isVisible()) {
            lowerDivider(std::min(0, matrix->height() - std::min(matrix->neededHeight(), height() / 2)));
        }
    });
}

void PromisesPage::lowerDivider(int pixels) {
    if (pixels != 0) {
        setSizes({sizes().front() + pixels, sizes().back() - pixels});
    }
}

QTabWidget* PromisesPage::createEditors() {
    auto* tabs = new QTabWidget;
    auto* promises = new PromiseList(m_workspace);
    auto* situations = new SituationPage(m_workspace);
    tabs->addTab(promises, tr("Promises"));
    tabs->addTab(situations, tr("Situations"));
    QPushButton* load = compactButton(tr("Load promises…"), tr("Replace the promises by those of a file"));
    QPushButton* save =
        compactButton(tr("Save promises…"), tr("Write the promises and situations to a file of their own"));
    makeInnerTabs(*tabs, {load, save});
    connect(load, &QPushButton::clicked, this, &PromisesPage::load);
    connect(save, &QPushButton::clicked, this, &PromisesPage::save);

    connect(&m_workspace, &Workspace::locationRequested, this, [=, this](const Location& where) {
        if (where.key.starts_with("promises")) {
            emit m_workspace.viewRequested(ViewId::Promises);
            tabs->setCurrentWidget(promises);
            promises->goTo(toQString(where.key).section('[', 1).section(']', 0, 0).toULongLong());
        } else if (where.key.starts_with("situations")) {
            emit m_workspace.viewRequested(ViewId::Promises);
            tabs->setCurrentWidget(situations);
            situations->goTo(where.key);
        }
    });
    return tabs;
}

void PromisesPage::load() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Load promises"));
    if (path.isEmpty()) {
        return;
    }
    Document& document = m_workspace.document();
    auto [scenario, problems] = loadPromises(path.toStdString(), document.scenario());
    if (!scenario) {
        showFailure(this, tr("No promises were loaded."), problems);
        return;
    }
    document.changeAll(std::move(*scenario), tr("loading of promises"));
    if (!problems.empty()) {
        emit m_workspace.refused(toQString(describe(problems.front())));
    }
}

void PromisesPage::save() {
    const QString path = askSavePath(this, tr("Save the promises"), "promises.json", "json");
    if (path.isEmpty()) {
        return;
    }
    const Problems problems = writeFile(path.toStdString(), promisesJson(m_workspace.document().scenario()));
    if (hasErrors(problems)) {
        showFailure(this, tr("The promises were not saved."), problems);
    } else {
        emit m_workspace.announced(tr("Saved %1.").arg(path));
    }
}

} // namespace quotalab
