#include "core/quota/share.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class AllocationTest : public QObject {
    Q_OBJECT

    using Figures = std::vector<double>;
    static constexpr auto fixed = QuotaKind::Static;
    static constexpr auto fraction = QuotaKind::Dynamic;

    /// Requests and results are in tree order, the root first.
    static Shares share(const GroupTree& tree, double pool, const Figures& requests) {
        const auto quotas = assignQuotas(tree, pool, false);
        Shares shares;
        for (const GroupId group : tree.ids()) {
            shares.add({quotas[group], requests[group.index()]});
        }
        shareQuotas(tree, shares);
        return shares;
    }

    template <typename Rows, typename Field>
    static Figures column(const Rows& rows, Field field) {
        Figures figures;
        for (const auto& row : rows) {
            figures.push_back(row.*field);
        }
        return figures;
    }

private slots:
    void treeOrderIsBreadthFirst() {
        const GroupTree tree({{"a"}, {"A.x"}, {"b"}});
        QCOMPARE(tree[GroupId(2)].settings.name, "b");
        QVERIFY(tree[GroupId(3)].parent == GroupId(1));
    }

    void aSubmitterFollowsTheTreeAsFarAsItGoes() {
        const GroupTree tree({{"a"}, {"a.x"}});
        QVERIFY(tree.groupOfSubmitter("A.X.ann@example.org") == GroupId(2));
        QVERIFY(tree.groupOfSubmitter("a.nowhere.ann@example.org") == GroupId(1));
        QVERIFY(tree.groupOfSubmitter("a.x@example.org") == GroupId(1)); // the user is called x
        QVERIFY(tree.groupOfSubmitter("a@example.org") == GroupTree::root);
    }

    void staticQuotasComeFirstAndAreRescaled() {
        const GroupTree tree({{"a", fixed, 150}, {"b", fixed, 50}, {"c", fraction, 1}});
        QCOMPARE(column(assignQuotas(tree, 100, false), &GroupQuota::own), (Figures{0, 75, 25, 0}));
        QCOMPARE(column(assignQuotas(tree, 100, true), &GroupQuota::own), (Figures{0, 150, 50, 0}));
        QCOMPARE(column(assignQuotas(tree, 260, false), &GroupQuota::own), (Figures{0, 150, 50, 60}));
    }

    void anOversubscribedParentKeepsWhatItHandsDown() {
        const GroupTree tree({{"a", fraction, 0.5}, {"a.x", fraction, 0.75}});
        QCOMPARE(column(assignQuotas(tree, 80, false), &GroupQuota::own), (Figures{40, 10, 30}));
        QCOMPARE(column(assignQuotas(tree, 80, true), &GroupQuota::own), (Figures{40, 40, 30}));
    }

    void surplusGoesByQuotaAndThenToThoseWithout() {
        const GroupTree tree(
            {{"a", fixed, 30, true}, {"b", fixed, 10, true}, {"idle", fixed, 40}, {"none", fixed, 0, true}});
        QCOMPARE(column(share(tree, 80, {0, 99, 99, 0, 99}), &Share::allocated), (Figures{0, 60, 20, 0, 0}));
        QCOMPARE(column(share(tree, 80, {0, 35, 15, 0, 99}), &Share::allocated), (Figures{0, 35, 15, 0, 30}));
    }

    void aRemainderGoesToWhoeverHasWaitedLongest() {
        const GroupTree tree({{"a", fraction, 0.75, true}, {"b", fraction, 0.25, true}});
        Shares shares = share(tree, 10, {0, 99, 99}); // 7.5 and 2.5
        shares[GroupId(1)].lastServed = 60;
        recoverRemainders(tree, shares);
        QCOMPARE(column(shares, &Share::allocated), (Figures{0, 7, 3}));
        QVERIFY(shares[GroupId(2)].dealtRemainder && !shares[GroupId(1)].dealtRemainder);
    }
};

QUOTALAB_SUITE(AllocationTest)
#include "allocation_test.moc"
