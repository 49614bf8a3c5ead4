#include "ui/window/lessons_page.h"

#include "ui/common/look.h"
#include "ui/common/widgets.h"
#include "ui/document/examples.h"
#include "ui/window/file_actions.h"
#include "ui/window/link_card.h"

#include <QBoxLayout>

namespace quotalab {

QWidget* createLessonsPage(FileActions& files) {
    auto* content = new QWidget;
    auto* columns = new QHBoxLayout(content);
    columns->setContentsMargins(space::wide, space::wide, space::wide, space::wide);
    columns->setSpacing(3 * space::wide);
    QVBoxLayout* column = nullptr;
    const auto addColumn = [&](const QString& heading, const QString& introduction) {
        column = new QVBoxLayout;
        column->setSpacing(space::tight);
        column->setAlignment(Qt::AlignTop);
        column->addWidget(headingLabel(heading, TextSize::Title));
        column->addWidget(plainLabel(introduction, Emphasis::Muted));
        column->addSpacing(space::usual);
        columns->addLayout(column, 1);
    };
    const auto addLink = [&](Icon icon, const QString& title, auto open) {
        auto* link = new LinkCard(icon, title);
        QObject::connect(link, &LinkCard::clicked, &files, std::move(open));
        column->addWidget(link);
    };

    addColumn(QObject::tr("Lessons"), QObject::tr("Each takes a few minutes, and replaces the open scenario."));
    int number = 0;
    for (const Example& lesson : lessons()) {
        addLink(Icon::Lessons, QString("%1.  %2").arg(++number).arg(lesson.title),
                [&files, lesson] { files.open({lesson.path.toStdString()}); });
    }
    addLink(Icon::Open, QObject::tr("Open your own lesson…"), [&files] { files.askForLesson(); });
    addColumn(QObject::tr("Examples"), QObject::tr("Each is a pool with one thing to find, and to mend."));
    for (const Example& example : examples()) {
        addLink(Icon::Explore, example.title, [&files, example] { files.openExample(example); });
    }
    QScrollArea* page = scrolled(content);
    page->setFocusProxy(content->findChild<LinkCard*>());
    return page;
}

} // namespace quotalab
