#include "core/solver/solve.h"
#include "tests/promises/problems.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

/// The problems that the benchmarks solve.
class ProblemsTest : public QObject {
    Q_OBJECT
private slots:
    void isSolved_data() {
        QTest::addColumn<bool>("needsPreemption");
        QTest::newRow("multicore") << false;
        QTest::newRow("owner-in-a-hurry") << true;
        QTest::newRow("pledges") << false;
        QTest::newRow("static-parent") << false;
    }

    void isSolved() {
        QFETCH(const bool, needsPreemption);
        Scenario scenario = test::problemNamed(QTest::currentDataTag());
        scenario.situations.seeds = 1;
        QVERIFY(!verify(scenario).value->isKept());
        const Answer answer = solve(scenario).value.value();
        QVERIFY(answer.isKept() && answer.freshSeeds > 0 && answer.conflict.promises.empty());
        const Solution& best = answer.solutions.front();
        QVERIFY(best.changes.size() <= 2);
        QVERIFY(std::ranges::none_of(best.changes, [](const ChangedKnob& each) { return each.neededBy.empty(); }));
        QCOMPARE(best.waste.lostWork > 0, needsPreemption);
        for (const Solution& solution : answer.solutions) {
            scenario.config = solution.config;
            scenario.seed = 1000;
            QVERIFY(verify(scenario).value->isKept());
        }
    }

    void tooMuchIsAConflict() {
        Scenario scenario = test::problemNamed("too-much");
        scenario.situations.seeds = 1;
        const Answer answer = solve(scenario).value.value();
        QVERIFY(!answer.isKept() && answer.conflict.isProven);
        QCOMPARE(answer.conflict.promises, (std::vector<std::size_t>{0, 1}));
        QCOMPARE(answer.nearest[2], scenario.promises[2]);
        QVERIFY(answer.nearest[0]->amount + answer.nearest[1]->amount > 0.9);
        scenario.config = answer.solutions.front().config;
        std::ranges::transform(answer.nearest, scenario.promises.begin(),
                               [](const auto& each) { return each.value(); });
        QVERIFY(verify(scenario).value->isKept());
    }
};

QUOTALAB_SUITE(ProblemsTest)
#include "problems_test.moc"
