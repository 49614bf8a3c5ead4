#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/validation/validate.h"
#include "tests/config/helpers.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>
#include <QTest>

using namespace quotalab;

namespace {

Diagnoses diagnosed(const Config& config) {
    return validate(config, readSettings(config), nullptr);
}

Scenario onHundredCores(const QString& config, std::vector<Batch> jobs) {
    Scenario scenario;
    scenario.config = test::configOf(config);
    scenario.machines = {{.name = "node", .count = 100}};
    scenario.jobs = std::move(jobs);
    return scenario;
}

QString codesIn(const Scenario& scenario) {
    return test::codesOf(problemsOf(validate(scenario)));
}

} // namespace

class ValidateTest : public QObject {
    Q_OBJECT

private slots:
    void findsAndMends_data() {
        QTest::addColumn<QString>("config");
        QTest::addColumn<QString>("codes");
        QTest::addColumn<QString>("mended");
        const QString a = "GROUP_NAMES = a|";
        const QString sound = a + "GROUP_QUOTA_a = 5|";
        const auto row = [](const char* name, const QString& head, const char* tail, const char* codes,
                            const char* mended) { QTest::newRow(name) << head + tail << codes << head + mended; };
        row("yes", sound, "GROUP_ACCEPT_SURPLUS = yes", "error not-a-boolean:3", "GROUP_ACCEPT_SURPLUS = True");
        row("percent", a, "GROUP_QUOTA_DYNAMIC_a = 7.1%", "error not-a-number:2", "GROUP_QUOTA_DYNAMIC_a = 0.071");
        row("comma", a, "GROUP_QUOTA_DYNAMIC_a = 0,4", "error not-a-number:2", "GROUP_QUOTA_DYNAMIC_a = 0.4");
        row("thousands", a, "GROUP_QUOTA_a = 1,200", "error not-a-number:2", "GROUP_QUOTA_a = 1200");
        row("above one", a, "GROUP_QUOTA_DYNAMIC_a = 40", "error out-of-range:2", "GROUP_QUOTA_DYNAMIC_a = 0.4");
        row("comment", a, "GROUP_QUOTA_a = 10 # ten", "error not-a-number:2", "# ten|GROUP_QUOTA_a = 10");
        row("no equals", sound, "GROUP_AUTOREGROUP true", "error syntax:3", "GROUP_AUTOREGROUP = true");
        row("no endif", sound, "if true|X = 1", "error unbalanced-if:3", "if true|X = 1|endif|");
        row("bracket", sound, "GROUP_SORT_EXPR = (1", "error bad-expression:3", "GROUP_SORT_EXPR = (1)");
        row("a third", a, "GROUP_QUOTA_DYNAMIC_a = 1/3", "warning integer-division:2", "GROUP_QUOTA_DYNAMIC_a = 1.0/3");
        row("macros divided", a, "P = 41|GROUP_QUOTA_DYNAMIC_a = $(P) / 100", "warning integer-division:3",
            "P = 41|GROUP_QUOTA_DYNAMIC_a = $(P) * 1.0 / 100");
        row("both kinds", sound, "GROUP_QUOTA_DYNAMIC_a = 0.5|", "warning both-quotas:3", "");
        row("pool knob", sound, "PRIORTIY_HALFLIFE = 600", "warning misspelt-knob:3", "PRIORITY_HALFLIFE = 600");
        row("a word left out", sound, "GROUP_SURPLUS_a = true", "warning misspelt-knob:3",
            "GROUP_ACCEPT_SURPLUS_a = true");
        row("no underscore", sound, "GROUP_AUTOREGROUPa = true", "warning misspelt-knob:3",
            "GROUP_AUTOREGROUP_a = true");
        row("words swapped", a, "GROUP_DYNAMIC_QUOTA_a = 1", "warning no-quota:1, warning misspelt-knob:2",
            "GROUP_QUOTA_DYNAMIC_a = 1");
        row("obsolete", sound, "HFS_ROUND_ROBIN_RATE = 2", "warning obsolete-knob:3",
            "GROUP_QUOTA_ROUND_ROBIN_RATE = 2");
        row("seconds", sound, "MAXJOBRETIREMENTTIME = 3,600", "warning bad-expression:3",
            "MAXJOBRETIREMENTTIME = 3600");
        row("defrag's value", sound, "DEFRAG.DEFRAG_INTERVAL = 1,200", "warning not-a-number:3",
            "DEFRAG.DEFRAG_INTERVAL = 1200");
        row("defrag's prefix", sound, "NEGOTIATOR.DEFRAG_INTERVAL = 60", "warning unread-prefix:3",
            "DEFRAG_INTERVAL = 60");
        row("behind a prefix", sound, "ap1.MAX_JOB_RUNNING = 5", "warning misspelt-knob:3", "ap1.MAX_JOBS_RUNNING = 5");
        row("a submitter's attribute", sound, "NEGOTIATOR_SUBMITTER_CONSTRAINT = WeightedIdleJob > 1",
            "warning unknown-attribute:3", "NEGOTIATOR_SUBMITTER_CONSTRAINT = WeightedIdleJobs > 1");
        row("factor", sound, "GROUP_PRIO_FACTOR_a = 0.5", "warning factor-below-one:3", "GROUP_PRIO_FACTOR_a = 1");
        row("sort", sound, "GROUP_SORT_EXPR = GroupQouta", "warning unknown-sort-attribute:3",
            "GROUP_SORT_EXPR = GroupQuota");
        row("attribute", sound, "PREEMPTION_RANK = RemoteUserPiro", "warning unknown-attribute:3",
            "PREEMPTION_RANK = RemoteUserPrio");
        row("group's name", "GROUP_NAMES = physics|GROUP_QUOTA_physics = 1|", "GROUP_PRIO_FACTOR_phisics = 5",
            "warning unlisted-group:3", "GROUP_PRIO_FACTOR_physics = 5");
        row("unlisted", "", "GROUP_NAMES = a|GROUP_QUOTA_a = 1|GROUP_QUOTA_b = 2", "warning unlisted-group:3",
            "GROUP_NAMES = a, b|GROUP_QUOTA_a = 1|GROUP_QUOTA_b = 2");
        row("quoted", "", "GROUP_NAMES = \"a\"|GROUP_QUOTA_a = 1", "warning odd-group-name:1",
            "GROUP_NAMES = a|GROUP_QUOTA_a = 1");
        row("comment as names", "", "GROUP_NAMES = a # a|GROUP_QUOTA_a = 1",
            "warning duplicate-group:1, warning odd-group-name:1", "# a|GROUP_NAMES = a|GROUP_QUOTA_a = 1");
        row("hyphen", "", "GROUP_NAMES = a-b|GROUP_QUOTA_a-b = 1", "error bad-name:2, warning odd-group-name:1",
            "GROUP_NAMES = a_b|GROUP_QUOTA_a_b = 1");
        row("rescaled", "GROUP_NAMES = a, b|", "GROUP_QUOTA_DYNAMIC_a = 0.9|GROUP_QUOTA_DYNAMIC_b = 0.3",
            "warning fractions-above-one:2", "GROUP_QUOTA_DYNAMIC_a = 0.75|GROUP_QUOTA_DYNAMIC_b = 0.25");
        row("too large", "GROUP_NAMES = a, a.x|GROUP_QUOTA_a = 10|", "GROUP_QUOTA_a.x = 20",
            "warning static-beyond-parent:3", "GROUP_QUOTA_a.x = 10");
        row("no quota", "GROUP_NAMES = a, b, c|GROUP_QUOTA_DYNAMIC_a = 0.6|", "", "warning no-quota:1",
            "GROUP_QUOTA_DYNAMIC_b = 0.2|GROUP_QUOTA_DYNAMIC_c = 0.2|");
    }

