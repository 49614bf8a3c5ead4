#pragma once

#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/ads/sizing_page.h"
#include "ui/forms/entry_page.h"
#include "ui/forms/entry_table.h"
#include "ui/forms/entry_table_model.h"
#include "ui/pool/pool_view.h"
#include "ui/pool/workload_view.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QSignalSpy>
#include <QTabBar>
#include <QUrl>

namespace quotalab::test {

/// Works only with what is on screen in the Pool and Workload views.
struct PoolDesk : Desk {
    PoolDesk() {
        Scenario start;
        start.config.text = "GROUP_NAMES = a, b\nGROUP_QUOTA_DYNAMIC_a = 0.75\nGROUP_QUOTA_DYNAMIC_b = 0.25\n";
        start.machines = {{.name = "node", .count = 100}};
        start.jobs = {{.user = "ann", .group = "a", .count = 1000, .runtimes = {600}}};
        open(start);
        for (EntryModel* model : window.findChildren<EntryModel*>()) {
            new QAbstractItemModelTester(model, model);
        }
        for (EntryTableModel* model : window.findChildren<EntryTableModel*>()) {
            new QAbstractItemModelTester(model, model);
        }
    }

    QTabWidget* front() {
        return view<PoolView>()->isVisible() ? view<PoolView>() : static_cast<QTabWidget*>(view<WorkloadView>());
    }

    void goTo(ViewId id, const QString& page) {
        emit workspace.viewRequested(id);
        QTabBar* bar = front()->tabBar();
        for (int tab = 0; tab < bar->count(); ++tab) {
            if (bar->tabText(tab) == page) {
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
            }
        }
        QCoreApplication::processEvents();
    }

    /// Null unless it is on screen. Without a name, the first of its kind.
    template <typename Widget = QWidget>
    Widget* shown(const QString& name = {}) {
        for (Widget* widget :
             (front()->isVisible() ? front() : static_cast<QWidget*>(view<SizingPage>()))->findChildren<Widget*>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->accessibleName() == name)) {
                return widget;
            }
        }
        return nullptr;
    }

    void click(const QString& label) {
        const auto buttons = front()->findChildren<QAbstractButton*>();
        const auto found = std::ranges::find_if(
            buttons, [&](const QAbstractButton* button) { return button->isVisible() && button->text() == label; });
        QVERIFY2(found != buttons.end(), qPrintable(label));
        QTest::mouseClick(*found, Qt::LeftButton, {}, {8, (*found)->height() / 2});
        QCoreApplication::processEvents();
    }

    /// It is not valid unless a table with this column is on screen. Without a row, it is the current one's cell.
    QModelIndex cell(const QString& name, int row = -1) {
        const auto* table = shown<EntryTable>();
        for (int column = 0; table && column < table->model()->columnCount(); ++column) {
            if (table->model()->headerData(column, Qt::Horizontal) == name) {
                return table->model()->index(row < 0 ? table->currentIndex().row() : row, column);
            }
        }
        return {};
    }

    void clickCell(const QModelIndex& index, Qt::KeyboardModifiers modifiers = {}) {
        auto* table = shown<EntryTable>();
        QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers, table->visualRect(index).center());
    }

    QString textIn(const QString& name) {
        return cell(name).isValid() ? cell(name).data().toString() : shown<QLineEdit>(name)->text();
    }

    /// Returns the line that sums up the current entry.
    QString entryLine() {
        const EntryPage* page = shown<EntryPage>();
        return page->model().index(static_cast<int>(page->entry())).data().toString();
    }

    void startTyping(const QString& name, const QString& text) {
        if (cell(name).isValid()) {
            clickCell(cell(name));
            for (const QChar letter : text) {
                QTest::keyClicks(QApplication::focusWidget(), letter);
            }
            return;
        }
        QWidget* field = shown(name);
        QVERIFY2(field, qPrintable(name));
        field->setFocus();
        QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(field, text);
    }

    void fill(const QString& name, const QString& text) {
        startTyping(name, text);
        key("Return");
        // A cell's editor hands over its text in the next turn of the event loop.
        QCoreApplication::processEvents();
    }

    void pick(const QString& name, int rowsDown) {
        for (int row = 0; row < rowsDown; ++row) {
            QTest::keyClick(shown(name), Qt::Key_Down);
        }
    }

    void clickEntry(int row) {
        auto* list = shown<QAbstractItemView>();
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(row, 0)).center());
    }

    void dropFiles(const QStringList& paths) {
        QList<QUrl> urls;
        std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
        QMimeData data;
        data.setUrls(urls);
        test::drop(window, window.rect().center(), data, Qt::CopyAction);
    }

    void importSamples(QStringList names) {
        for (QString& name : names) {
            name = QString::fromStdString(test::dataPath("pool/")) + name;
        }
        const QSignalSpy loaded(&workspace.loader(), &Loader::loaded);
        dropFiles(names);
        QTRY_COMPARE(loaded.size(), 1);
    }

    QString fault() { return shown<QLabel>("Fault") ? shown<QLabel>("Fault")->text() : QString(); }

    Result result() {
        const bool ran = QTest::qWaitFor([this] { return workspace.simulator().isCurrent(); });
        return ran && workspace.simulator().result() ? *workspace.simulator().result() : Result();
    }

    Series usageOf(const std::string& group) {
        const Result run = result();
        const auto found = std::ranges::find(run.groups, group, &GroupResult::name);
        return found == run.groups.end() ? Series() : found->usage;
    }
};

} // namespace quotalab::test
