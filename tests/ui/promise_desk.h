#pragma once

#include "tests/ui/desk.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QTableView>

namespace quotalab::test {

/// PromiseDesk is the window on its page of promises, with two groups that divide 40 cores as 3 to 1.
struct PromiseDesk : Desk {
    explicit PromiseDesk(std::vector<Promise> promises = {}) {
        Scenario start;
        start.config.text = "GROUP_NAMES = a, b\nGROUP_QUOTA_DYNAMIC_a = 0.75\nGROUP_QUOTA_DYNAMIC_b = 0.25\n"
                            "GROUP_ACCEPT_SURPLUS = True\nNEGOTIATOR_INTERVAL = 600\n";
        start.machines = {{.name = "node", .count = 40, .resources = {{"GPUs", 1}}}};
        start.jobs = {{.user = "ann", .group = "a", .count = 5000, .runtimes = {3600}},
                      {.user = "bob", .group = "b", .count = 5000, .runtimes = {3600}}};
        start.cycles = 72;
        start.promises = std::move(promises);
        open(start);
        new QAbstractItemModelTester(matrix()->model(), matrix());
        key("Ctrl+3");
    }

    const std::vector<Promise>& promises() { return scenario().promises; }
    QTableView* matrix() { return field<QTableView>("Promises by situation"); }

    /// Returns the control on screen that has this accessible name, or null.
    template <typename Control>
    Control* shown(const QString& name) {
        const auto all = window.findChildren<Control*>();
        const auto found =
            std::ranges::find_if(all, [&](Control* one) { return one->isVisible() && one->accessibleName() == name; });
        return found == all.end() ? nullptr : *found;
    }

    bool hasButton(const QString& label) {
        return std::ranges::any_of(window.findChildren<QAbstractButton*>(), [&](const QAbstractButton* button) {
            return button->isVisible() && button->text() == label;
        });
    }

    void fill(const QString& name, const QString& text) {
        auto* line = shown<QLineEdit>(name);
        QVERIFY2(line, qPrintable(name));
        typeOver(line, text);
    }

    /// Opens a list, and chooses from it with the keys.
    void pick(const QString& name, const QString& choice) {
        auto* list = shown<QComboBox>(name);
        QVERIFY2(list && list->findText(choice) >= 0, qPrintable(name + ": " + choice));
        QTest::keyClick(list, Qt::Key_Space);
        QTest::keyClick(list->view(), Qt::Key_Home);
        for (int row = 0; row < list->findText(choice); ++row) {
            QTest::keyClick(list->view(), Qt::Key_Down);
        }
        QTest::keyClick(list->view(), Qt::Key_Return);
        activate();
    }

    void awaitVerdict(const QString& verdict) { QTRY_VERIFY_WITH_TIMEOUT(hasButton(verdict), patience); }

    QModelIndex cell(int promise, const std::string& situation) {
        const std::vector<Situation>& all = workspace.verifier().matrix()->situations;
        const auto column = std::ranges::find(all, situation, &Situation::name) - all.begin();
        return matrix()->model()->index(promise, static_cast<int>(column));
    }

    void click(const QModelIndex& cell) {
        QTest::mouseClick(matrix()->viewport(), Qt::LeftButton, {}, matrix()->visualRect(cell).center());
    }

    /// Background work on all cores may take so many milliseconds on a busy machine.
    static constexpr int patience = 40'000;
};

} // namespace quotalab::test
