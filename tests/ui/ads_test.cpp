#include "tests/support/suite.h"
#include "ui/ads/ad_browser.h"
#include "ui/ads/match_panel.h"
#include "ui/document/workspace.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTableView>
#include <QTest>
#include <QTreeWidget>

using namespace quotalab;

class AdsTest : public QObject {
    Q_OBJECT

    static void openMixedPool(Workspace& workspace) {
        Scenario scenario;
        scenario.machines = {
            {.name = "small", .count = 5},
            {.name = "big", .count = 2, .cpus = 8, .slot = SlotKind::Partitionable, .attributes = {{"Rack", "7"}}}};
        scenario.jobs = {{.user = "<b>x", .count = 9, .runtimes = {60}, .cpus = 5}};
        scenario.claims = {{.machines = "big", .cpus = 4, .places = {{1}}}};
        workspace.document().reset(scenario, {});
    }

private slots:
    void aConstraintFiltersTheAds() {
        Workspace workspace;
        openMixedPool(workspace);
        AdBrowser browser(workspace);
        auto* table = browser.findChild<QTableView*>();
        const QAbstractItemModel* model = table->model();
        const QAbstractItemModelTester tester(table->model());
        browser.show();
        QTRY_COMPARE(model->rowCount(), 8);

        auto* constraint = browser.findChild<QLineEdit*>();
        QTest::keyClicks(constraint, "Rack ==");
        QVERIFY(browser.findChild<QLabel*>()->text().contains("cannot be read"));
        QTest::keyClicks(constraint, " 7");
        QTRY_COMPARE(model->rowCount(), 3);
        QCOMPARE(model->headerData(1, Qt::Horizontal).toString(), "Rack");

        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, table->visualRect(model->index(1, 0)).center());
        QVERIFY(browser.findChild<QPlainTextEdit*>()->toPlainText().contains("DynamicSlot = true"));

        QTest::keyClick(constraint, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClick(constraint, Qt::Key_Delete);
        QTest::keyClick(browser.findChild<QComboBox*>(), Qt::Key_Down);
        QTRY_COMPARE(model->index(0, 0).data().toString(), "<b>x");
    }

    void thePanelNamesWhatRulesSlotsOut() {
        Workspace workspace;
        openMixedPool(workspace);
        MatchPanel panel(workspace);
        panel.show();
        panel.showBatch(0);
        const auto* summary = panel.findChild<QLabel*>();
        QTRY_COMPARE(summary->text(), "It matches 1 of 8 slots.");
        const QTreeWidgetItem* worst = panel.findChild<QTreeWidget*>()->topLevelItem(0);
        QCOMPARE(worst->text(0), "7");
        QCOMPARE(worst->text(3), "TARGET.Cpus >= RequestCpus");

        QTest::keyClick(panel.findChild<QCheckBox*>(), Qt::Key_Space);
        QTRY_COMPARE(summary->text(), "It matches 2 of 7 slots.");
    }
};

QUOTALAB_SUITE(AdsTest)
#include "ads_test.moc"
