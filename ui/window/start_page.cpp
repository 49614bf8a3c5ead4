#include "ui/window/start_page.h"

#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/document/examples.h"
#include "ui/pool/import_commands.h"
#include "ui/templates/template_forms.h"
#include "ui/window/file_actions.h"
#include "ui/window/link_card.h"
#include "ui/window/preferences.h"

#include <QAction>
#include <QBoxLayout>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QIcon>
#include <QLabel>
#include <QLayoutItem>
#include <QShowEvent>
#include <QVBoxLayout>

namespace quotalab {

StartPage::StartPage(FileActions& files, QWidget* parent)
    : QWidget(parent), m_files(files), m_columns(new QHBoxLayout), m_recent(new QVBoxLayout) {
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/icons/quotalab.svg").pixmap(QSize(64, 64), devicePixelRatio()));
    auto* banner = new QGridLayout;
    banner->addWidget(logo, 0, 0, 2, 1);
    banner->addWidget(headingLabel("Quotalab", TextSize::Figure), 0, 1);
    banner->addWidget(
        plainLabel(tr("See who gets what under your HTCondor group quotas, and why, before you deploy them.")), 1, 1);
    banner->setColumnStretch(1, 1);
    banner->setHorizontalSpacing(16);

    // It scrolls, so that a long list does not set the least size of the whole window.
    auto* content = new QWidget;
    auto* frame = new QVBoxLayout(this);
    frame->setContentsMargins({});
    frame->addWidget(scrolled(content));
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(64, 28, 64, space::wide);
    layout->setSpacing(2 * space::wide);
    layout->addLayout(banner);
    layout->addLayout(m_columns, 1);
    m_columns->setSpacing(40);

    QBoxLayout* start = addColumn(tr("Start"));
    addLink(*start, Icon::Pool, tr("Fetch from pool…"), [&files] { files.fetchFromPool(); });
    addLink(*start, Icon::Add, tr("Design a new hierarchy"), [&files] { files.newAction()->trigger(); });
    addLink(*start, Icon::Open, tr("Open a scenario, or your config and ads…"),
            [&files] { files.openAction()->trigger(); });
    addLink(*start, Icon::Open, tr("Open a config.d folder…"), [&files] { files.openFolder(); });
    start->addSpacing(6);
    start->addWidget(new ImportCommands);
    start->addSpacing(20);
    start->addLayout(m_recent);

    QBoxLayout* column = addColumn(tr("Templates"));
    for (const TemplateForm& form : templateForms()) {
        addLink(*column, Icon::Template, form.title + "…", [&files, form] { files.openTemplate(form); });
    }
    column->addSpacing(20);
    column->addWidget(headingLabel(tr("Examples"), TextSize::Title));
    column->addSpacing(6);
    for (const Example& example : examples()) {
        addLink(*column, Icon::Explore, example.title, [&files, example] { files.openExample(example); });
    }
    column = addColumn(tr("Lessons"));
    for (const Example& lesson : lessons()) {
        addLink(*column, Icon::Lessons, lesson.title, [&files, lesson] { files.open({lesson.path.toStdString()}); });
    }
}

QBoxLayout* StartPage::addColumn(const QString& heading) {
    auto* column = new QVBoxLayout;
    column->setSpacing(space::tight);
    column->setAlignment(Qt::AlignTop);
    column->addWidget(headingLabel(heading, TextSize::Title));
    column->addSpacing(6);
    m_columns->addLayout(column, 1);
    return column;
}

void StartPage::addLink(QBoxLayout& column, Icon icon, const QString& text, std::function<void()> open) {
    auto* link = new LinkCard(icon, text);
    connect(link, &LinkCard::clicked, this, std::move(open));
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
    m_recent->setSpacing(space::tight);
    const QStringList recent = preferences::recentFiles();
    if (!recent.isEmpty()) {
        m_recent->addWidget(headingLabel(tr("Recent"), TextSize::Title));
    }
    for (const QString& path : recent) {
        addLink(*m_recent, Icon::Open, path, [this, path] { m_files.open({path.toStdString()}); });
    }
}

} // namespace quotalab
