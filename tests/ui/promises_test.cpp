#include "core/base/files.h"
#include "tests/support/suite.h"
#include "tests/ui/promise_desk.h"
#include "ui/common/card_list.h"
#include "ui/promises/promises_page.h"

#include <QListView>
#include <QSpinBox>

using namespace quotalab;
using namespace quotalab::test;

class PromisesTest : public QObject {
    Q_OBJECT
private slots:
    void offersWhatTheConfigSeemsToMean() {
        PromiseDesk desk;
        QTRY_VERIFY(desk.shows("a gets 75 % of the pool"));
        desk.press("Use these promises");
        QCOMPARE(desk.promises().at(1), (Promise{PromiseKind::Share, "b", 0.25}));
        QVERIFY(!desk.shows("seems to mean"));
        desk.press("Undo");
        QVERIFY(desk.promises().empty());
        QTRY_VERIFY(desk.shows("seems to mean"));
    }

    void editsASentence() {
        PromiseDesk desk;
        desk.press("Add a promise");
        QCOMPARE(desk.promises().at(0), (Promise{PromiseKind::Share, "a", 0.75}));
        desk.type("60");
        desk.key("Ctrl+Z");
        QCOMPARE(desk.promises().at(0).amount, 0.75);
        desk.fill("Amount of promise 1", "7.1");
        desk.pick("Group of promise 1", "b");
        desk.fill("Within of promise 1", "30 min");
        QCOMPARE(desk.promises().at(0), (Promise{PromiseKind::Share, "b", 0.071, 1800}));

        desk.fill("Amount of promise 1", "120");
        QVERIFY(desk.shows("at most 100 %"));
        QCOMPARE(desk.promises().at(0).amount, 0.071);
        desk.pick("Unit of promise 1", "GPUs");
        QCOMPARE(desk.promises().at(0), (Promise{PromiseKind::Cores, "b", 120, 1800, "GPUs"}));
        QVERIFY(!desk.shows("at most 100 %"));
        QCOMPARE(desk.workspace.document().undoStack().count(), 5);

        QTest::mouseClick(desk.shown<QAbstractButton>("Remove promise 1"), Qt::LeftButton);
        QVERIFY(desk.promises().empty());
        desk.press("Undo");
        QCOMPARE(desk.shown<QLineEdit>("Amount of promise 1")->text(), "120");
    }

    void tabsThroughTheSentencesInOrder() {
        PromiseDesk desk({{PromiseKind::StartWithin, "a", 60}, {PromiseKind::LeftoversOnly, "b"}});
        QStringList visited;
        for (int press = 0; press < 20; ++press) {
            desk.key("Tab");
            const auto* button = qobject_cast<QPushButton*>(QApplication::focusWidget());
            visited.append(button ? button->text() : QApplication::focusWidget()->accessibleName());
        }
        QVERIFY2(visited.join(", ").contains(
                     "Group of promise 1, Kind of promise 1, Amount of promise 1, Remove promise 1, "
                     "Group of promise 2, Kind of promise 2, Unit of promise 2, Remove promise 2, Add a promise"),
                 qPrintable(visited.join(", ")));
    }

    void makesEveryKind() {
        PromiseDesk desk({{PromiseKind::Cores, "b", 8, 600}});
        const auto become = [&](const QString& verb) {
            desk.pick("Kind of promise 1", verb);
            return desk.promises().at(0);
        };
        QCOMPARE(become("holds at most"), (Promise{PromiseKind::AtMostCores, "b", 8}));
        desk.pick("Unit of promise 1", "% of the pool");
        QCOMPARE(desk.promises().at(0), (Promise{PromiseKind::AtMostShare, "b", 0.08}));
        QCOMPARE(become("starts jobs within").kind, PromiseKind::StartWithin);
        desk.fill("Amount of promise 1", "5 min");
        QCOMPARE(desk.promises().at(0).amount, 300);
        QCOMPARE(become("gets only leftover"), (Promise{PromiseKind::LeftoversOnly, "b"}));
        QCOMPARE(become("uses at least"), (Promise{PromiseKind::Utilization, "", 0.9}));
        QCOMPARE(become("loses at most").kind, PromiseKind::LostWork);
        QCOMPARE(become("meets a condition").kind, PromiseKind::Holds);
        desk.fill("Condition of promise 1", "usage.a >= 30");
        desk.fill("Condition of promise 1", "usage.a >=");
        QCOMPARE(desk.promises().at(0).condition, "usage.a >= 30");
        desk.awaitVerdict("1 of 1 promise kept");
    }

    void leadsFromAnUnknownGroupToItsSentence() {
        PromiseDesk desk({{PromiseKind::Share, "a", 0.5}, {PromiseKind::Share, "<b>c", 0.1}});
        desk.press("Groups");
        desk.awaitVerdict("The promises cannot be verified");
        QTest::mouseClick(desk.field<Card>("Error in promises[1]"), Qt::LeftButton, {}, {4, 4});
        QVERIFY(desk.view<PromisesPage>()->isVisible());
        QVERIFY(desk.shows("named \"<b>c\""));
        QVERIFY(desk.shown<QComboBox>("Group of promise 2")->hasFocus());
        desk.pick("Group of promise 2", "b");
        desk.awaitVerdict("2 of 2 promises kept");
    }

