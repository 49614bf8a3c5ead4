#include "core/config/edit.h"
#include "tests/support/stand_in_pool.h"
#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/pool/backtest_page.h"
#include "ui/pool/import_page.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QSpinBox>
#include <QTreeWidget>

#include <csignal>

using namespace quotalab;
using namespace quotalab::test;

class SitePagesTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 120'000;

    static QAbstractButton* buttonOf(QWidget* dialog, const QString& label) {
        const auto buttons = dialog->findChildren<QAbstractButton*>();
        const auto found = std::ranges::find_if(
            buttons, [&](QAbstractButton* button) { return button->text().remove('&').startsWith(label); });
        return found == buttons.end() ? nullptr : *found;
    }

    static void clickIn(QWidget* dialog, const QString& label) {
        QAbstractButton* button = buttonOf(dialog, label);
        QVERIFY2(button, qPrintable(label));
        QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    }

    static QString statusOf(QWidget* dialog) {
        for (const QLabel* label : dialog->findChildren<QLabel*>()) {
            if (label->accessibleName() == "Status") {
                return label->text();
            }
        }
        return {};
    }

private slots:
    void fetchesAfterAFailureAndAStop() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        Desk desk;
        desk.answers.emplace_back([&](QWidget* dialog) {
            pool.write("condor_status.first", "echo '<b>refused' >&2; exit 1");
            typeOver(dialog->findChild<QLineEdit*>(), "cm.example.org");
            QTRY_VERIFY_WITH_TIMEOUT(statusOf(dialog).contains("It said: \"<b>refused\""), patience);

            pool.write("condor_status.first", "echo $$ > $folder/pid; exec sleep 600");
            clickIn(dialog, "Fetch");
            QTRY_VERIFY_WITH_TIMEOUT(!pool.read("pid").empty(), patience);
            QTRY_COMPARE(statusOf(dialog), "Getting the list of negotiators…");
            clickIn(dialog, "Stop");
            QTRY_VERIFY_WITH_TIMEOUT(kill(std::stoi(pool.read("pid")), 0) != 0, patience);
            QVERIFY(dialog->isVisible() && statusOf(dialog).startsWith("Stopped"));

            pool.write("condor_status.first", "");
            clickIn(dialog, "Anonymise");
            clickIn(dialog, "Fetch");
        });
        desk.key("Ctrl+Shift+O");
        QVERIFY(desk.scenario().history);
        QVERIFY(desk.scenario().jobs.at(0).user.starts_with("user"));
        QVERIFY(pool.calls().last().contains("-pool cm.example.org"));
        QVERIFY(desk.view<ImportPage>()->isVisible());
    }

    void theBacktestIsOfThePastWhateverIsEdited() {
        Desk desk;
        desk.openTab("Backtest");
        QTRY_VERIFY(desk.shows("There is no history to replay."));

        Scenario site = importFiles(siteFiles("plain-busy")).value.value().scenario;
        site.config = withKnob(site.config, "GROUP_QUOTA_DYNAMIC_physics", "0.05");
        desk.open(site);
        desk.openTab("Backtest");
        QTRY_VERIFY_WITH_TIMEOUT(desk.shows("The simulation follows this pool's past"), patience);
        const auto chart = [&] { return desk.chart("Real and simulated usage"); };
        QCOMPARE(chart()->panels.size(), 3U);

        auto* table = desk.field<QTreeWidget>("Real and simulated figures of the past");
        QCOMPARE(table->topLevelItemCount(), 7);
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualItemRect(table->topLevelItem(1)).center());
        QCOMPARE(chart()->panels.at(0).title, "biology, in cores");

        typeOver(desk.view<BacktestPage>()->findChild<QSpinBox*>(), "1");
        QTRY_VERIFY_WITH_TIMEOUT(desk.shows("The stretch is short"), patience);
        QCOMPARE(chart()->cycles, 60U);
    }

    void longNamesPushNoColumnOutOfTheBacktest() {
        Scenario site = importFiles(siteFiles("plain")).value.value().scenario;
        History history = *site.history;
        const std::string group = "department_of_a_long_name_with_many_laboratories";
        history.config.text = "GROUP_NAMES = " + group + "\nGROUP_QUOTA_DYNAMIC_" + group + " = 1\n";
        for (Batch& batch : history.jobs) {
            batch.group = group;
        }
        site.history = SharedHistory(std::move(history));
        Desk desk;
        desk.open(site);
        desk.openTab("Backtest");
        QTRY_VERIFY_WITH_TIMEOUT(desk.shows("In a replay of"), patience);
        const auto* table = desk.field<QTreeWidget>("Real and simulated figures of the past");
        QTRY_VERIFY(table->columnWidth(0) > 2 * table->columnWidth(1));
        QCOMPARE(table->header()->length(), table->viewport()->width());
    }
};

QUOTALAB_SUITE(SitePagesTest)
#include "site_pages_test.moc"
