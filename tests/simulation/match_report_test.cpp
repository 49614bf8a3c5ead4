#include "core/survey/match_report.h"
#include "core/survey/starting_ads.h"
#include "core/survey/starting_pool.h"
#include "tests/simulation/random_scenario.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class MatchReportTest : public QObject {
    Q_OBJECT

    static Scenario mixedPool() {
        Scenario scenario;
        scenario.machines = {
            {.name = "small", .count = 5},
            {.name = "big", .count = 3, .cpus = 8, .slot = SlotKind::Partitionable, .attributes = {{"HasAvx", "true"}}},
            {.name = "night",
             .count = 2,
             .cpus = 8,
             .start = "ClockMin > 1200 && Cpus > 0",
             .attributes = {{"HasAvx", "true"}}}};
        scenario.jobs = {{.user = "ann", .count = 9, .runtimes = {60}, .cpus = 4, .requirements = "TARGET.HasAvx"}};
        scenario.claims = {{.machines = "big", .cpus = 6, .places = {{1}}}};
        return scenario;
    }

    const Settings m_settings = readSettings({}).settings;

private slots:
    void namesTheClausesOfBothSides() {
        const MatchReport report = reportMatches(mixedPool(), m_settings, 0);
        QCOMPARE(report.slotCount, 11);
        QCOMPARE(report.matching, 3); // two whole machines, and the dynamic slot of six cores
        QCOMPARE(report.matchingUnclaimed, 2);
        QVERIFY((report.obstacles ==
                 std::vector<Obstacle>{{Side::Job, "Requirements", "TARGET.Cpus >= RequestCpus", 6, 1, 0},
                                       {Side::Job, "Requirements", "TARGET.HasAvx", 5, 0, 5},
                                       {Side::Slot, "START", "ClockMin > 1200", 2, 2, 0}}));
    }

    void readsTheClockAtSubmission() {
        Scenario scenario = mixedPool();
        scenario.claims.clear();
        scenario.jobs[0].submitAt = 21 * 3600;
        QCOMPARE(reportMatches(scenario, m_settings, 0).matching, 5);
    }

    void agreesWithTheMatcher() {
        for (std::uint64_t seed = 1; seed <= 200; ++seed) {
            Scenario scenario = test::randomScenario(seed);
            scenario.jobs[0].submitAt = 0;
            // The report tests each clause by itself, and so draws anew for each.
            for (MachineClass& machines : scenario.machines) {
                machines.start = machines.start.find("random") == std::string::npos ? machines.start : "true";
            }
            const Settings settings = readSettings(scenario.config).settings;
            StartingPool pool(scenario, settings);
            const auto matching = std::ranges::count_if(pool.state.startds.inPoolOrder(), [&](SlotId id) {
                const Slot& slot = pool.state.startds[id];
                return pool.matcher.factsOf(slot).visible && pool.matcher.matches(RequestId(0), slot);
            });
            QCOMPARE(reportMatches(scenario, settings, 0).matching, matching);
        }
    }

    void adsAreSelectedByAConstraint() {
        const StartingAds ads(mixedPool(), m_settings, Side::Slot);
        const auto found = ads.select(classad::parse("RemoteUser =!= undefined || Cpus == 2").expression.value());
        QCOMPARE(found, (std::vector<std::size_t>{5, 6}));
        QCOMPARE(*ads.ad(6).get(classad::Name("Name"))->literal()->asString(), "slot1_1@big-1");
    }
};

QUOTALAB_SUITE(MatchReportTest)
#include "match_report_test.moc"