    void findsAndMends() {
        QFETCH(QString, config);
        QFETCH(QString, codes);
        QFETCH(QString, mended);
        const Diagnoses found = diagnosed(test::configOf(config));
        QCOMPARE(test::codesOf(problemsOf(found)), codes);
        const bool takesFirst = found.front().problem.severity == Severity::Error;
        const Config after = (takesFirst ? found.front() : found.back()).remedy.value().apply(test::configOf(config));
        QCOMPARE(QString::fromStdString(after.text).replace('\n', '|'), mended);
        QCOMPARE(test::codesOf(problemsOf(diagnosed(after))), "");
    }

    void warnsOnlyOfWhatIsNotModelled() {
        const Diagnoses found =
            diagnosed(test::configOf("DAEMON_LIST = DEFRAG|MAXJOBRETIREMENTTIME = 3600|FLOCK_FROM = $(NONE)|"
                                     "FLOCK_TO = cm|FLOCK_TO = $(FLOCK_TO)"));
        QCOMPARE(test::codesOf(problemsOf(found)), "warning not-modelled:4");
    }

    void warnsOnlyOfUnknownVersions() {
        for (const auto& [version, codes] : {std::pair{"10.1.9", "warning older-htcondor:0"},
                                             {"10.2", ""},
                                             {"25.0.13", ""},
                                             {"25.13.2", ""},
                                             {"25.14", "warning newer-htcondor:0"}}) {
            QCOMPARE(
                test::codesOf(problemsOf(diagnosed({.text = "", .version = HTCondorVersion::parse(version).value()}))),
                codes);
        }
    }

