#include "ui/window/file_actions.h"

#include "core/base/files.h"
#include "core/config/export.h"
#include "ui/common/wording.h"
#include "ui/document/examples.h"
#include "ui/document/workspace.h"
#include "ui/window/dialogs.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>

namespace quotalab {

FileActions::FileActions(Workspace& workspace, QMenu& menu, QWidget& window)
    : QObject(&window), m_workspace(workspace), m_window(window) {
    m_open = menu.addAction(tr("&Open…"), QKeySequence::Open, this, &FileActions::open);
    m_open->setToolTip(tr("Open a scenario, or start one from config files and ads"));
    addExamples(*menu.addMenu(tr("Open e&xample")));
    m_import = menu.addAction(tr("&Import config or ads…"), tr("Ctrl+I"), this, &FileActions::importFiles);
    m_import->setToolTip(tr("Bring in config files, or the output of condor_status -long and condor_q -long"));
    menu.addSeparator();
    m_save = menu.addAction(tr("&Save"), QKeySequence::Save, this, &FileActions::save);
    menu.addAction(tr("Save &as…"), tr("Ctrl+Shift+S"), this, &FileActions::saveAs);
    m_export = menu.addAction(tr("&Export config…"), tr("Ctrl+E"), this, &FileActions::exportToFile);
    m_export->setToolTip(tr("Write the config for the central manager"));
    menu.addSeparator();
    menu.addAction(tr("&Quit"), tr("Ctrl+Q"), &window, &QWidget::close);

    connect(&workspace.loader(), &Loader::failed, this, [this](const Problems& problems) {
        showFailure(&m_window, tr("Nothing was opened, and the scenario is as it was."), problems);
    });
}

void FileActions::addExamples(QMenu& menu) {
    for (const Example& example : examples()) {
        menu.addAction(example.title, this, [this, example] {
            if (mayDiscard()) {
                m_workspace.loader().openExample(example);
            }
        });
    }
}

bool FileActions::mayDiscard() {
    if (!m_workspace.document().isModified()) {
        return true;
    }
    const auto answer = QMessageBox::question(&m_window, {}, tr("The scenario has unsaved changes. Save them?"),
                                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileActions::open() {
    const QStringList paths = QFileDialog::getOpenFileNames(&m_window, tr("Open a scenario, or config files and ads"));
    if (!paths.isEmpty() && mayDiscard()) {
        m_workspace.loader().open(paths);
    }
}

void FileActions::importFiles() {
    const QStringList paths = QFileDialog::getOpenFileNames(&m_window, tr("Import config files or ads"));
    if (paths.isEmpty()) {
        return;
    }
    // An example's groups and jobs would mean nothing beside a site's own.
    if (m_workspace.document().origin().kind != Origin::Kind::Example) {
        m_workspace.loader().add(paths);
    } else if (mayDiscard()) {
        m_workspace.loader().open(paths);
    }
}

bool FileActions::save() {
    const QString path = m_workspace.document().origin().fileName;
    return path.isEmpty() ? saveAs() : saveTo(path);
}

bool FileActions::saveAs() {
    const QString current = m_workspace.document().origin().fileName;
    const QString path = askSavePath(&m_window, tr("Save the scenario"),
                                     current.isEmpty() ? "pool.scenario.json" : current, "scenario.json");
    return !path.isEmpty() && saveTo(path);
}

bool FileActions::saveTo(const QString& path) {
    const Problems problems = m_workspace.document().saveAs(path);
    if (hasErrors(problems)) {
        showFailure(&m_window, tr("The scenario was not saved."), problems);
        return false;
    }
    emit m_workspace.announced(tr("Saved %1.").arg(path));
    return true;
}

void FileActions::exportToFile() {
    const Config& config = m_workspace.document().scenario().config;
    const auto [text, problems] = exportConfig(config);
    if (!text) {
        showFailure(&m_window, tr("The config has errors, so it was not exported."), problems);
        return;
    }
    const QString imported = QFileInfo(toQString(config.name)).fileName();
    const QString path =
        askSavePath(&m_window, tr("Export the config"), imported.isEmpty() ? "50-groups.conf" : imported, {});
    if (path.isEmpty()) {
        return;
    }
    if (const Problems failure = writeFile(path.toStdString(), text->text); hasErrors(failure)) {
        showFailure(&m_window, tr("The config was not exported."), failure);
    } else {
        emit m_workspace.announced(tr("Exported the config to %1.").arg(path));
    }
}

} // namespace quotalab
