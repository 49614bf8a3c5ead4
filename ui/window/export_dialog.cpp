#include "ui/window/export_dialog.h"

#include "core/base/files.h"
#include "core/simulation/userprio_commands.h"
#include "ui/common/dialogs.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"
#include "ui/document/verifier.h"
#include "ui/editors/config_highlighter.h"
#include "ui/promises/verdict.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>

#include <algorithm>

namespace quotalab {
namespace {

QPlainTextEdit* textPage(const QString& name, const QString& text, ConfigHighlighter::Content content) {
    auto* page = new QPlainTextEdit(text);
    page->setAccessibleName(name);
    page->setReadOnly(true);
    page->setTabChangesFocus(true);
    page->setLineWrapMode(QPlainTextEdit::NoWrap);
    page->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    new ConfigHighlighter(page->document(), *page, content);
    return page;
}

/// It follows the verifier, which may still be at work when the dialog opens.
QLabel* verdictLabel(const Verifier& verifier) {
    QLabel* label = plainLabel({}, Emphasis::Strong);
    const auto follow = [label, &verifier] {
        const QPalette palette = QGuiApplication::palette();
        label->setText(verdictOf(verifier));
        tint(*label, !verifier.isCurrent()         ? mutedColour(palette)
                     : verifier.matrix()->isKept() ? goodColour(palette)
                                                   : errorColour(palette));
    };
    QObject::connect(&verifier, &Verifier::changed, label, follow);
    follow();
    return label;
}

QString headlineOf(ExportKind kind) {
    switch (kind) {
    case ExportKind::EditedFile:
        return ExportDialog::tr("Your file with the edits. Its comments, order and macros are kept.");
    case ExportKind::Override:
        return ExportDialog::tr("One file that overrides the group and negotiation settings of those you imported.");
    case ExportKind::NewFile:
        break;
    }
    return ExportDialog::tr("A new file for config.d.");
}

} // namespace

ExportDialog::ExportDialog(const Scenario& scenario, Export exported, const Problems& warnings,
                           const Verifier& verifier, QWidget* parent)
    : QDialog(parent), m_export(std::move(exported)), m_roleFiles(roleFilesOf(scenario.config)) {
    setWindowTitle(tr("Export the config"));
    resize(820, 560);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel(headlineOf(m_export.kind), Emphasis::Strong));
    layout->addWidget(
        plainLabel(tr("It has no errors, and was read again to confirm that it means what the design does.")));
    layout->addWidget(verdictLabel(verifier));

    auto* pages = new QTabWidget;
    const auto addPage = [&](const QString& name, const QString& text, ConfigHighlighter::Content content) {
        pages->addTab(textPage(name, text, content), name);
    };
    if (m_export.kind != ExportKind::NewFile) {
        addPage(tr("Changes"),
                m_export.diff.empty() ? tr("Nothing differs from what was imported.") : toQString(m_export.diff),
                ConfigHighlighter::Content::Diff);
    }
    addPage(tr("File"), toQString(m_export.text), ConfigHighlighter::Content::Config);
    if (const std::vector<std::string> commands = userprioCommandsFor(scenario); !commands.empty()) {
        QString text = "# " + toQString(userprioNote);
        for (const std::string& command : commands) {
            text += '\n' + toQString(command);
        }
        addPage(tr("Commands"), text, ConfigHighlighter::Content::Diff);
        m_export.notes.push_back(tr("A reconfig changes no account. See Commands for what does.").toStdString());
    }
    layout->addWidget(pages, 1);

    constexpr std::size_t mostWarnings = 3;
    for (std::size_t index = 0; index < std::min(warnings.size(), mostWarnings + 1); ++index) {
        QLabel* label = plainLabel(index < mostWarnings ? tr("Warning: %1").arg(toQString(warnings[index].message))
                                                        : tr("%1 more under Problems.").arg(warnings.size() - index));
        tint(*label, warningColour(palette()));
        layout->addWidget(label);
    }
    for (const std::string& note : m_export.notes) {
        layout->addWidget(plainLabel(toQString(note)));
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setText(tr("&Save…"));
    connect(buttons->addButton(tr("C&opy"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(toQString(m_export.text)); });
    if (std::ranges::any_of(m_roleFiles,
                            [](const RoleFile& file) { return file.machine != config::Machine::CentralManager; })) {
        QPushButton* byRole = buttons->addButton(tr("Save by &role…"), QDialogButtonBox::ActionRole);
        byRole->setToolTip(tr("Writes a file for each kind of machine that needs one into a folder."));
        connect(byRole, &QPushButton::clicked, this, &ExportDialog::saveByRole);
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layout->addWidget(buttons);
    buttons->button(QDialogButtonBox::Save)->setFocus();
}

void ExportDialog::save() {
    m_path = askSavePath(this, windowTitle(), toQString(m_export.fileName), {});
    if (!m_path.isEmpty()) {
        finish(writeFile(m_path.toStdString(), m_export.text));
    }
}

void ExportDialog::saveByRole() {
    m_path = QFileDialog::getExistingDirectory(this, tr("Choose a folder for the files"));
    if (!m_path.isEmpty()) {
        finish(writeRoleFiles(m_roleFiles, m_path.toStdString()));
    }
}

void ExportDialog::finish(const Problems& failure) {
    if (hasErrors(failure)) {
        showFailure(this, tr("The config was not exported."), failure);
    } else {
        accept();
    }
}

} // namespace quotalab