    void knowsTheOtherNegotiatorsGroups() {
        const auto codesFor = [](const char* lines) {
            Config config = test::configOf(QString("GROUP_NAMES = a|GROUP_QUOTA_a = 1|") + lines);
            config.localName = "SPARE";
            return test::codesOf(problemsOf(diagnosed(config)));
        };
        QCOMPARE(codesFor("SPARE.GROUP_NAMES ="), "");
        QCOMPARE(codesFor("GPU.GROUP_NAMES = b|GROUP_QUOTA_b = 1"), "");
        QCOMPARE(codesFor("SPARE.GROUP_NAMES =|SPARE.GROUP_QUOTA_a = 2"), "warning unlisted-group:4");
        QCOMPARE(codesFor("NEGOTIATOR.SPARE.GROUP_NAMES ="), "warning unread-prefix:3");
    }

    void checksTheWholePoolsKnobsAgainstIt() {
        const Batch job{.user = "u", .schedd = "ap1@host"};
        QCOMPARE(codesIn(onHundredCores("ap1.MAX_JOBS_RUNNING = 5|ap2.MAX_JOBS_RUNNING = 5", {job})),
                 "warning unread-prefix:2");
        QCOMPARE(codesIn(onHundredCores("DEFRAG_DRAINING_MACHINES_PER_HOUR = 1|DEFRAG.DEFRAG_RANK = NumDynamicSlots|"
                                        "DEFRAG.DEFRAG_REQUIREMENTS = Rack > 1|CLAIM_WORKLIFE = Life|"
                                        "NEGOTIATOR_SUBMITTER_CONSTRAINT = IdleJobs > 0",
                                        {job})),
                 "warning unknown-attribute:3, warning unknown-attribute:4");
        Scenario scenario = onHundredCores("CONSUMPTION_POLICY = true|NEGOTIATOR_INTERVAL = 5", {job});
        QCOMPARE(codesIn(scenario), "warning cycles-too-close:0");
        scenario.timing = assumedTiming();
        scenario.machines[0].slot = SlotKind::Partitionable;
        QCOMPARE(codesIn(scenario), "warning consumption-policy-unused:1");
        scenario.machines[0].slot = SlotKind::Consumption;
        QCOMPARE(codesIn(scenario), "");
    }

    void mendsEveryRecordedConfigThatStopsTheNegotiator() {
        int broken = 0;
        for (const QFileInfo& file : QDir(test::dataPath("config").c_str()).entryInfoList({"*.conf"})) {
            const Config config = loadConfig({file.filePath().toStdString()}).value.value();
            if (const Diagnoses found = diagnosed(config); hasErrors(problemsOf(found))) {
                ++broken;
                QVERIFY2(found.front().remedy, qPrintable(file.fileName()));
                QVERIFY2(!hasErrors(readSettings(found.front().remedy->apply(config)).problems),
                         qPrintable(file.fileName()));
            }
        }
        QCOMPARE(broken, 14);
    }

    void overridesWhatIsInAnotherFile() {
        const Config config{
            .earlierFiles = {{"site.conf", "GROUP_NAMES = a\nGROUP_QUOTAa = 5\nGROUP_AUTOREGROUP = on\n"}}};
        Config mended = diagnosed(config).front().remedy->apply(config);
        mended = diagnosed(mended).back().remedy->apply(mended);
        QCOMPARE(test::codesOf(problemsOf(diagnosed(mended))), "");
        QCOMPARE(readSettings(mended).settings.negotiator.groups.at(0).quota, 5);
    }

