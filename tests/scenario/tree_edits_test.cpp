#include "core/scenario/tree_edits.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class TreeEditsTest : public QObject {
    Q_OBJECT

    static Scenario namingGroup(const std::string& name) {
        Scenario scenario;
        scenario.config.text = "GROUP_NAMES = top, " + name + ", " + name + ".x\nGROUP_QUOTA_" + name + ".x = 4\n";
        scenario.machines = {{.name = "cms", .rank = "AcctGroup == \"" + name + ".x\""}};
        scenario.jobs = {
            {.user = "cms", .group = name + ".x", .attributes = {{"AcctGroup", '"' + name + '"'}, {"Site", "\"cms\""}}},
            {.user = "bob", .group = "cmsx"}};
        scenario.submitters = {{name + ".x.cms"}, {"cms@cms.example.org"}};
        scenario.configChanges = {{5, {"GROUP_QUOTA_" + name + " = 1", "GROUP_NAMES = top, " + name}}};
        return scenario;
    }

private slots:
    void aMoveCarriesEveryReferenceAndNothingElse() {
        QVERIFY(withGroupMoved(namingGroup("cms"), "cms", "top.lhc") == namingGroup("top.lhc"));
    }
};

QUOTALAB_SUITE(TreeEditsTest)
#include "tree_edits_test.moc"
