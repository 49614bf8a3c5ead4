#include "core/base/files.h"
#include "tests/support/suite.h"
#include "ui/document/examples.h"
#include "ui/editors/config_editor.h"
#include "ui/hierarchy/group_model.h"
#include "ui/hierarchy/group_view.h"
#include "ui/plots/usage_plot.h"
#include "ui/problems/problem_list.h"
#include "ui/window/main_window.h"

#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QMessageBox>
#include <QSpinBox>
#include <QStatusBar>
#include <QTemporaryDir>
#include <QTest>
#include <QToolButton>

#include <deque>

using namespace quotalab;

namespace {

void typeOver(QWidget* field, const QString& text) {
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

/// The window on the first example, and a user who answers its dialogs in turn.
struct Desk {
    Desk() {
        workspace.loader().openExample(examples().front());
        window.show();
        activate();
        QObject::connect(&watcher, &QTimer::timeout, [this] { answerAnyDialog(); });
        watcher.start(10);
    }

    void answerAnyDialog() {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog) {
            return;
        }
        if (answers.empty()) {
            dialog->close();
            QFAIL(qPrintable("Unexpected dialog: " + dialog->windowTitle() + dialog->property("text").toString()));
        }
        const auto answer = std::move(answers.front());
        answers.pop_front();
        answer(dialog);
    }

    void activate() {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    template <typename View>
    View* view() {
        return window.findChild<View*>();
    }

    void press(const QString& label) {
        for (QToolButton* button : window.findChildren<QToolButton*>()) {
            if (button->text().startsWith(label)) {
                QTest::mouseClick(button, Qt::LeftButton);
                return;
            }
        }
        QFAIL("There is no such button.");
    }

    void willChoose(const QString& file) {
        answers.emplace_back([path = folder.filePath(file)](QWidget* dialog) {
            auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
            name->setCompleter(nullptr); // Its pop-up would take some of the keys.
            dialog->activateWindow();
            name->setFocus();
            QTRY_VERIFY(name->hasFocus());
            typeOver(name, path);
        });
    }

    void willClick(QMessageBox::StandardButton button) {
        answers.emplace_back([this, button](QWidget* dialog) {
            auto* box = qobject_cast<QMessageBox*>(dialog);
            QVERIFY(box);
            lastMessage = box->text();
            QTest::mouseClick(box->button(button), Qt::LeftButton);
        });
    }

    void typeQuota(std::string_view group, const QString& text) {
        auto* tree = view<GroupView>();
        const QPoint cell = tree->visualRect(view<GroupModel>()->indexOf(group, GroupModel::QuotaColumn)).center();
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, cell);
        QTest::mouseDClick(tree->viewport(), Qt::LeftButton, {}, cell);
        typeOver(tree->focusWidget(), text);
        QCoreApplication::processEvents();
    }

    QString cores(std::string_view group) {
        return view<GroupModel>()->indexOf(group, GroupModel::AmountColumn).data().toString();
    }

    std::string path(const QString& file) const { return folder.filePath(file).toStdString(); }
    QString status() const { return window.statusBar()->currentMessage(); }
    const Scenario& scenario() { return workspace.document().scenario(); }

    QTemporaryDir folder;
    Workspace workspace;
    MainWindow window{workspace};
    QAbstractItemModelTester tester{view<GroupModel>()};
    std::deque<std::function<void(QWidget*)>> answers;
    QString lastMessage;
    QTimer watcher;
};

} // namespace

class WindowTest : public QObject {
    Q_OBJECT
private slots:
    void opensAlreadyRunAndSharesTheSelection() {
        Desk desk;
        auto* plot = desk.view<UsagePlot>();
        QTRY_COMPARE(plot->bands().size(), 4U);
        QCOMPARE(desk.cores("physics.hep"), "120");
        QCOMPARE(desk.view<GroupModel>()->indexOf(rootGroupName).data().toString(), "Ungrouped users");
        QTest::qWait(50);
        QTest::mouseClick(plot->childAt(100, 100), Qt::LeftButton, {}, {100, plot->height() - 80});
        QCOMPARE(desk.view<GroupView>()->currentIndex().data().toString(), "hep");
    }

