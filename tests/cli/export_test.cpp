#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

using namespace quotalab::test;

class ExportCommandTest : public QObject {
    Q_OBJECT

    static QByteArray scenarioWith(const QByteArray& quota) {
        return R"({"format": "quotalab-scenario", "version": 1, "cycles": 1, "machines": [], "jobs": [],
                   "config": ["# ours", "GROUP_NAMES = a", "GROUP_QUOTA_DYNAMIC_a = )" +
               quota + "\"]}";
    }

private slots:
    void writesToOutputOrAFile() {
        const Program program;
        program.write("pool.json", scenarioWith("0.4"));
        const QString expected = "# ours\nGROUP_NAMES = a\nGROUP_QUOTA_DYNAMIC_a = 0.4\n";
        QCOMPARE(program.run({"export", "pool.json"}).out, expected);
        QCOMPARE(program.run({"export", "pool.json", "-o", "out.conf"}).status, 0);
        QCOMPARE(program.read("out.conf"), expected);
    }

    void refusesErrorsAndKeepsTheOldFile() {
        const Program program;
        program.write("pool.json", scenarioWith("40%"));
        program.write("out.conf", "old");
        const Finished finished = program.run({"export", "pool.json", "-o", "out.conf"});
        QCOMPARE(finished.status, 1);
        QVERIFY2(finished.err.contains("pool.json") && finished.err.contains("0.4"), qPrintable(finished.err));
        QCOMPARE(program.read("out.conf"), "old");
    }

    void eachRoleGetsItsOwnFile() {
        const Program program;
        program.write(
            "site.conf",
            "GROUP_NAMES = a, b\nGROUP_QUOTA_DYNAMIC_a = 0.5\nGROUP_QUOTA_b = 10\nGROUP_AUTOREGROUP = true\n");
        QCOMPARE(program.run({"import", "site.conf", "-o", "pool.json"}).status, 0);
        // The edit is made in the scenario, which remembers what was imported.
        QJsonObject scenario = QJsonDocument::fromJson(program.read("pool.json")).object();
        scenario["config_imported_text"] = QString(program.read("site.conf"));
        scenario["config"] = QJsonArray{"GROUP_NAMES = a, b",
                                        "GROUP_QUOTA_DYNAMIC_a = 0.5",
                                        "GROUP_QUOTA_b = 10",
                                        "HOUR = 3600",
                                        "MAXJOBRETIREMENTTIME = 2 * $(HOUR)",
                                        "NEGOTIATOR_USE_SLOT_WEIGHTS = false",
                                        "ap1.MAX_JOBS_RUNNING = 50"};
        program.write("pool.json", QJsonDocument(scenario).toJson());

        const Finished finished = program.run({"export", "pool.json", "--roles", "out/roles", "--format", "json"});
        QVERIFY2(finished.status == 0, qPrintable(finished.err));
        const QJsonValue roles = finished.json()["roles"];
        QCOMPARE(roles["execute"].toObject(), (QJsonObject{{"MAXJOBRETIREMENTTIME", "2 * 3600"}}));
        QCOMPARE(roles["submit"].toObject(),
                 (QJsonObject{{"CLAIM_PARTITIONABLE_LEFTOVERS", "false"}, {"ap1.MAX_JOBS_RUNNING", "50"}}));
        QCOMPARE(roles["central-manager"]["GROUP_AUTOREGROUP"], "");
        const QByteArray manager = program.read("out/roles/99-quotalab-central-manager.conf");
        QVERIFY(!manager.contains("MAXJOBRETIREMENTTIME") && manager.contains("condor_reconfig"));
        QVERIFY(manager.contains("# a: 50 % of what is left of the pool after its static quotas of 10\n"));
        QVERIFY(!program.read("out/roles/99-quotalab-execute.conf").contains("Belongs on"));
        QCOMPARE(program.run({"check", "site.conf", "out/roles", "--format", "json"}).json()["groups"],
                 program.run({"check", "pool.json", "--format", "json"}).json()["groups"]);
    }

    void listsWhatOnlyUserprioCanSet() {
        const Program program;
        program.write("pool.json", R"({"format": "quotalab-scenario", "version": 1,
            "config": ["UID_DOMAIN = x.org", "GROUP_NAMES = a", "GROUP_QUOTA_a = 1", "GROUP_PRIO_FACTOR_a = 50"],
            "jobs": [{"user": "ann", "group": "a", "count": 1, "runtime": 1}, {"user": "bob", "count": 1, "runtime": 1}],
            "submitters": [{"name": "o\u0027hara", "ceiling": 8, "priority_factor": 1000}]})");
        QCOMPARE(
            program.run({"export", "pool.json", "--format", "json"}).json()["commands"],
            (QJsonArray{"condor_userprio -setfactor a.ann@x.org 50", "condor_userprio -setceil 'o'\\''hara@x.org' 8"}));
        QVERIFY(program.run({"export", "pool.json"}).err.contains("\n    condor_userprio -setfactor a.ann@x.org 50\n"));
    }

    void neverOverwritesTheScenario() {
        const Program program;
        program.write("pool.json", scenarioWith("0.4"));
        QCOMPARE(program.run({"export", "pool.json", "-o", "./pool.json"}).status, 2);
        QCOMPARE(program.read("pool.json"), scenarioWith("0.4"));
    }

    void failsOnAMissingFileOrFolder() {
        const Program program;
        QCOMPARE(program.run({"export", "pool.json"}).status, 1);
        program.write("pool.json", scenarioWith("0.4"));
        QCOMPARE(program.run({"export", "pool.json", "-o", "absent/out.conf"}).status, 1);
    }
};

QUOTALAB_SUITE(ExportCommandTest)
#include "export_test.moc"
