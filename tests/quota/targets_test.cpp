#include "core/base/random.h"
#include "core/quota/targets.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class TargetsTest : public QObject {
    Q_OBJECT

    using Changes = std::vector<QuotaSetting>;
    static constexpr auto fixed = QuotaKind::Static;
    static constexpr auto fraction = QuotaKind::Dynamic;

    static GroupTree applied(std::vector<GroupSettings> groups, const Changes& changes) {
        for (const QuotaSetting& change : changes) {
            *std::ranges::find(groups, change.group, &GroupSettings::name) = {change.group, change.kind, change.quota};
        }
        return GroupTree(groups);
    }

private slots:
    void aShareOfThePoolBecomesANestedFraction() {
        const GroupTree tree({{"a", fraction, 0.5}, {"a.x", fraction, 0.1}, {"a.y", fraction, 0.1}});
        const QuotaPlanner planner(tree, 1000, true);
        const GroupId x = tree.deepestOn("a.x");
        QVERIFY((planner.target(x, 410, false) == Changes{{"a.x", fraction, 0.82}}));
        QVERIFY((planner.target(x, 475, false) == Changes{{"a.x", fraction, 0.95}, {"a.y", fraction, 0.05}}));
        QVERIFY((planner.target(x, 25, true) == Changes{{"a.x", fraction, 0.05}, {"a.y", fraction, 0.15}}));
    }

    void switchingKeepsEveryonesCores() {
        const GroupTree tree({{"a", fraction, 0.2}, {"b", fraction, 0.4}});
        QVERIFY((QuotaPlanner(tree, 100, true).switchKind(GroupId(1), fixed) ==
                 Changes{{"a", fixed, 20}, {"b", fraction, 0.5}}));
    }

    void normalisingAddsUpToOne() {
        const GroupTree tree({{"a", fraction, 0.9}, {"b", fraction, 0.9}, {"c", fraction, 0.9}, {"d", fixed, 5}});
        QVERIFY((QuotaPlanner(tree, 100, true).normalise(GroupTree::root) ==
                 Changes{{"a", fraction, 0.333334}, {"b", fraction, 0.333333}, {"c", fraction, 0.333333}}));
    }

    void aThirdLosesNoCore() {
        const std::vector<GroupSettings> groups{{"a", fraction, 0.1}};
        const GroupTree after =
            applied(groups, QuotaPlanner(GroupTree(groups), 300, true).target(GroupId(1), 100, false));
        QCOMPARE(std::floor(QuotaPlanner(after, 300, true).amountOf(GroupId(1))), 100.0);
    }

    void aTradeMovesQuotaBetweenTwoAndNoOthers() {
        Random random(1);
        for (int trial = 0; trial < 2000; ++trial) {
            std::vector<GroupSettings> groups;
            for (const char* name : {"a", "b", "c", "d"}) {
                const bool isFixed = random.below(3) == 0;
                groups.push_back(
                    {name, isFixed ? fixed : fraction, static_cast<double>(random.below(60)) / (isFixed ? 1 : 100)});
            }
            const GroupTree tree(groups);
            const auto pool = static_cast<double>(100 + random.below(5000));
            const QuotaPlanner before(tree, pool, false);
            const double moved = before.amountOf(GroupId(2)) * random.fraction();
            const GroupTree traded = applied(groups, before.trade(GroupId(1), GroupId(2), moved));
            const QuotaPlanner after(traded, pool, false);
            for (const auto& [index, gain] : {std::pair{1U, moved}, {2U, -moved}, {3U, 0}, {4U, 0}}) {
                QVERIFY(std::abs(after.amountOf(GroupId(index)) - before.amountOf(GroupId(index)) - gain) < 0.01);
            }
        }
    }
};

QUOTALAB_SUITE(TargetsTest)
#include "targets_test.moc"
