#include "ui/pool/import_commands.h"

#include "ui/common/widgets.h"
#include "ui/forms/buttons.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QFontDatabase>
#include <QFrame>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QTimer>
#include <QVBoxLayout>

namespace quotalab {

ImportCommands::ImportCommands() {
    const QString commands = "condor_status -long > status.long\n"
                             "condor_q -global -allusers -long > q.long\n"
                             "condor_userprio -allusers -long > prio.long\n"
                             "condor_history -long -limit 10000 > past.long";
    QLabel* text = plainLabel(commands);
    text->setWordWrap(false);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    text->setFont(fixed);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setFrameShape(QFrame::StyledPanel);
    text->setBackgroundRole(QPalette::Base);
    text->setAutoFillBackground(true);
    text->setMargin(4);
    text->setMinimumWidth(text->sizeHint().width());

    const QString label = tr("Copy commands");
    QPushButton* copy = compactButton(label, tr("Put them on the clipboard"));
    connect(copy, &QPushButton::clicked, this, [=] {
        QGuiApplication::clipboard()->setText(commands + '\n');
        copy->setText(tr("Copied"));
        QTimer::singleShot(1500, copy, [=] { copy->setText(label); });
    });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(plainLabel(tr("Where this machine cannot reach the pool, run these there, and drop the files on "
                                    "this window with your config.")));
    layout->addWidget(text);
    layout->addWidget(copy);
}

} // namespace quotalab
