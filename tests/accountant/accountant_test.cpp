#include "core/accountant/commit.h"
#include "core/accountant/six_decimals.h"
#include "core/base/random.h"
#include "tests/accountant/memory_store.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class AccountantTest : public QObject {
    Q_OBJECT

    const Settings m_settings =
        readSettings({"GROUP_NAMES = a, a.x\nGROUP_PRIO_FACTOR_a = 20\nPRIORITY_HALFLIFE = 100\n"}).settings;
    const GroupTree m_tree{m_settings.negotiator.groups};

private slots:
    void sixDecimalsIsWhatPrintingGives() {
        Random random(1);
        for (int trial = 0; trial < 200'000; ++trial) {
            // Every other one lies on a tie, or a few bits off it.
            const double scale = std::pow(10.0, static_cast<double>(random.below(13)) - 2);
            const double tie = (std::floor(random.fraction() * scale * 1e6) + 0.5) / 1e6;
            const double number = trial % 2 == 0 ? random.fraction() * scale : tie;
            std::array<char, 64> printed{};
            std::snprintf(printed.data(), printed.size(), "%.6f", number);
            QVERIFY2(sixDecimals(number) == std::strtod(printed.data(), nullptr), printed.data());
        }
    }

    void aHalfLifeTakesPriorityHalfWayToUsage() {
        Accountant accountant(m_settings.negotiator, m_tree);
        const SubmitterId ann = accountant.open({.name = "ann@example.org", .priority = 2});
        accountant.charge(SlotId(0), ann, 10);
        accountant.age(100);
        QCOMPARE(accountant.account(ann).priority, 6.0);
        QCOMPARE(accountant.account(ann).accumulatedUsage, 1000.0);
    }

    void aGroupsFactorIsNotInherited() {
        Accountant accountant(m_settings.negotiator, m_tree);
        const SubmitterId parent = accountant.open({"a.ann@example.org"});
        const SubmitterId child = accountant.open({"a.x.bob@example.org"});
        accountant.meet(parent);
        accountant.meet(child);
        QCOMPARE(accountant.effectivePriority(parent), 10.0);
        QCOMPARE(accountant.effectivePriority(child), 500.0);
    }

    void aRecordMovesWithItsSlot() {
        Accountant accountant(m_settings.negotiator, m_tree);
        const SubmitterId ann = accountant.open({"a.x.ann@example.org"});
        const SubmitterId bob = accountant.open({"bob@example.org"});
        const GroupId a = m_tree.deepestOn("a");
        accountant.charge(SlotId(3), ann, 4);
        QCOMPARE(accountant.subtreeUsage(a), 4.0);
        QCOMPARE(accountant.usage(a), 0.0);
        accountant.charge(SlotId(3), bob, 4);
        QCOMPARE(accountant.subtreeUsage(a), 0.0);
        QCOMPARE(accountant.usage(bob), 4.0);

        MemoryStore store;
        accountant.meet(bob);
        QVERIFY(commit(store, accountant, accountant.takeMatchChanges()).value);
        const StoredAccountant stored = store.load().value.value();
        QVERIFY((stored.matches == std::map<SlotId, MatchRecord>{{SlotId(3), {"bob@example.org", 4}}}));
        QCOMPARE(stored.accounts.size(), 1U); // the negotiator never met ann
    }
};

QUOTALAB_SUITE(AccountantTest)
#include "accountant_test.moc"
