#include "ui/window/file_actions.h"

#include "core/scenario/scenario_file.h"
#include "ui/common/dialogs.h"
#include "ui/common/icons.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/examples.h"
#include "ui/document/workspace.h"
#include "ui/pool/fetch_dialog.h"
#include "ui/templates/template_dialog.h"
#include "ui/window/export_dialog.h"
#include "ui/window/preferences.h"
#include "ui/window/sharing_actions.h"

#include <QCoreApplication>
#include <QDialog>
#include <QFileDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>

namespace quotalab {
namespace {

InputFiles askForFiles(QWidget& window, const QString& title) {
    InputFiles files;
    for (const QString& path : QFileDialog::getOpenFileNames(&window, title)) {
        files.add(path.toStdString());
    }
    return files;
}

} // namespace

FileActions::FileActions(Workspace& workspace, QMenu& menu, QWidget& window)
    : QObject(&window), m_workspace(workspace), m_window(window), m_recovery(workspace.document()) {
    connect(&m_recovery.jobs(), &JobRunner::failed, &workspace,
            [&workspace](const Problem& problem) { emit workspace.refused(QString::fromStdString(problem.message)); });
    addOpeningActions(menu);
    menu.addSeparator();
    m_save = menu.addAction(themedIcon(Icon::Save), tr("&Save"), QKeySequence::Save, this, &FileActions::save);
    menu.addAction(tr("Save &as…"), tr("Ctrl+Shift+S"), this, &FileActions::saveAs);
    m_export =
        menu.addAction(themedIcon(Icon::Export), tr("&Export config…"), tr("Ctrl+E"), this, &FileActions::exportToFile);
    m_export->setToolTip(tr("Write the config for the central manager"));
    QCoreApplication::instance()->installEventFilter(this);
    new SharingActions(workspace, menu, window);
    menu.addSeparator();
    menu.addAction(tr("&Quit"), tr("Ctrl+Q"), &window, &QWidget::close);

    connect(&workspace.loader(), &Loader::failed, this, [this](const Problems& problems) {
        showFailure(&m_window, tr("Nothing was opened, and the scenario is as it was."), problems);
    });
    connect(&workspace.document(), &Document::fileStateChanged, this, [this] {
        if (const Document& document = m_workspace.document(); document.origin().kind == Origin::Kind::ScenarioFile &&
                                                               !document.origin().fileName.isEmpty() &&
                                                               !document.isModified()) {
            preferences::addRecentFile(document.origin().fileName);
        }
    });
}

void FileActions::addOpeningActions(QMenu& menu) {
    m_new = menu.addAction(tr("&New"), QKeySequence::New, this, [this] {
        if (mayDiscard()) {
            m_workspace.loader().openBlank();
        }
    });
    m_new->setToolTip(tr("Start a hierarchy on a plain pool"));
    QMenu* templates = menu.addMenu(tr("New from a te&mplate"));
    for (const TemplateForm& form : templateForms()) {
        templates->addAction(form.title + "…", this, [this, form] { openTemplate(form); });
    }
    m_open = menu.addAction(themedIcon(Icon::Open), tr("&Open…"), QKeySequence::Open, this,
                            [this] { open(askForFiles(m_window, tr("Open a scenario, or config files and ads"))); });
    m_open->setToolTip(tr("Open a scenario, or start one from config files and ads"));
    QMenu* recent = menu.addMenu(tr("Open &recent"));
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : preferences::recentFiles()) {
            recent->addAction(literalLabel(path), this, [this, path] { open({path.toStdString()}); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
    QMenu* samples = menu.addMenu(tr("Open e&xample"));
    for (const Example& example : examples()) {
        samples->addAction(example.title, this, [this, example] { openExample(example); });
    }
    menu.addAction(tr("&Fetch from pool…"), tr("Ctrl+Shift+O"), this, &FileActions::fetchFromPool);
    menu.addAction(tr("&Import config or ads…"), tr("Ctrl+I"), this,
                   [this] { bringIn(askForFiles(m_window, tr("Import config files or ads"))); });
    menu.addAction(tr("Import a config.&d folder…"), this, &FileActions::openFolder);
}

bool FileActions::offerLostWork() {
    const auto work = Recovery::findLostWork();
    if (!work) {
        return false;
    }
    QMessageBox box(QMessageBox::Question, {},
                    tr("Quotalab ended without saving your changes to %1, last kept on %2. Recover them?")
                        .arg(work->fileName.isEmpty() ? tr("a new scenario") : work->fileName,
                             work->time.toString("yyyy-MM-dd 'at' HH:mm")),
                    QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Open)->setText(tr("&Recover"));
    box.button(QMessageBox::Discard)->setText(tr("&Discard"));
    box.button(QMessageBox::Cancel)->setText(tr("&Later"));
    box.setDefaultButton(QMessageBox::Open);
    const int answer = box.exec();
    if (answer == QMessageBox::Discard) {
        Recovery::discard(*work);
    }
    if (answer != QMessageBox::Open) {
        return false;
    }
    const Problems problems = m_recovery.restore(*work);
    if (hasErrors(problems)) {
        showFailure(&m_window, tr("The work was not recovered."), problems);
    }
    return !hasErrors(problems);
}

void FileActions::confirmTyping() {
    // A field takes what was typed when it loses the focus, and neither a shortcut nor the toolbar moves that.
    if (const QPointer<QWidget> field = m_window.focusWidget(); field && field->hasFocus()) {
        field->clearFocus();
        if (field && field->isVisible()) {
            field->setFocus();
        }
    }
}

bool FileActions::eventFilter(QObject* /*watched*/, QEvent* event) {
    // On X11 a text field would take the export's shortcut for "end of line".
    return event->type() == QEvent::ShortcutOverride &&
           static_cast<QKeyEvent*>(event)->keyCombination() == m_export->shortcut()[0];
}

bool FileActions::mayDiscard() {
    confirmTyping();
    if (!m_workspace.document().isModified()) {
        return true;
    }
    const auto answer = QMessageBox::question(&m_window, {}, tr("The scenario has unsaved changes. Save them?"),
                                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileActions::open(const InputFiles& files) {
    m_workspace.loader().whenReadable(files, [this, files] {
        if (files.size() == 1 && isLessonFile(files.front())) {
            openLesson(files.front());
        } else if (!files.empty() && mayDiscard()) {
            m_workspace.loader().open(files);
        }
    });
}

void FileActions::addLessonActions(QMenu& menu) {
    for (const Example& lesson : lessons()) {
        menu.addAction(lesson.title, this, [this, lesson] { openLesson(lesson.path.toStdString()); });
    }
    menu.addSeparator();
    menu.addAction(tr("&Open your own…"), this, &FileActions::askForLesson);
}

void FileActions::askForLesson() {
    if (const QString path = QFileDialog::getOpenFileName(&m_window, tr("Open a lesson")); !path.isEmpty()) {
        openLesson(path.toStdString());
    }
}

void FileActions::openLesson(const InputFile& file) {
    const auto [lesson, problems] = loadLesson(file);
    if (!lesson) {
        showFailure(&m_window, tr("The lesson was not opened."), problems);
    } else if (mayDiscard()) {
        m_workspace.loader().jobs().drop();
        emit lessonOpened(*lesson);
    }
}

void FileActions::fetchFromPool() {
    if (!mayDiscard()) {
        return;
    }
    if (FetchDialog dialog(&m_window); dialog.exec() == QDialog::Accepted) {
        m_workspace.loader().openSnapshot(dialog.takeImport());
    }
}

void FileActions::openFolder() {
    if (const QString folder = QFileDialog::getExistingDirectory(&m_window, tr("Import a config.d folder"));
        !folder.isEmpty()) {
        bringIn({folder.toStdString()});
    }
}

void FileActions::openExample(const Example& example) {
    if (mayDiscard()) {
        m_workspace.loader().openExample(example);
    }
}

void FileActions::openTemplate(const TemplateForm& form) {
    TemplateDialog dialog(form, &m_window);
    if (dialog.exec() == QDialog::Accepted && mayDiscard()) {
        m_workspace.loader().openTemplate(dialog.design().value());
        emit m_workspace.viewRequested(ViewId::Promises);
    }
}

void FileActions::bringIn(const InputFiles& files) {
    const Document& document = m_workspace.document();
    // An example's groups and jobs would mean nothing beside a site's own.
    const bool isPlaceholder = document.origin().kind == Origin::Kind::Example ||
                               (document.origin().kind == Origin::Kind::Blank && !document.isModified());
    m_workspace.loader().whenReadable(files, [this, files, isPlaceholder] {
        if (isPlaceholder || files.empty() || isLessonFile(files.front()) || isScenarioFile(files.front())) {
            open(files);
        } else {
            m_workspace.loader().add(files);
        }
    });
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
    confirmTyping();
    const Problems problems = m_workspace.document().saveAs(path);
    if (hasErrors(problems)) {
        showFailure(&m_window, tr("The scenario was not saved."), problems);
        return false;
    }
    emit m_workspace.announced(tr("Saved %1.").arg(path));
    return true;
}

void FileActions::exportToFile() {
    confirmTyping();
    auto [exported, problems] = exportConfig(m_workspace.document().scenario().config);
    if (!exported) {
        emit m_workspace.viewRequested(ViewId::Problems);
        showFailure(&m_window, tr("The config has errors, so it was not exported."), problems);
        return;
    }
    ExportDialog dialog(m_workspace.document().scenario(), std::move(*exported),
                        problemsOf(m_workspace.document().diagnoses()), m_workspace.verifier(), &m_window);
    if (dialog.exec() == QDialog::Accepted) {
        emit m_workspace.announced(tr("Exported the config to %1.").arg(dialog.path()));
    }
}

} // namespace quotalab
