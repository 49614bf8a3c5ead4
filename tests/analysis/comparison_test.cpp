#include "core/analysis/series.h"
#include "tests/analysis/studied_pool.h"
#include "tests/simulation/random_scenario.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;
using namespace quotalab::test;

class ComparisonTest : public QObject {
    Q_OBJECT

private slots:
    void putsTheWinnerFirstAndTheLoserLast() {
        Scenario scenario = recording("overlap-starved");
        const Result before = run(scenario);
        scenario.config.text += "\nGROUP_QUOTA_ROUND_ROBIN_RATE = 1\n";
        const Comparison comparison = compare(before, run(scenario));
        QCOMPARE(comparison.groups.front().group, "b");
        QCOMPARE(comparison.groups.front().usage.change(), 10.0);
        QCOMPARE(comparison.groups.back().group, "a");
        QCOMPARE(comparison.groups.back().usage.change(), -10.0);
        QVERIFY(comparison.caveats.empty());
    }

    void pairsGroupsByNameOverTheTimeThatBothCover() {
        Scenario scenario = recording("remainder-4.8-weighted");
        const Result before = run(scenario);
        scenario.config.text += "\nGROUP_NAMES = A, c\nGROUP_QUOTA_c = 0\n";
        scenario.cycles = 5;
        const Comparison comparison = compare(before, run(scenario));
        QCOMPARE(comparison.groups.size(), 4U); // with the root
        QCOMPARE(comparison.groups.back().group, "b");
        QCOMPARE(comparison.groups.back().usage.after, 0.0);
        QCOMPARE(comparison.seconds, 240.0);
        QCOMPARE(comparison.caveats.size(), 1U);
    }

    void aFractionIsLostInEveryCycle() {
        const Result result = run(recording("remainder-4.8-weighted"));
        const Series gain = gainOf(result, findGroup(result, "a").value(), Extent::Own);
        QVERIFY(!gain.empty());
        for (const double inCycle : gain) {
            QCOMPARE(inCycle, -0.8);
        }
    }

    void fairSharesCountNoSlotTwice() {
        for (std::uint64_t seed = 1; seed <= 100; ++seed) {
            const Result result = run(randomScenario(seed));
            const Series all = seriesOf(result, 0, &GroupResult::fairShare, Extent::Subtree);
            for (std::size_t cycle = 0; cycle < all.size(); ++cycle) {
                QVERIFY(all[cycle] <= result.poolSize[cycle] + 1e-6);
            }
        }
    }
};

QUOTALAB_SUITE(ComparisonTest)
#include "comparison_test.moc"