    void leadsToTheLocalName() {
        Config config = test::configOf("GROUP_NAMES = a|GROUP_QUOTA_a = 1|NEGOTIATOR.GPU.GROUP_QUOTA_a = 7");
        for (int step = 0; step < 2; ++step) {
            QCOMPARE(test::codesOf(problemsOf(diagnosed(config))), "warning unread-prefix:3");
            config = diagnosed(config).front().remedy->apply(config);
        }
        QCOMPARE(readSettings(config).settings.negotiator.groups.at(0).quota, 7);
        config.text += "\nSPARE.GROUP_NAMES =\n";
        config = diagnosed(config).at(0).remedy->apply(config);
        QCOMPARE(config.negotiators, (std::vector<std::string>{"GPU", "SPARE"}));
        QVERIFY(diagnosed(config).empty());
    }

    void isQuietOnSoundConfigs() {
        for (const char* file :
             {"pool/50-groups.conf", "config/macros.conf", "config/conditionals.conf", "config/plain.conf"}) {
            QCOMPARE(test::codesOf(problemsOf(diagnosed(loadConfig({test::dataPath(file)}).value.value()))), "");
        }
        for (const char* dump : {"pool/config-summary.txt", "pool/config-dump.txt"}) {
            QCOMPARE(test::codesOf(problemsOf(diagnosed(loadConfig({test::dataPath(dump)}).value.value()))), "");
        }
        QCOMPARE(diagnosed(test::configOf("GROUP_QUOTA_all = 9|GROUP_NAMES = a|GROUP_QUOTA_a = $(GROUP_QUOTA_all)/2"))
                     .size(),
                 0U);
        for (const QFileInfo& file : QDir(test::sourcePath("resources/examples").c_str()).entryInfoList({"*.json"})) {
            QCOMPARE(codesIn(loadScenario(file.filePath().toStdString()).value.value()), "");
        }
    }

    void reportsAParentCountedTwiceOnlyWhereItMatters() {
        const QString tree = "GROUP_NAMES = p, p.x, q|GROUP_QUOTA_DYNAMIC_p = 0.5|GROUP_QUOTA_DYNAMIC_p.x = 1|"
                             "GROUP_QUOTA_DYNAMIC_q = 0.5|";
        const Batch busy{.user = "u", .group = "q", .count = 500};
        const Batch child{.user = "u", .group = "p.x", .count = 500};
        const Batch few{.user = "u", .group = "p.x", .count = 5};
        QCOMPARE(codesIn(onHundredCores(tree, {busy, child})), "");
        QCOMPARE(codesIn(onHundredCores(tree + "GROUP_ACCEPT_SURPLUS = true", {few})), "");
        Scenario harmed = onHundredCores(tree + "GROUP_ACCEPT_SURPLUS = true", {busy, child});
        QCOMPARE(codesIn(harmed), "warning parent-counted-twice:2");
        QVERIFY(validate(harmed).front().problem.message.find("100 cores in place of 50") != std::string::npos);
        harmed.config = validate(harmed).front().remedy->apply(harmed.config);
        QCOMPARE(codesIn(harmed), "");
    }

    void knowsThePool() {
        const QString config = "GROUP_NAMES = a|GROUP_QUOTA_a = 50|";
        QCOMPARE(codesIn(onHundredCores(config, {{.user = "u", .group = "a.typo"}})), "warning unknown-job-group:0");
        QCOMPARE(codesIn(onHundredCores("GROUP_NAMES = a|GROUP_QUOTA_a = 101", {})), "warning static-beyond-parent:2");
        QCOMPARE(codesIn(onHundredCores(config + "PREEMPTION_RANK = Urgent", {})), "warning unknown-attribute:3");
        QCOMPARE(codesIn(onHundredCores(config + "PREEMPTION_RANK = Urgent",
                                        {{.user = "u", .attributes = {{"urgent", "1"}}}})),
                 "");
        QCOMPARE(codesIn(onHundredCores(config, {{.user = "u", .requirements = "TARGET.HasGpu"}})),
                 "warning unknown-attribute:0");
        QCOMPARE(
            codesIn(onHundredCores(config, {{.user = "u", .requirements = "isUndefined(TARGET.Old) && Old =!= 1"}})),
            "");
    }
};

QUOTALAB_SUITE(ValidateTest)
#include "validate_test.moc"
