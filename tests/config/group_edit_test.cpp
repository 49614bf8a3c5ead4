#include "core/config/group_edit.h"
#include "tests/config/helpers.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class GroupEditTest : public QObject {
    Q_OBJECT
private slots:
    void keepsTheLayout_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("from"); // empty to add
        QTest::addColumn<QString>("to");   // empty to remove
        QTest::addColumn<QString>("after");
        const auto row = [](const char* name, const char* before, const char* from, const char* to, const char* after) {
            QTest::newRow(name) << before << from << to << after;
        };
        row("the first group", "", "", "a", "GROUP_NAMES = a|GROUP_QUOTA_DYNAMIC_a = 0.5|");
        row("a child goes after its family, one to a line", "GROUP_NAMES = \\|  a, \\|  b|X = 1|", "", "a.x",
            "GROUP_NAMES = \\|  a, \\|  a.x, \\|  b|GROUP_QUOTA_DYNAMIC_a.x = 0.5|X = 1|");
        row("a new group inherits nothing", "GROUP_NAMES = a|GROUP_QUOTA_b = 9|", "", "b",
            "GROUP_NAMES = a, b|GROUP_QUOTA_DYNAMIC_b = 0.5|");
        row("removing the last line's name", "GROUP_NAMES = a, \\|  b, b.x|GROUP_QUOTA_b.x = 1|Y = 2|", "b", "",
            "GROUP_NAMES = a|Y = 2|");
        row("removing the first names", "GROUP_NAMES = a, a.x, ab|", "a", "", "GROUP_NAMES = ab|");
        row("a comment in the list stays", "GROUP_NAMES = a, \\|# old, \\|  b|", "a", "",
            "GROUP_NAMES = , \\|# old, \\|  b|");
        row("what was built on a removed quota keeps its value",
            "GROUP_NAMES = a b|GROUP_QUOTA_a = 4|GROUP_QUOTA_b = $(GROUP_QUOTA_a) * 2|", "a", "",
            "GROUP_NAMES = b|GROUP_QUOTA_b = 4 * 2|");
        row("renaming through a macro and a block",
            "P @=end|  a|  a.x|@end|GROUP_NAMES = $(P) ab|group_quota_A.x = $(N)|GROUP_QUOTA_ab = 1|", "a", "c",
            "P @=end|  c|  c.x|@end|GROUP_NAMES = $(P) ab|group_quota_c.x = $(N)|GROUP_QUOTA_ab = 1|");
        row("mentions follow, but not a user's name",
            "GROUP_NAMES = a b|GROUP_SORT_EXPR = AccountingGroup == \"a\"|START = Owner == \"a\"|", "a", "b.a",
            "GROUP_NAMES = b.a b|GROUP_SORT_EXPR = AccountingGroup == \"b.a\"|START = Owner == \"a\"|");
        row("only the case", "GROUP_NAMES = cms|GROUP_QUOTA_cms = 1|", "cms", "CMS",
            "GROUP_NAMES = CMS|GROUP_QUOTA_CMS = 1|");
    }

    void keepsTheLayout() {
        QFETCH(const QString, before);
        QFETCH(const QString, from);
        QFETCH(const QString, to);
        const Config config = test::configOf(before);
        const Config edited = from.isEmpty() ? withGroupAdded(config, {to.toStdString(), QuotaKind::Dynamic, 0.5})
                              : to.isEmpty() ? withGroupRemoved(config, from.toStdString())
                                             : withGroupMoved(config, from.toStdString(), to.toStdString());
        QTEST(QString::fromStdString(edited.text).replace('\n', '|'), "after");
    }

    void objectsToNamesThatCannotWork() {
        const Settings settings = readSettings({"GROUP_NAMES = cms"}).settings;
        for (const char* leaf : {"", "a-b", "a b", "a.b", "CMS", "<none>", "DYNAMIC_x", "ROUND_ROBIN_RATE"}) {
            QVERIFY2(objectionToName(settings, rootGroupName, leaf), leaf);
        }
        QVERIFY(!objectionToName(settings, "cms", "cms"));
        QCOMPARE(freeName(settings, rootGroupName, "cms"), "cms2");
    }
};

QUOTALAB_SUITE(GroupEditTest)
#include "group_edit_test.moc"