    void editsAQuotaAndUndoesIt() {
        Desk desk;
        const Scenario before = desk.scenario();
        desk.typeQuota("biology", "lots");
        QVERIFY(desk.scenario() == before);
        desk.typeQuota("biology", "10 %");
        QCOMPARE(desk.cores("biology"), "40");
        QVERIFY(desk.view<ConfigEditor>()->toPlainText().contains("biology = 0.1\n"));
        QVERIFY(desk.window.isWindowModified());
        desk.view<ConfigEditor>()->setFocus();
        QTest::keyClick(desk.view<ConfigEditor>(), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(desk.scenario() == before);
        QVERIFY(!desk.window.isWindowModified());
    }

    void runsAndStops() {
        Desk desk;
        typeOver(desk.view<QSpinBox>(), "7");
        desk.press("Run");
        QTRY_VERIFY(desk.status().startsWith("Ran 7 cycles"));
        QVERIFY(desk.workspace.simulator().result()->accountantSyncs >= 7);
        typeOver(desk.view<QSpinBox>(), "100000");
        desk.press("Run");
        desk.press("Stop");
        QTRY_VERIFY(desk.status().startsWith("Stopped after"));
    }

    void importsAndExports() {
        Desk desk;
        writeFile(desk.path("site.conf"), "# Ours\nGROUP_NAMES = a\nGROUP_QUOTA_a = 5\n");
        desk.willChoose("site.conf");
        desk.press("Import");
        QTRY_COMPARE(desk.cores("a"), "5");
        desk.activate();
        desk.typeQuota("a", "8");
        desk.willChoose("out.conf");
        desk.press("Export");
        QCOMPARE(readFile(desk.path("out.conf"), 1000).value, "# Ours\nGROUP_NAMES = a\nGROUP_QUOTA_a = 8\n");
    }

    void keepsTheScenarioWhenOpeningFails() {
        Desk desk;
        const Scenario before = desk.scenario();
        writeFile(desk.path("cut.scenario.json"), "{\"format\": ");
        desk.willChoose("cut.scenario.json");
        desk.willClick(QMessageBox::Ok);
        desk.press("Open");
        QTRY_VERIFY(desk.lastMessage.contains("cut.scenario.json"));
        QVERIFY(desk.scenario() == before);
    }

    void listsAnErrorAndRefusesToExportIt() {
        Desk desk;
        auto* editor = desk.view<ConfigEditor>();
        QTest::keyClick(editor, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClick(editor, Qt::Key_Return);
        QTest::keyClicks(editor, "GROUP_ACCEPT_SURPLUS = yes");
        auto* list = desk.view<ProblemList>();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualItemRect(list->item(0)).center());
        QCOMPARE(editor->textCursor().selectedText(), "GROUP_ACCEPT_SURPLUS = yes");
        desk.willClick(QMessageBox::Ok);
        desk.press("Export");
        QVERIFY(desk.lastMessage.contains("not exported"));
    }

    void offersToSaveBeforeClosing() {
        Desk desk;
        desk.typeQuota("biology", "25 cores");
        desk.willClick(QMessageBox::Cancel);
        QVERIFY(!desk.window.close());
        desk.willClick(QMessageBox::Save);
        desk.willChoose("mine");
        QVERIFY(desk.window.close());

        Workspace next;
        next.loader().open({desk.folder.filePath("mine.scenario.json")});
        QTRY_VERIFY(next.document().origin().kind == Origin::Kind::ScenarioFile);
        QVERIFY(next.document().scenario() == desk.scenario());
    }
};

QUOTALAB_SUITE(WindowTest)

#include "window_test.moc"
