#include "ui/common/dialogs.h"

#include "ui/common/wording.h"

#include <QDialog>
#include <QFileDialog>
#include <QMessageBox>

namespace quotalab {

void showFailure(QWidget* parent, const QString& headline, const Problems& problems) {
    constexpr qsizetype mostShown = 5;
    QStringList errors;
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::Error) {
            errors.append(toQString(describe(problem)));
        }
    }
    // The informative text would take a file's words for HTML, whatever the format.
    QMessageBox box(QMessageBox::Warning, {}, headline + "\n\n" + errors.mid(0, mostShown).join("\n\n"),
                    QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    if (errors.size() > mostShown) {
        box.setDetailedText(errors.join('\n'));
    }
    box.exec();
}

QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& suffix) {
    QFileDialog dialog(parent, title);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(suggestion);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace quotalab
