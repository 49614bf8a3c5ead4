#pragma once

#include "ui/chart/chart_view.h"
#include "ui/document/examples.h"
#include "ui/document/workspace.h"
#include "ui/hierarchy/group_model.h"
#include "ui/hierarchy/group_view.h"
#include "ui/window/main_window.h"
#include "ui/window/mode_bar.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QAction>
#include <QApplication>
#include <QButtonGroup>
#include <QCoreApplication>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPointer>
#include <QPushButton>
#include <QStatusBar>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#include <algorithm>
#include <deque>
#include <functional>

namespace quotalab::test {

inline void typeOver(QWidget* field, const QString& text) {
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

inline void drop(QWidget& target, QPoint at, const QMimeData& data, Qt::DropAction action) {
    QDragEnterEvent enter(at, action, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&target, &enter);
    QDropEvent release(at, action, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&target, &release);
    QCoreApplication::processEvents();
}

/// The window on the Groups page of the first example, and a user who answers its dialogs in turn.
struct Desk {
    Desk() {
        workspace.loader().openExample(examples().front());
        window.show();
        activate();
        key("Ctrl+2");
        QObject::connect(&watcher, &QTimer::timeout, [this] { answerAnyDialog(); });
        QObject::connect(&workspace, &Workspace::refused, &watcher, [this](const QString& why) { lastRefusal = why; });
        watcher.start(10);
    }

    void answerAnyDialog() {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || answered.contains(dialog)) {
            return;
        }
        answered.append(dialog);
        if (answers.empty()) {
            dialog->close();
            QFAIL(qPrintable("Unexpected dialog: " + dialog->windowTitle() + dialog->property("text").toString()));
        }
        const auto answer = std::move(answers.front());
        answers.pop_front();
        // An answer may open the next dialog, and a timer does not fire again while it is being handled.
        watcher.stop();
        QTimer::singleShot(0, &window, [this, answer, dialog] {
            watcher.start();
            answer(dialog);
        });
    }

    void activate() {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    template <typename View>
    View* view() {
        return window.findChild<View*>();
    }

    /// Clicks a button on screen or, without one, the entry of a menu.
    void press(const QString& label) {
        for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->text().remove('&').startsWith(label)) {
                QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
                QCoreApplication::processEvents();
                return;
            }
        }
        for (QAction* title : window.menuBar()->actions()) {
            for (const QAction* entry : title->menu()->actions()) {
                if (entry->text().remove('&').startsWith(label)) {
                    return choose({title->text().remove('&'), label});
                }
            }
        }
        QFAIL(qPrintable("There is no button " + label));
    }

    /// By its accessible name. One that is on screen comes first.
    template <typename Field>
    Field* field(const QString& name) {
        auto all = window.findChildren<Field*>();
        std::ranges::stable_partition(all, [](const Field* one) { return one->isVisible(); });
        const auto found =
            std::ranges::find_if(all, [&](Field* one) { return one->accessibleName().startsWith(name); });
        return found == all.end() ? nullptr : *found;
    }

    /// Keys go to whatever has the focus, shortcuts included.
    void key(const QString& keys) {
        QTest::keySequence(window.windowHandle(), QKeySequence(keys));
        QCoreApplication::processEvents();
    }

    void type(const QString& text) {
        QTest::keyClicks(QApplication::focusWidget(), text);
        key("Return");
        QCoreApplication::processEvents();
    }

    QAbstractButton* shownPage() { return view<ModeBar>()->findChild<QButtonGroup*>()->checkedButton(); }

    GroupView* showTree() {
        if (!view<GroupView>()->isVisible()) {
            key("Ctrl+2");
        }
        return view<GroupView>();
    }

    /// From a page without the tree, it goes there and comes back.
    void clickGroup(std::string_view group, Qt::KeyboardModifiers modifiers = {}) {
        QAbstractButton* page = shownPage();
        auto* tree = showTree();
        QTest::mouseClick(tree->viewport(), Qt::LeftButton, modifiers,
                          tree->visualRect(view<GroupModel>()->indexOf(group)).center());
        if (page != shownPage()) {
            QTest::mouseClick(page, Qt::LeftButton);
        }
    }

    /// It looks on the page that is shown, and then turns the pages from the last until one has the tab.
    void openTab(const QString& title) {
        for (int page = 0; page <= modeCount; ++page) {
            if (page > 0) {
                key(QString("Ctrl+%1").arg(modeCount + 1 - page));
            }
            for (QTabBar* bar : window.findChildren<QTabBar*>()) {
                for (int tab = 0; tab < bar->count(); ++tab) {
                    if (bar->parentWidget()->isVisible() && bar->tabText(tab).startsWith(title) &&
                        (page > 0 || bar->isVisible())) {
                        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
                        QCoreApplication::processEvents();
                        return;
                    }
                }
            }
        }
        QFAIL(qPrintable("There is no tab " + title));
    }

    /// It stays on the page that is shown.
    void open(const Scenario& opened) {
        QAbstractButton* page = shownPage();
        workspace.document().reset(opened, {});
        QTest::mouseClick(page, Qt::LeftButton);
        QTRY_VERIFY(workspace.simulator().isCurrent());
    }

    /// Null until the view of this name shows one.
    const Chart* chart(const QString& name) { return field<ChartView>(name)->chart(); }

    /// Whether a visible label holds this text.
    bool shows(const QString& text) {
        return std::ranges::any_of(window.findChildren<QLabel*>(),
                                   [&](QLabel* label) { return label->isVisible() && label->text().contains(text); });
    }

    /// By the start of each entry's text, from the menu bar down.
    void choose(const QStringList& entries) {
        QWidget* menu = window.menuBar();
        for (const QString& entry : entries) {
            const auto actions = menu->actions();
            const auto found = std::ranges::find_if(
                actions, [&](QAction* action) { return action->text().remove('&').startsWith(entry); });
            QVERIFY2(found != actions.end(), qPrintable(entry));
            const auto* popUp = qobject_cast<QMenu*>(menu);
            const QRect place = popUp ? popUp->actionGeometry(*found) : window.menuBar()->actionGeometry(*found);
            QTest::mouseClick(menu, Qt::LeftButton, {}, place.center());
            menu = (*found)->menu();
            QTRY_VERIFY(!menu || menu->isVisible());
        }
        activate();
    }

    QString config() { return QString::fromStdString(scenario().config.text); }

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
        auto* tree = showTree();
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
    QList<QPointer<QWidget>> answered;
    QString lastMessage;
    QString lastRefusal;
    QTimer watcher;
};

} // namespace quotalab::test
