#include "core/base/files.h"
#include "core/config/edit.h"
#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/common/card_list.h"
#include "ui/editors/config_editor.h"
#include "ui/window/file_actions.h"
#include "ui/window/preferences.h"
#include "ui/window/start_page.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QFile>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTest>
#include <QTimer>
#include <QTreeView>
#include <QUrl>

using namespace quotalab;
using namespace quotalab::test;

class WindowTest : public QObject {
    Q_OBJECT
private slots:
    void opensAlreadyRun() {
        Desk desk;
        QTRY_VERIFY(desk.chart("Timeline"));
        QCOMPARE(desk.cores("physics.hep"), "120");
        QCOMPARE(desk.view<GroupModel>()->indexOf(rootGroupName).data().toString(), "Ungrouped users");
    }

    void editsAQuotaAndUndoesIt() {
        Desk desk;
        const Scenario before = desk.scenario();
        desk.typeQuota("biology", "lots");
        QVERIFY(desk.scenario() == before);
        desk.typeQuota("biology", "10 %");
        QCOMPARE(desk.cores("biology"), "40");
        desk.openTab("Config");
        QVERIFY(desk.view<ConfigEditor>()->toPlainText().contains("biology = 0.1\n"));
        QVERIFY(desk.window.isWindowModified());
        desk.view<ConfigEditor>()->setFocus();
        QTest::keyClick(desk.view<ConfigEditor>(), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(desk.scenario() == before);
        QVERIFY(!desk.window.isWindowModified());
    }

    void runsAndStops() {
        Desk desk;
        typeOver(desk.field<QLineEdit>("Run length"), "7 cycles");
        desk.press("Run");
        QTRY_VERIFY(desk.status().startsWith("Ran 7 cycles"));
        QVERIFY(desk.workspace.simulator().result()->accountantSyncs >= 7);
        typeOver(desk.field<QLineEdit>("Run length"), "100000 cycles");
        desk.press("Run");
        desk.press("Stop");
        QTRY_VERIFY(desk.status().startsWith("Stopped after"));
    }

    void stopEndsTheJobOfAView() {
        Desk desk;
        QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.advisor().isCurrent() && !desk.workspace.hasBusyJobs(), 60'000);
        std::atomic<bool> hasStarted = false;
        std::atomic<bool> hasEnded = false;
        bool isDelivered = false;
        JobRunner jobs;
        desk.workspace.watch(jobs);
        jobs.start(
            [&](const Progress& progress) {
                for (hasStarted = true; progress(0, 1);) {
                    std::this_thread::yield();
                }
                return hasEnded = true;
            },
            [&](bool) { isDelivered = true; });
        QTRY_VERIFY(hasStarted);
        desk.press("Stop");
        QTRY_VERIFY(hasEnded);
        QCoreApplication::processEvents();
        QVERIFY(!isDelivered && !desk.workspace.hasBusyJobs());
    }

    void importsAndExports() {
        Desk desk;
        writeFile(desk.path("site.conf"), "# Ours\nGROUP_NAMES = a\nGROUP_QUOTA_a = 5\n");
        desk.willChoose("site.conf");
        desk.press("Import");
        QTRY_COMPARE(desk.cores("a"), "5");
        desk.activate();
        desk.typeQuota("a", "8");
        desk.answers.emplace_back([](QWidget* dialog) {
            const QString diff = dialog->findChild<QTabWidget*>()->currentWidget()->property("plainText").toString();
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
            QVERIFY(diff.contains("-GROUP_QUOTA_a = 5\n+GROUP_QUOTA_a = 8\n"));
        });
        desk.willChoose("out.conf");
        desk.press("Export");
        QCOMPARE(readFile(desk.path("out.conf"), 1000).value, "# Ours\nGROUP_NAMES = a\nGROUP_QUOTA_a = 8\n");
    }

    void exportsAFileForEachRole() {
        Desk desk;
        desk.workspace.document().change(&Scenario::config,
                                         withKnob(desk.scenario().config, "MAXJOBRETIREMENTTIME", "600"), {});
        desk.answers.emplace_back([](QWidget* dialog) {
            const auto buttons = dialog->findChildren<QPushButton*>();
            auto* byRole = *std::ranges::find(buttons, "Save by &role…", &QPushButton::text);
            // The folder's dialog is answered while this click is still being handled.
            QTimer::singleShot(0, byRole, [byRole] { QTest::mouseClick(byRole, Qt::LeftButton); });
        });
        desk.willChoose("");
        desk.press("Export");
        QVERIFY(readFile(desk.path("99-quotalab-execute.conf"), 1000)
                    .value.value_or("")
                    .ends_with("MAXJOBRETIREMENTTIME = 600\n"));
    }

    void savesWhatIsStillBeingTyped() {
        Desk desk;
        QVERIFY(desk.workspace.document().saveAs(desk.folder.filePath("mine.json")).empty());
        desk.clickGroup("biology");
        desk.key("F7");
        desk.key("Ctrl+A");
        QTest::keyClicks(QApplication::focusWidget(), "17");
        desk.key("Ctrl+S");
        QVERIFY(readFile(desk.path("mine.json"), 100'000).value->find("biology = 0.17") != std::string::npos);
    }

    void undoBringsTheSelectionBack() {
        Desk desk;
        desk.clickGroup("biology");
        desk.key("F2");
        desk.type("zoology");
        QCOMPARE(desk.workspace.selection().groups(), Selection::Names{"zoology"});
        desk.key("Ctrl+Z");
        QCOMPARE(desk.workspace.selection().groups(), Selection::Names{"biology"});
        desk.key("Ctrl+Shift+Z");
        QCOMPARE(desk.workspace.selection().groups(), Selection::Names{"zoology"});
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
        desk.openTab("Config");
        auto* editor = desk.view<ConfigEditor>();
        QTest::keyClick(editor, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClick(editor, Qt::Key_Return);
        QTest::keyClicks(editor, "GROUP_ACCEPT_SURPLUS = yes");
        desk.openTab("Hierarchy");
        QTest::mouseClick(desk.field<Card>("Error"), Qt::LeftButton, {}, {4, 4});
        QVERIFY(editor->isVisible());
        QCOMPARE(editor->textCursor().selectedText(), "GROUP_ACCEPT_SURPLUS = yes");
        desk.willClick(QMessageBox::Ok);
        desk.press("Export");
        QVERIFY(desk.lastMessage.contains("not exported"));
        desk.press("Write True");
        QVERIFY(desk.config().endsWith("GROUP_ACCEPT_SURPLUS = True"));
        QVERIFY(desk.workspace.problems().empty());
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
        next.loader().open({desk.path("mine.scenario.json")});
        QTRY_VERIFY(next.document().origin().kind == Origin::Kind::ScenarioFile);
        QVERIFY(next.document().scenario() == desk.scenario());
        QCOMPARE(preferences::recentFiles().front(), desk.folder.filePath("mine.scenario.json"));
    }

    void startsOnAPageWithExamples() {
        Workspace workspace;
        MainWindow window(workspace);
        window.show();
        auto* page = window.findChild<StartPage*>();
        QVERIFY(page->isVisible());
        for (QAbstractButton* link : page->findChildren<QAbstractButton*>()) {
            if (link->text() == examples().back().title) {
                QTest::mouseClick(link, Qt::LeftButton);
            }
        }
        QVERIFY(!page->isVisible());
        QCOMPARE(workspace.document().scenario().title, examples().back().title.toStdString());
    }

    void opensDroppedFiles() {
        Desk desk;
        writeFile(desk.path("10.conf"), "GROUP_NAMES = a\nGROUP_QUOTA_a = 5\n");
        writeFile(desk.path("20.conf"), "GROUP_QUOTA_a = 6\n");
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(desk.folder.filePath("20.conf")),
                       QUrl::fromLocalFile(desk.folder.filePath("10.conf"))});
        drop(desk.window, {5, 5}, files, Qt::CopyAction);
        QTRY_COMPARE(desk.cores("a"), "6");
    }

    void recoversWorkOnlyFromAWindowThatCrashed() {
        Desk crashed;
        crashed.typeQuota("biology", "25 cores");
        const QDir unsaved(qEnvironmentVariable("XDG_DATA_HOME") + "/quotalab/unsaved");
        QTRY_COMPARE(unsaved.entryList({"*.json"}).size(), 1);
        QVERIFY(!Recovery::findLostWork());
        // What a crash leaves: the copy, with nobody holding its lock.
        QVERIFY(QFile::copy(unsaved.entryInfoList({"*.json"}).front().filePath(), unsaved.filePath("lost.json")));
        const Scenario edited = crashed.scenario();
        crashed.workspace.loader().openBlank();
        crashed.willClick(QMessageBox::Open);
        QVERIFY(crashed.window.files().offerLostWork());
        QVERIFY(crashed.scenario() == edited);
        QVERIFY(crashed.window.isWindowModified());
        QVERIFY(!Recovery::findLostWork());
    }

    void namesEveryFieldForScreenReaders() {
        Desk desk;
        for (QWidget* widget : desk.window.findChildren<QWidget*>()) {
            const bool isField = widget->inherits("QComboBox") || widget->inherits("QAbstractSpinBox") ||
                                 widget->inherits("QPlainTextEdit") || widget->inherits("QTreeView");
            QVERIFY2(!isField || !widget->accessibleName().isEmpty(), widget->parent()->metaObject()->className());
        }
    }
};

QUOTALAB_SUITE(WindowTest)

#include "window_test.moc"
