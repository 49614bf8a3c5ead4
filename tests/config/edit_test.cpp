#include "core/config/edit.h"
#include "core/config/export.h"
#include "tests/config/helpers.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRandomGenerator>
#include <QTest>

using namespace quotalab;
using test::configOf;

class EditTest : public QObject {
    Q_OBJECT
private slots:
    void setsAKnob_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("after");
        const auto row = [](const char* name, const char* before, const char* value, const char* after) {
            QTest::newRow(name) << before << value << after;
        };
        row("empty text", "", "2", "X = 2|");
        row("spelling and spacing", "# c\r|  x\t=  1 \r|Y=1", "2", "# c\r|  x\t=  2 \r|Y=1");
        row("line ends", "Y=1\r|Z=1", "2", "Y=1\r|Z=1\r|X = 2\r|");
        row("set twice", "X=0|X=1|", "2", "X=0|X=2|");
        row("in an if", "if true|X=0|else|X=1|endif", "2", "if true|X=2|else|X=1|endif");
        row("only in a skipped branch", "if false|X=1|endif|", "2", "if false|X=1|endif|X = 2|");
        row("prefix", "NEGOTIATOR.X=0|X=1", "2", "NEGOTIATOR.X=2|X=1");
        row("macro in the name", "N=X|$(N) = 1", "2", "N=X|$(N) = 2");
        row("continued, with a comment", "X = a, \\|# old, \\|  b|Y=1", "2", "X = 2|# old, \\|Y=1");
        row("continued before the operator", "X \\| = 1|Y=1", "2", "X = 2|Y=1");
        row("block", "X @=e|1|@e|Y=1", "2", "X = 2|Y=1");
        row("after an open continuation", "Y=1 \\", "2", "Y=1 \\||X = 2|");
        row("before an unclosed if", "if false|Y=1|", "2", "X = 2|if false|Y=1|");
        row("lines stay in the value", "X=1|", "a\n@end\nY=2", "X @=end2|a|@end|Y=2|@end2|");
        row("backslash stays in the value", "X=1|Y=1", "a\\", "X=a\\$()|Y=1");
    }

    void setsAKnob() {
        QFETCH(QString, before);
        QFETCH(QString, value);
        QTEST(QString::fromStdString(withKnob(configOf(before), "X", value.toStdString()).text).replace('\n', '|'),
              "after");
    }

    void refusesABadName() { QCOMPARE(withGroupQuotas({}, {{"a-b", QuotaKind::Static, 1}}).text, ""); }

    void overridesOtherFiles() {
        const Config config{"X = 1\ninclude : part\n", "", {}, {{"part", "NEGOTIATOR.X = 3\n"}}};
        QCOMPARE(withKnob(config, "X", "2").text, config.text + "NEGOTIATOR.X = 2\n");
        QCOMPARE(withoutKnob(config, "X").text, "include : part\nNEGOTIATOR.X =\n");
    }

    void removesEveryLineThatSetsAKnob() {
        QCOMPARE(withoutKnob(configOf("X=1|# c|NEGOTIATOR.x=2 \\| 3|SCHEDD.X=4|"), "X").text, "# c\nSCHEDD.X=4\n");
    }

    void spellsOutADefaultToOverride() {
        const Config config{"", "", {{"early", "PREEMPTION_REQUIREMENTS = true"}}};
        QCOMPARE(withoutKnob(config, "PREEMPTION_REQUIREMENTS").text, "PREEMPTION_REQUIREMENTS = False\n");
    }

    void switchesTheKindInPlace() {
        const Config config = configOf("GROUP_QUOTA_a = 5|GROUP_AUTOREGROUP_a = true|");
        QCOMPARE(withGroupQuotas(config, {{"a", QuotaKind::Dynamic, 0.25}}).text,
                 "GROUP_QUOTA_DYNAMIC_a = 0.25\nGROUP_AUTOREGROUP_a = true\n");
    }

    void switchingTheKindLeavesOtherGroupsAlone() {
        const Config config = configOf("GROUP_NAMES = a b|GROUP_QUOTA_a = 2 + 3|GROUP_QUOTA_b = $(GROUP_QUOTA_a) * 2|");
        const SettingsReading reading = readSettings(withGroupQuotas(config, {{"a", QuotaKind::Dynamic, 0.25}}));
        QCOMPARE(reading.settings.negotiator.groups.at(0).quota, 0.25);
        QCOMPARE(reading.settings.negotiator.groups.at(1).quota, 8);
    }
};

QUOTALAB_SUITE(EditTest)
#include "edit_test.moc"
