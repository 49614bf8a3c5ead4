#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/manual/manual_window.h"

#include <QDir>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>

using namespace quotalab;
using namespace quotalab::test;

namespace {

std::vector<QTextFragment> fragmentsOf(const QTextDocument& document) {
    std::vector<QTextFragment> fragments;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            fragments.push_back(part.fragment());
        }
    }
    return fragments;
}

} // namespace

class ManualWindowTest : public QObject {
    Q_OBJECT
private slots:
    void hasEveryPageWithItsPicturesAndLinks() {
        const std::vector<ManualPage> pages = manualPages();
        QCOMPARE(std::ssize(pages), QDir(QString::fromStdString(sourcePath("docs"))).entryList({"*.md"}).size() + 1);
        ManualBrowser browser;
        QStringList places;
        QStringList targets;
        for (const ManualPage& page : pages) {
            browser.setSource(page.url);
            places.append(page.url.toString());
            for (const QTextFragment& fragment : fragmentsOf(*browser.document())) {
                const QTextCharFormat format = fragment.charFormat();
                for (const QString& anchor : format.anchorNames()) {
                    places.append(page.url.toString() + '#' + anchor);
                }
                if (const QUrl target = page.url.resolved(format.anchorHref()); target.scheme() == "qrc") {
                    targets.append(target.toString());
                }
                if (const QString name = format.toImageFormat().name(); !name.isEmpty()) {
                    const QVariant picture = browser.document()->resource(QTextDocument::ImageResource, name);
                    QVERIFY2(!picture.value<QImage>().isNull(), qPrintable(name));
                }
            }
            // Markdown that Qt takes for HTML would swallow the rest of its page.
            const QString lastHeading = page.markdown.mid(page.markdown.lastIndexOf("\n## ") + 1).section('\n', 0, 0);
            QVERIFY2(browser.toPlainText().contains(QString(lastHeading).remove('#').remove('`').trimmed()),
                     qPrintable(page.title));
        }
        QVERIFY(targets.contains("qrc:/manual/docs/lessons.md#figures"));
        targets.removeIf([&](const QString& target) { return places.contains(target); });
        QCOMPARE(targets.join(' '), "");
    }

    void opensOnF1AndFollowsALinkToItsHeading() {
        Desk desk;
        desk.key("F1");
        auto* manual = desk.view<ManualWindow>();
        QVERIFY(manual && QTest::qWaitForWindowActive(manual));
        auto* browser = manual->findChild<ManualBrowser*>();
        auto* list = manual->findChild<QListWidget*>();
        QVERIFY(list->currentItem());
        QCOMPARE(list->currentItem()->text(), "The window");

        QTest::keyClicks(manual->findChild<QLineEdit*>(), "A lesson's claims are such");
        QCOMPARE(list->currentItem()->text(), "Promises");
        QTextCursor link = browser->textCursor();
        for (const QTextFragment& fragment : fragmentsOf(*browser->document())) {
            if (fragment.charFormat().anchorHref() == "lessons.md#figures") {
                link.setPosition(fragment.position() + 2);
            }
        }
        browser->setTextCursor(link);
        QTest::mouseClick(browser->viewport(), Qt::LeftButton, {}, browser->cursorRect(link).center());
        QCOMPARE(list->currentItem()->text(), "Lessons");
        const QRect heading = browser->cursorRect(browser->document()->find(QRegularExpression("^Figures$")));
        QVERIFY(browser->verticalScrollBar()->value() > 0 && browser->viewport()->rect().intersects(heading));
        QTest::keySequence(manual->windowHandle(), QKeySequence("Alt+Left"));
        QTRY_COMPARE(list->currentItem()->text(), "Promises");
    }
};

QUOTALAB_SUITE(ManualWindowTest)

#include "manual_window_test.moc"
