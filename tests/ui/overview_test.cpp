#include "tests/support/suite.h"
#include "tests/ui/promise_desk.h"
#include "ui/findings/folding_line.h"
#include "ui/findings/why_panel.h"
#include "ui/hierarchy/icicle_view.h"
#include "ui/overview/hours_bar.h"
#include "ui/overview/overview_page.h"
#include "ui/overview/tile.h"
#include "ui/problems/problem_list.h"
#include "ui/window/view_tabs.h"

#include <QSlider>
#include <QTabWidget>

using namespace quotalab;
using namespace quotalab::test;

class OverviewTest : public QObject {
    Q_OBJECT

    /// Group g2 may use 60 of 100 cores, and g10 leaves the other 40 unused.
    static Scenario poolWithoutSurplus() {
        Scenario scenario;
        scenario.config.text = "GROUP_NAMES = g10, g2, none\nGROUP_QUOTA_DYNAMIC_g2 = 0.6\n"
                               "GROUP_QUOTA_DYNAMIC_g10 = 0.4\nGROUP_QUOTA_DYNAMIC_none = 0\n";
        scenario.machines = {{.name = "node", .count = 100}};
        scenario.jobs = {{.user = "ann", .group = "g2", .count = 5000, .runtimes = {600}}};
        return scenario;
    }

    static constexpr int patience = PromiseDesk::patience;

private slots:
    void leadsFromAFigureToItsCauseAndItsFix() {
        Desk desk;
        desk.workspace.document().reset(poolWithoutSurplus(), {Origin::Kind::Example});
        QVERIFY(desk.view<OverviewPage>()->isVisible());
        QTRY_VERIFY_WITH_TIMEOUT(desk.shows("GROUP_ACCEPT_SURPLUS = true"), patience);
        const auto* use = desk.field<Tile>("Pool in use");
        QCOMPARE(use->figure().value, "60 %");
        QCOMPARE(use->figure().tone, Tone::Harm);

        desk.press("40 % of the pool is unused");
        QVERIFY(!desk.shows("GROUP_ACCEPT_SURPLUS = true"));
        desk.press("Pool in use");
        QVERIFY(desk.shows("+40 cores in use") && desk.shows("No group pays"));
        desk.press("Apply");
        QTRY_COMPARE_WITH_TIMEOUT(use->figure().value, "100 %", patience);
    }