    void followsARenamedOrDeletedGroup() {
        PromiseDesk desk({{PromiseKind::Share, "a", 0.5}, {PromiseKind::Share, "b", 0.1}});
        desk.press("Groups");
        desk.clickGroup("b");
        desk.key("F2");
        desk.type("bio");
        QCOMPARE(desk.promises().at(1).group, "bio");
        desk.clickGroup("a");
        desk.press("Delete");
        QCOMPARE(desk.promises(), (std::vector<Promise>{{PromiseKind::Share, "bio", 0.1}}));
    }

    void remembersATarget() {
        PromiseDesk desk({{PromiseKind::Share, "b", 0.1, 900}});
        const Scenario before = desk.scenario();
        desk.press("Groups");
        auto* target = desk.field<QLineEdit>("Target");
        desk.clickGroup("b");
        QCOMPARE(target->text(), "10 % of the pool");
        typeOver(target, "8 cores");
        QCOMPARE(desk.cores("b"), "8");
        desk.clickGroup("a");
        QCOMPARE(target->text(), "");
        typeOver(target, "41 %");
        QCOMPARE(target->text(), "41 % of the pool");
        QCOMPARE(desk.promises(),
                 (std::vector<Promise>{{PromiseKind::Cores, "b", 8, 900}, {PromiseKind::Share, "a", 0.41}}));
        desk.press("Undo");
        desk.press("Undo");
        QVERIFY(desk.scenario() == before);
    }

    void takesATargetInGpusWhereQuotasCountThose() {
        PromiseDesk desk;
        Scenario weighed = desk.scenario();
        weighed.config.text += "SLOT_WEIGHT = GPUs\n";
        weighed.machines.front().resources["GPUs"] = 2;
        desk.open(weighed);
        QCOMPARE(desk.view<GroupModel>()->headerData(GroupModel::AmountColumn, Qt::Horizontal, Qt::DisplayRole),
                 "GPUs");
        auto* target = desk.field<QLineEdit>("Target");
        desk.clickGroup("b");
        typeOver(target, "8 cores");
        QVERIFY(desk.promises().empty() && desk.lastRefusal.contains("1,200 GPUs"));
        typeOver(target, "8 gpus");
        QCOMPARE(desk.promises().at(0), (Promise{PromiseKind::Cores, "b", 8, {}, "GPUs"}));
        QCOMPARE(target->text(), "8 GPUs");
        QVERIFY(desk.config().contains("GROUP_QUOTA_DYNAMIC_b = 0.1\n"));
    }

    void editsTheSituations() {
        PromiseDesk desk({{PromiseKind::Share, "a", 0.5}, {PromiseKind::Share, "b", 0.1}});
        desk.workspace.document().change(&Scenario::situations, {.off = {"idle"}}, {});
        const SituationChoices& choices = desk.scenario().situations;
        desk.openTab("Situations");
        auto* list = desk.shown<QListView>("Situations");
        const auto choose = [&](int row) {
            QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                              list->visualRect(list->model()->index(row, 0)).center());
        };
        choose(2);
        desk.fill("Machines left", "60 %");
        QCOMPARE(choices.poolDown, 0.6);
        QVERIFY(desk.shows("on 60 % of the machines"));
        choose(3);
        desk.fill("Machines then", "200 %");
        QCOMPARE(choices.poolUp, 2);
        desk.pick("Tried", "No, it is switched off");
        choose(4);
        desk.pick("Tried", "Yes");
        QCOMPARE(choices.off, (std::vector<std::string>{"pool-up", "idle:b"}));
        typeOver(desk.shown<QSpinBox>("Seeds"), "5");
        QCOMPARE(choices.seeds, 5);
        desk.press("Remove");
        QCOMPARE(list->model()->rowCount(), 8);

        desk.press("Add");
        desk.fill("Name", "holidays");
        desk.fill("Without jobs", "b");
        QCOMPARE(choices.own.at(0), (Situation{.name = "holidays", .pool = 0.5, .idle = {"b"}}));
        desk.awaitVerdict("2 of 2 promises kept");
        QCOMPARE(desk.cell(0, "holidays").column(), 6);
        desk.press("Remove");
        QVERIFY(choices.own.empty());
    }

    void savesAndLoadsAFileOfPromises() {
        PromiseDesk desk({{PromiseKind::Share, "a", 0.5}});
        desk.willChoose("mine.json");
        desk.press("Save promises");
        desk.activate();
        desk.fill("Amount of promise 1", "60");
        desk.willChoose("mine.json");
        desk.press("Load promises");
        QCOMPARE(desk.promises().at(0).amount, 0.5);

        writeFile(desk.path("cut.json"), "{\"format\": ");
        desk.willChoose("cut.json");
        desk.willClick(QMessageBox::Ok);
        desk.press("Load promises");
        QVERIFY(desk.lastMessage.contains("cut.json"));
        QCOMPARE(desk.promises().size(), 1U);
    }
};

QUOTALAB_SUITE(PromisesTest)

#include "promises_test.moc"
