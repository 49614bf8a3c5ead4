#include "core/analysis/ensemble.h"
#include "core/analysis/series.h"
#include "core/base/random.h"
#include "tests/analysis/studied_pool.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;
using namespace quotalab::test;

class EnsembleTest : public QObject {
    Q_OBJECT

    /// Groups a and b have backlogs, and c has a trickle of jobs.
    static Scenario busyPool(int quotaOfA) {
        Scenario scenario;
        scenario.config.text =
            "GROUP_NAMES = a, b, c\nGROUP_QUOTA_c = 20\nGROUP_QUOTA_a = " + std::to_string(quotaOfA) +
            "\nGROUP_QUOTA_b = " + std::to_string(40 - quotaOfA) + "\n";
        scenario.machines = {{.name = "node", .count = 60}};
        for (const char* group : {"a", "b", "c"}) {
            scenario.jobs.push_back({.user = "u",
                                     .group = group,
                                     .count = 40,
                                     .runtimes = {600},
                                     .arrivals = Arrivals(),
                                     .runtimeDistribution = RuntimeDistribution::Exponential});
        }
        scenario.jobs[2].count = 0;
        scenario.jobs[2].arrivals->kind = ArrivalKind::Random;
        return scenario;
    }

    static const GroupChange& changeOf(const Comparison& comparison, const std::string& group) {
        return *std::ranges::find(comparison.groups, group, &GroupChange::group);
    }

private slots:
    void aRangeIsThatOfTheSeedsRunOneByOne() {
        Scenario scenario = busyPool(20);
        const Result result = run(scenario);
        const Ensemble ensemble = runEnsemble({scenario, result}, {}, 5).value.value();
        const std::size_t row = findGroup(result, "c").value();
        std::vector<double> hours;
        std::vector<double> lastUsage;
        for (scenario.seed = 0; scenario.seed < 5; ++scenario.seed) {
            const Result one = run(scenario);
            hours.push_back(figuresOf(one)[row].own.at({FigureKind::Hours}));
            lastUsage.push_back(one.groups[row].usage.back());
        }
        const Scatter range = ensemble.groups[row].ranges.at({FigureKind::Hours});
        QVERIFY(ensemble.varies() && range.least < range.most);
        QCOMPARE(range.least, std::ranges::min(hours));
        QCOMPARE(range.most, std::ranges::max(hours));
        QCOMPARE(ensemble.usage[row].least.back(), std::ranges::min(lastUsage));
        QCOMPARE(ensemble.usage[row].most.back(), std::ranges::max(lastUsage));
    }

    void aRealChangeStandsOutAndChanceDoesNot() {
        const Scenario baseline = busyPool(20);
        Scenario scenario = busyPool(30);
        scenario.seed = 100;
        const Comparison comparison =
            *runEnsemble({scenario, run(scenario)}, FinishedRun{baseline, run(baseline)}, 8).value.value().comparison;
        QVERIFY(changeOf(comparison, "a").usage.scatter->standsOut);
        QVERIFY(changeOf(comparison, "b").figures.at({FigureKind::Share}).scatter->standsOut);
        const BeforeAndAfter& bystander = changeOf(comparison, "c").usage;
        QVERIFY(bystander.change() != 0 && !bystander.scatter->standsOut);
    }

    void pureChanceStandsOutAboutOnceInAHundredTimes() {
        Random random(1);
        for (const std::size_t seeds : {3U, 8U, 20U}) {
            int alarms = 0;
            for (int trial = 0; trial < 4000; ++trial) {
                std::vector<double> changes(seeds, -3);
                for (std::size_t term = 0; term < 6 * seeds; ++term) {
                    changes[term % seeds] += random.fraction();
                }
                alarms += scatterOf(changes).standsOut ? 1 : 0;
            }
            QVERIFY2(20 < alarms && alarms < 65, qPrintable(QString::number(alarms)));
        }
    }

    void aCancelledEnsembleGivesNothing() {
        const Scenario scenario = busyPool(20);
        QVERIFY(!runEnsemble({scenario, run(scenario)}, {}, 50, [](auto, auto) { return false; }).value);
    }

    void aComparisonLeavesOutTheLongerWarmUp() {
        Scenario scenario = busyPool(20);
        scenario.jobs[0].submitAt = 1800;
        const Result late = run(scenario);
        scenario.warmUp = 1800;
        const Comparison comparison = compare(late, run(scenario));
        QCOMPARE(comparison.from, 1800.0);
        QCOMPARE(changeOf(comparison, "a").usage.before, 20.0);
        QCOMPARE(changeOf(compare(late, late), "a").usage.before, 10.0);
    }

    void aComparisonSaysWhenGroupsNeverCompeted() {
        Scenario scenario = busyPool(20);
        QVERIFY(compare(run(scenario), run(scenario)).isContested);
        scenario.jobs = {{.user = "u", .group = "a", .count = 5, .runtimes = {600}},
                         {.user = "u", .group = "b", .count = 5, .runtimes = {600}}};
        QVERIFY(compare(run(scenario), run(scenario)).caveats.at(0).starts_with("The groups never competed"));
        // Now a's second wave waits for ten of the sixty minutes.
        scenario.jobs[0].count = 30;
        QVERIFY(compare(run(scenario), run(scenario)).caveats.at(0).find("only 16.7 %") != std::string::npos);
    }
};

QUOTALAB_SUITE(EnsembleTest)
#include "ensemble_test.moc"