    void theBarLeadsToACauseOrAGroup() {
        Desk desk;
        desk.workspace.document().reset(poolWithoutSurplus(), {Origin::Kind::Example});
        QTRY_VERIFY_WITH_TIMEOUT(desk.shows("GROUP_ACCEPT_SURPLUS = true"), patience);
        desk.press("40 % of the pool is unused");
        auto* bar = desk.view<HoursBar>();
        QCOMPARE(bar->hours().parts.size(), 2U);
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->rectOf(1).center().toPoint());
        QVERIFY(desk.field<FoldingLine>("40 %")->isUnfolded());
        bar->setFocus();
        QTest::keyClick(bar, Qt::Key_Left);
        QTest::keyClick(bar, Qt::Key_Return);
        QTRY_VERIFY(desk.shows("g2 holds 60"));
    }

    void listsABrokenPromiseAndSolvesIt() {
        PromiseDesk desk({{PromiseKind::Share, "b", 0.4}});
        desk.press("Overview");
        QTRY_COMPARE_WITH_TIMEOUT(desk.field<Tile>("Promises kept")->figure().value, "0 of 1", patience);
        QTRY_VERIFY_WITH_TIMEOUT(desk.workspace.advisor().isCurrent(), patience);
        desk.press("Promises kept");
        QVERIFY(desk.field<FoldingLine>("Promise broken: b gets 40 %")->isUnfolded());
        desk.press("Find a config");
        QTRY_VERIFY(desk.workspace.solver().asked() && desk.matrix()->isVisible());
    }

    void showsEveryViewThatIsAskedFor() {
        Desk desk;
        for (int index = 0; index <= static_cast<int>(ViewId::Lessons); ++index) {
            emit desk.workspace.viewRequested(static_cast<ViewId>(index));
            QVERIFY(desk.view<ViewTabs>()->tabsOf(static_cast<ViewId>(index)).currentWidget()->isVisible());
        }
        QVERIFY(desk.window.minimumSizeHint().width() <= 1360 && desk.window.minimumSizeHint().height() <= 730);
    }

    void foldsAwayPanelsWithNothingToSay() {
        Desk desk;
        desk.open(poolWithoutSurplus());
        QVERIFY(!desk.view<WhyPanel>()->isVisible() && !desk.view<ProblemList>()->isVisible());
        desk.clickGroup("g2");
        QTRY_VERIFY(desk.view<WhyPanel>()->isVisible());
        desk.key("Esc");
        QVERIFY(!desk.view<WhyPanel>()->isVisible());
    }

    void theVerdictFollowsAnEdit() {
        PromiseDesk desk;
        desk.open(poolWithoutSurplus());
        desk.awaitVerdict("60 % of the pool in use");
        desk.typeQuota("g2", "50 %");
        desk.press("Jobs");
        desk.awaitVerdict("50 % of the pool in use");
        QVERIFY(desk.shown<ChartView>("Usage at a glance")->chart());
    }

    void takesARunsLengthAsATime() {
        Desk desk;
        desk.open(poolWithoutSurplus());
        auto* length = desk.field<QLineEdit>("Run length");
        QCOMPARE(length->text(), "1 hour");
        typeOver(length, "2 days");
        QCOMPARE(desk.scenario().cycles, 2880);
        for (const char* nonsense : {"2", "soon", "0 h", "900 weeks"}) {
            desk.lastRefusal.clear();
            typeOver(length, nonsense);
            QVERIFY2(!desk.lastRefusal.isEmpty(), nonsense);
            QCOMPARE(length->text(), "2 days");
        }
    }

    void aUserLeadsToWhyAndWhen() {
        Desk desk;
        desk.open(poolWithoutSurplus());
        desk.openTab("Users");
        auto* users = desk.field<QTableView>("Users");
        QCOMPARE(users->model()->index(0, 1).data().toString(), "60");
        QTest::mouseClick(users->viewport(), Qt::LeftButton, {},
                          users->visualRect(users->model()->index(0, 0)).center());
        QTRY_VERIFY_WITH_TIMEOUT(desk.shows("The first of them is expected to start"), patience);
    }

    void theTreeIsInOrderAndOfTheCursorsMoment() {
        Scenario scenario = poolWithoutSurplus();
        scenario.events = {{.at = 1800, .machines = "node", .count = 50}};
        Desk desk;
        desk.open(scenario);
        QCOMPARE(desk.view<GroupModel>()->index(0, 0).data().toString(), "g2");
        QCOMPARE(desk.cores("g2"), "30");
        QTest::keyClick(desk.field<QSlider>("Cycle shown"), Qt::Key_Home);
        QCOMPARE(desk.cores("g2"), "60");
        const Icicle diagram = desk.view<IcicleView>()->icicle();
        QCOMPARE(diagram.withoutQuota, std::vector{desk.workspace.document().design()->tree.at("none")});
        QCOMPARE(diagram.cells.size(), 3U);
    }

    void whyGivesNoSurplusBeyondThePool() {
        Scenario scenario = poolWithoutSurplus();
        scenario.config.text = "GROUP_NAMES = g, g.a\nGROUP_QUOTA_DYNAMIC_g = 1\nGROUP_QUOTA_DYNAMIC_g.a = 0.5\n"
                               "GROUP_ACCEPT_SURPLUS = True\nGROUP_AUTOREGROUP = True\n";
        scenario.jobs.front().group = "g.a";
        Desk desk;
        desk.open(scenario);
        desk.clickGroup("g.a");
        QTRY_VERIFY(desk.shows("It receives 50 cores of surplus"));
        QVERIFY(desk.shows("may fill the whole pool") || desk.shows("may fill up to 100 cores"));
    }

    void runsTwiceOnOneStoredAccountant() {
        Scenario scenario = poolWithoutSurplus();
        scenario.cycles = 300;
        Desk desk;
        desk.open(scenario);
        desk.workspace.simulator().setAccountantFolder(desk.folder.filePath("books"));
        desk.press("Run");
        desk.press("Run");
        QTRY_VERIFY_WITH_TIMEOUT(desk.status().startsWith("Ran 300 cycles"), patience);
    }
};

QUOTALAB_SUITE(OverviewTest)

#include "overview_test.moc"
