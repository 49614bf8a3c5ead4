#include "ui/window/start_page.h"

#include "ui/common/widgets.h"
#include "ui/document/examples.h"
#include "ui/pool/import_commands.h"
#include "ui/templates/template_forms.h"
#include "ui/window/file_actions.h"
#include "ui/window/preferences.h"

#include <QAction>
#include <QBoxLayout>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QIcon>
#include <QLabel>
#include <QLayoutItem>
#include <QShortcut>
#include <QShowEvent>
#include <QToolButton>
#include <QVBoxLayout>

namespace quotalab {

StartPage::StartPage(FileActions& files, QWidget* parent)
    : QWidget(parent), m_files(files), m_columns(new QHBoxLayout), m_recent(new QVBoxLayout) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/quotalab.svg").pixmap(QSize(64, 64), devicePixelRatio()));
    auto* banner = new QGridLayout;
    banner->addWidget(logo, 0, 0, 2, 1);
    banner->addWidget(largeLabel("Quotalab", 2.2), 0, 1);
    banner->addWidget(
        plainLabel(tr("See who gets what under your HTCondor group quotas, and why, before you deploy them.")), 1, 1);
    banner->setColumnStretch(1, 1);
    banner->setHorizontalSpacing(16);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(80, 40, 80, 20);
    layout->setSpacing(28);
    layout->addLayout(banner);
    layout->addLayout(m_columns, 1);
    m_columns->setSpacing(40);

    QBoxLayout* start = addColumn(tr("Start"));
    addLink(*start, tr("Design a new hierarchy"), [&files] { files.newAction()->trigger(); });
    addLink(*start, tr("Open a scenario, or your config and ads…"), [&files] { files.openAction()->trigger(); });
    addLink(*start, tr("Open a config.d folder…"), [&files] { files.openFolder(); });
    start->addSpacing(6);
    start->addWidget(new ImportCommands);
    start->addSpacing(20);
    start->addLayout(m_recent);

    QBoxLayout* column = addColumn(tr("Templates"));
    for (const TemplateForm& form : templateForms()) {
        addLink(*column, form.title + "…", [&files, form] { files.openTemplate(form); });
    }
    column->addSpacing(20);
    column->addWidget(largeLabel(tr("Examples"), 1.3));
    column->addSpacing(6);
    for (const Example& example : examples()) {
        addLink(*column, example.title, [&files, example] { files.openExample(example); });
    }
    column = addColumn(tr("Lessons"));
    for (const Example& lesson : lessons()) {
        addLink(*column, lesson.title, [&files, lesson] { files.open({lesson.path}); });
    }
}

QBoxLayout* StartPage::addColumn(const QString& heading) {
    auto* column = new QVBoxLayout;
    column->setSpacing(2);
    column->setAlignment(Qt::AlignTop);
    column->addWidget(largeLabel(heading, 1.3));
    column->addSpacing(6);
    m_columns->addLayout(column, 1);
    return column;
}

void StartPage::addLink(QBoxLayout& column, const QString& text, std::function<void()> open) {
    auto* link = new QToolButton;
    link->setText(literalLabel(fontMetrics().elidedText(text, Qt::ElideMiddle, 340)));
    link->setAutoRaise(true);
    link->setCursor(Qt::PointingHandCursor);
    link->setFocusPolicy(Qt::StrongFocus);
    connect(link, &QToolButton::clicked, this, std::move(open));
    connect(new QShortcut(Qt::Key_Return, link, nullptr, nullptr, Qt::WidgetShortcut), &QShortcut::activated, link,
            &QToolButton::click);
    column.addWidget(link);
    if (!focusProxy()) {
        setFocusProxy(link);
    }
}

void StartPage::showEvent(QShowEvent* /*event*/) {
    while (const QLayoutItem* item = m_recent->takeAt(0)) {
        item->widget()->deleteLater();
        delete item;
    }
    m_recent->setSpacing(2);
    const QStringList recent = preferences::recentFiles();
    if (!recent.isEmpty()) {
        m_recent->addWidget(largeLabel(tr("Recent"), 1.3));
    }
    for (const QString& path : recent) {
        addLink(*m_recent, path, [this, path] { m_files.open({path}); });
    }
}

} // namespace quotalab
