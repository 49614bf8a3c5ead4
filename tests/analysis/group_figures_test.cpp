#include "core/analysis/group_figures.h"
#include "core/analysis/series.h"
#include "core/base/random.h"
#include "core/simulation/simulate.h"
#include "tests/analysis/studied_pool.h"
#include "tests/simulation/random_scenario.h"
#include "tests/support/suite.h"

#include <QTest>

#include <cmath>

using namespace quotalab;
using namespace quotalab::test;

class GroupFiguresTest : public QObject {
    Q_OBJECT

    using enum FigureKind;

    /// Ten cores run for an hour, and group a has 40 jobs that start in four waves, ten minutes apart.
    static Scenario fourWaves() {
        Scenario scenario;
        scenario.config.text = "GROUP_NAMES = a, a.x, b\nGROUP_QUOTA_a = 10\nGROUP_QUOTA_a.x = 5\nGROUP_QUOTA_b = 0\n"
                               "GROUP_ACCEPT_SURPLUS_a.x = true\nNEGOTIATOR_INTERVAL = 60\n";
        scenario.machines = {{.name = "node", .count = 10}};
        scenario.jobs = {{.user = "ann", .group = "a.x", .count = 40, .runtimes = {600}}};
        return scenario;
    }

    static GroupFigures figuresFor(const Scenario& scenario, std::string_view group) {
        const Result result = run(scenario);
        return figuresOf(result).at(findGroup(result, group).value());
    }
    static double figure(const Scenario& scenario, std::string_view group, FigureKind kind) {
        return figuresFor(scenario, group).shown().at({kind});
    }

private slots:
    void eachJobWaitsFromItsSubmissionToItsStart() {
        const Figures figures = figuresFor(fourWaves(), "a.x").own;
        QCOMPARE(figures.at({MedianWait}), 600.0);
        QCOMPARE(figures.at({P95Wait}), 1800.0);
        QCOMPARE(figures.at({Started}), 40.0);
        QCOMPARE(figures.at({NotStarted}), 0.0);
        QCOMPARE(figures.at({Hours}), 40.0 / 6);
        QCOMPARE(figures.at({Share}), 4.0 / 6);
    }

    void theWaitBeforeTheRunAndTheStartDelayCount() {
        Scenario scenario = fourWaves();
        scenario.jobs[0].count = 10;
        scenario.jobs[0].waited = 1000;
        scenario.timing = Timing{.startDelay = 7};
        QCOMPARE(figure(scenario, "a.x", LongestWait), 1007.0);
    }

    void jobsThatRunFromTheFirstNeverWaited() {
        Scenario scenario = fourWaves();
        scenario.jobs[0].count = 1;
        scenario.claims = {{.machines = "node", .places = {{}}}};
        QVERIFY(!figuresFor(scenario, "a.x").own.contains({MedianWait}));
        QCOMPARE(figure(scenario, "a.x", Hours), 1.0 / 6);
    }

    void aGroupThatNeverStartsShowsAllThatItWaited() {
        Scenario scenario = fourWaves();
        scenario.jobs.push_back({.user = "bob", .group = "b", .count = 3, .runtimes = {600}, .submitAt = 30});
        QCOMPARE(figure(scenario, "b", MedianWait), 3570.0);
        QCOMPARE(figure(scenario, "b", NotStarted), 3.0);
        // The series counts from the submission too, and not from the cycle that first saw the jobs.
        QCOMPARE(groupOf(run(scenario), "b").waitingTime.at(2), 90.0);
        scenario.jobs[1].removeAt = 1000;
        QCOMPARE(figure(scenario, "b", LongestWait), 970.0);
        QCOMPARE(figure(scenario, "b", NotStarted), 3.0);
    }

    void anEvictedJobWaitsAfreshAndItsWorkIsLost() {
        Scenario scenario = fourWaves();
        scenario.jobs[0].count = 10;
        scenario.events = {{.at = 360, .machines = "node", .count = 0}, {.at = 600, .machines = "node", .count = 10}};
        const Figures figures = figuresFor(scenario, "a.x").own;
        QCOMPARE(figures.at({Evicted}), 10.0);
        QCOMPARE(figures.at({LostWork}), 1.0);
        QCOMPARE(figures.at({Started}), 20.0);
        QCOMPARE(figures.at({LongestWait}), 240.0);
    }

    void theWarmUpIsLeftOutUnlessItIsAllThereIs() {
        Scenario scenario = fourWaves();
        scenario.warmUp = 1500;
        QCOMPARE(figure(scenario, "a.x", Started), 10.0);
        QCOMPARE(figure(scenario, "a.x", MedianWait), 1800.0);
        QCOMPARE(figure(scenario, "a.x", Share), 900.0 / 2100);
        scenario.warmUp = 9999;
        QCOMPARE(figure(scenario, "a.x", Started), 40.0);
    }

    void aParentHasItsSubtreesTotalsAndGpusAreCounted() {
        Scenario scenario = fourWaves();
        scenario.machines = {
            {.name = "node", .count = 1, .cpus = 10, .resources = {{"GPUs", 8}}, .slot = SlotKind::Partitionable}};
        scenario.jobs = {
            {.user = "ann", .group = "a.x", .count = 1, .runtimes = {1800}, .attributes = {{"RequestGPUs", "4"}}},
            {.user = "al", .group = "a", .count = 1, .runtimes = {1800}, .attributes = {{"RequestGPUs", "1"}}}};
        const GroupFigures parent = figuresFor(scenario, "a");
        QCOMPARE(parent.own.at({ResourceHours, "GPUs"}), 0.5);
        QCOMPARE(parent.shown().at({ResourceHours, "GPUs"}), 2.5);
        QCOMPARE(parent.shown().at({Started}), 2.0);
    }

    void totalsAgreeWithTheSeriesAndDoNotDependOnMeans() {
        for (std::uint64_t seed = 1; seed <= 60; ++seed) {
            const Scenario scenario = randomScenario(seed);
            const Result result = run(scenario);
            double started = 0;
            for (const BatchResult& batch : result.batches) {
                started += static_cast<double>(batch.started);
            }
            for (const Claims& claims : scenario.claims) {
                started -= claims.running ? static_cast<double>(claims.places.size()) : 0;
            }
            if (scenario.warmUp == 0) {
                QCOMPARE(figuresOf(result).front().total.at({Started}), started);
            }
            QVERIFY(simulate(scenario, {.cyclesPerEntry = 7}).value.value().totals == result.totals);
        }
    }

    void quantilesOfMergedHistogramsAreRightToThreePercent() {
        Random random(1);
        std::vector<double> waits;
        WaitHistogram all;
        for (int part = 0; part < 10; ++part) {
            WaitHistogram some;
            for (int job = 0; job < 100; ++job) {
                some.add(waits.emplace_back(std::exp(12 * random.fraction())), 1);
            }
            all.add(some);
        }
        std::ranges::sort(waits);
        QCOMPARE(all.quantile(1), waits.back());
        for (const std::size_t rank : {1U, 250U, 500U, 950U}) {
            const double found = all.quantile(static_cast<double>(rank) / 1000);
            QVERIFY(waits[rank - 1] <= found && found <= waits[rank - 1] * 33 / 32);
        }
    }
};

QUOTALAB_SUITE(GroupFiguresTest)
#include "group_figures_test.moc"
