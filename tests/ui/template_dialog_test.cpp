#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/promises/promises_page.h"
#include "ui/templates/template_forms.h"

#include <QPlainTextEdit>

using namespace quotalab;
using namespace quotalab::test;

class TemplateDialogTest : public QObject {
    Q_OBJECT
private slots:
    void makesADesignFromEachTemplatesFirstAnswers() {
        for (const TemplateForm& form : templateForms()) {
            Desk desk;
            desk.key("Alt+Home");
            desk.answers.emplace_back([](QWidget* dialog) { QTest::keyClick(dialog, Qt::Key_Return); });
            desk.press(form.title);
            QCOMPARE(desk.scenario().title, form.title.toStdString());
            QVERIFY(desk.view<PromisesPage>()->isVisible());
            QVERIFY(!desk.scenario().promises.empty() && desk.workspace.problems().empty());
            QVERIFY(desk.window.isWindowModified());
        }
    }

    void refusesAnswersThatDoNotAddUp() {
        Desk desk;
        desk.answers.emplace_back([&desk](QWidget* dialog) {
            auto* pledges = dialog->findChild<QPlainTextEdit*>();
            const auto pledge = [&](const QString& text) {
                QTest::keyClick(pledges, Qt::Key_A, Qt::ControlModifier);
                QTest::keyClicks(pledges, text);
                desk.press("Create");
            };
            pledge("belle = 120 %");
            QVERIFY(dialog->isVisible() && desk.shows("add up to 120 %"));
            pledge("belle");
            QVERIFY(dialog->isVisible() && desk.shows("Give a name and a value"));
            pledge("belle = 60");
        });
        desk.choose({"File", "New from a template", "A grid site"});
        QCOMPARE(desk.scenario().promises.at(0), (Promise{PromiseKind::Share, "belle", 0.6}));
    }
};

QUOTALAB_SUITE(TemplateDialogTest)

#include "template_dialog_test.moc"
