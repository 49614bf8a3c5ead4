#include "core/explanation/explanation.h"
#include "core/scenario/scenario_file.h"
#include "tests/analysis/studied_pool.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;
using namespace quotalab::test;

/// Most of these pools are reduced from real sites, and each invites a wrong conclusion.
class VerdictsTest : public QObject {
    Q_OBJECT

    static Scenario site(const std::string& name) {
        return loadScenario(dataPath("verdicts/" + name + ".scenario.json")).value.value();
    }

    static Scenario twoBusyGroups() {
        Scenario scenario;
        scenario.config.text = "GROUP_NAMES = a, b\nGROUP_QUOTA_DYNAMIC_a = 0.5\nGROUP_QUOTA_DYNAMIC_b = 0.5\n"
                               "GROUP_ACCEPT_SURPLUS = true\n";
        scenario.machines = {{.name = "node", .count = 100}};
        for (const char* group : {"a", "b"}) {
            scenario.jobs.push_back({.user = "u", .group = group, .count = 100'000, .runtimes = {600}});
        }
        return scenario;
    }

    static Scenario withFix(Scenario scenario, const Fix& fix) {
        applyFix(fix.change, scenario.config, scenario.configChanges);
        return scenario;
    }

private slots:
    void theFirstFindingHasTheCauseAndItsFix_data() {
        QTest::addColumn<QString>("finding");
        QTest::addColumn<QString>("lines");
        const auto row = [](const char* name, const char* finding, const char* lines) {
            QTest::newRow(name) << finding << lines;
        };
        const char* oversubscriptionOff = "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = false";
        row("rank-with-autoregroup", "preemption-starvation rank-preemption blue", "MAXJOBRETIREMENTTIME = 86400");
        row("rank-by-owner", "preemption-starvation rank-preemption blue", "NEGOTIATOR_CONSIDER_PREEMPTION = false");
        row("no-surplus", "unused-capacity no-surplus cms", "GROUP_ACCEPT_SURPLUS = true");
        row("many-rivals", "oversubscribed-starvation oversubscription small.only", oversubscriptionOff);
        row("oversubscribed-with-a-broken-core", "oversubscribed-starvation oversubscription org.b",
            oversubscriptionOff);
        row("oversubscribed-with-unlike-machines", "oversubscribed-starvation oversubscription org.b",
            oversubscriptionOff);
        row("wide-and-narrow", "multicore-starvation fragmentation wide",
            "GROUP_ACCEPT_SURPLUS_narrow = false, GROUP_AUTOREGROUP_narrow = false");
        row("no-quota", "no-quota-starvation no-quota green",
            "GROUP_QUOTA_DYNAMIC_blue = 0.45, GROUP_QUOTA_DYNAMIC_green = 0.1, GROUP_QUOTA_DYNAMIC_red = 0.45");
        row("static-quotas-and-a-stray-core", "static-quota-starvation static-quotas users",
            "GROUP_QUOTA_first = 43, GROUP_QUOTA_second = 36");
        row("own-machines", "unused-capacity held-quota lab", "GROUP_AUTOREGROUP_lab = true");
        row("retired-group", "static-quota-starvation static-quotas exp.users", "GROUP_QUOTA_retired = 0");
    }
    void theFirstFindingHasTheCauseAndItsFix() {
        const StudiedPool study(site(QTest::currentDataTag()));
        const Finding& first = study.findings.at(0);
        QTEST(QString::fromStdString(std::string(codeOf(first.kind)) + " " + first.causeCode + " " + first.group),
              "finding");
        QStringList fixes;
        for (const Fix& fix : study.fixesFor(first).fixes) {
            QStringList lines;
            std::ranges::transform(fix.lines, std::back_inserter(lines), &QString::fromStdString);
            fixes << lines.join(", ");
        }
        QFETCH(const QString, lines);
        QVERIFY2(fixes.contains(lines), qPrintable(fixes.join(u'\n')));
    }

    void oneCauseIsOneFinding() {
        const StudiedPool study(site("oversubscribed-with-a-broken-core"));
        QCOMPARE(study.findings.size(), 1U);
        QCOMPARE(study.findings.front().groups, (std::vector<std::string>{"org.b", "org.c"}));
    }

    void usedUpGpusAreNamedInTheFindingAndInWhy() {
        const StudiedPool study(site("gpus-used-up"));
        QCOMPARE(study.find("scarce-resource", "physics")->causeCode, "gpus");
        QVERIFY(study.find("multicore-starvation") == nullptr);
        const CycleTrace trace = traceCycle(study.scenario, 100).value.value();
        const std::vector<std::string> sentences = explain(trace, trace.tree.find("physics")).sentences;
        QVERIFY(std::ranges::any_of(sentences, [](const auto& each) { return each.find("GPUs") != each.npos; }));
    }

    void aJoblessGroupsStaticQuotaIsNamed() {
        const std::string message = StudiedPool(site("retired-group")).findings.at(0).message;
        QVERIFY2(message.find("retired") != std::string::npos, message.c_str());
    }

    void aFixThatLiftsACapSaysSoAndComesLast() {
        const StudiedPool study(site("capped-parent"));
        const std::vector<Fix> fixes = study.fixesFor(*study.find("remainder-starvation")).fixes;
        QVERIFY(!fixes.at(0).isDrastic && std::ranges::is_sorted(fixes, {}, &Fix::isDrastic));
        for (const Fix& fix : fixes) {
            const Result after = run(withFix(study.scenario, fix));
            QCOMPARE(fix.title.find("lifts the cap of group class") != std::string::npos ||
                         fix.title.find("lifts the cap of groups class") != std::string::npos,
                     meanUsage(after, "class.x") + meanUsage(after, "class.y") > 9);
        }
    }

    void noFixTakesAWaitingGroupToNothing() {
        const StudiedPool study(site("small-static-group"));
        const std::vector<Fix> fixes = study.fixesFor(study.findings.at(0)).fixes;
        QVERIFY(!fixes.empty());
        for (const Fix& fix : fixes) {
            QVERIFY2(meanUsage(run(withFix(study.scenario, fix)), "probe") >= 1, fix.title.c_str());
        }
    }

    void aFixEditsTheConfigChangeThatWouldUndoIt() {
        const StudiedPool study(site("rounds-set-in-mid-run"));
        const Fix fix = study.fixesFor(study.findings.at(0)).fixes.at(0);
        QCOMPARE(fix.change.configChanges, std::vector<std::size_t>{0});
        QCOMPARE(groupOf(run(withFix(study.scenario, fix)), "b").usage.back(), 100.0);
    }

    void aRunThatTeachesNothingIsNoCleanBill() {
        const auto summaryWith = [](const auto& edit) {
            Scenario scenario = recording("quota-dynamic");
            edit(scenario);
            return StudiedPool(scenario).summary();
        };
        QCOMPARE(summaryWith([](Scenario& scenario) { scenario.machines.clear(); }), "empty-pool:<none>");
        QCOMPARE(summaryWith([](Scenario& scenario) { scenario.jobs.clear(); }), "no-competition:<none>");
        QCOMPARE(summaryWith([](Scenario& scenario) { scenario.warmUp = 1e6; }), "no-competition:<none>");
        QVERIFY(summaryWith([](Scenario& scenario) {
                    scenario.machines.front().start = "false";
                }).startsWith("unmatchable-demand"));
    }

    void fillingThePoolIsLeftOutWithAWarmUp() {
        Scenario scenario = recording("partitionable-no-leftovers");
        scenario.cycles = 16;
        QCOMPARE(StudiedPool(scenario).findings.at(0).causeCode, "delay");
        scenario.warmUp = 480;
        QCOMPARE(StudiedPool(scenario).summary(), "");
    }

    void machinesThatRefuseAllJobsDoNotHideWhoTakesTheRest() {
        Scenario scenario = twoBusyGroups();
        scenario.machines = {{.name = "node", .count = 60}, {.name = "off", .count = 40, .start = "false"}};
        const StudiedPool study(scenario);
        QCOMPARE(study.summary(), "overlap-starvation:b unused-capacity:b");
        QCOMPARE(study.fixesFor(study.findings.front()).fixes.at(0).figure.after, 30.0);
    }

    void jobsThatDoNotExistYetAreNoWantOfJobs() {
        Scenario scenario = twoBusyGroups();
        scenario.jobs.pop_back();
        scenario.jobs.front().maxIdle = 1;
        const StudiedPool study(scenario);
        QCOMPARE(study.summary(), "unused-capacity:a");
        QCOMPARE(study.findings.front().causeCode, "late-materialization");
    }

    void coresCanRunOutBeforeTheWeight() {
        Scenario scenario = twoBusyGroups();
        scenario.config.text += "SLOT_WEIGHT = Memory / 1024";
        scenario.machines = {
            {.name = "node", .count = 10, .cpus = 8, .memory = 65'536, .slot = SlotKind::Partitionable}};
        QCOMPARE(StudiedPool(scenario).find("unused-capacity")->causeCode, "cores");
    }

    void aSubgroupWithoutQuotaGetsOneWhereItCounts() {
        for (const char* quotas :
             {"GROUP_QUOTA_DYNAMIC_a.x = 1\nGROUP_QUOTA_DYNAMIC_a =", "GROUP_QUOTA_DYNAMIC_a.y = 1"}) {
            Scenario scenario = twoBusyGroups();
            scenario.config.text += std::string("GROUP_NAMES = a, a.x, a.y, b\n") + quotas;
            scenario.jobs.front().group = "a.x";
            scenario.jobs.push_back({.user = "v", .group = "a.y", .count = 1000, .runtimes = {600}});
            const StudiedPool study(scenario);
            const Fix fix = study.fixesFor(*study.find("no-quota-starvation")).fixes.at(0);
            QVERIFY2(meanUsage(run(withFix(scenario, fix)), "a.x") >= 1, fix.title.c_str());
        }
    }

    void surplusIsOfferedEvenIfMemoryThenRunsOut() {
        Scenario scenario = twoBusyGroups();
        scenario.config.text +=
            "GROUP_ACCEPT_SURPLUS = false\nGROUP_QUOTA_DYNAMIC_a = 0.2\nGROUP_QUOTA_DYNAMIC_b = 0.2";
        scenario.machines = {
            {.name = "node", .count = 20, .cpus = 10, .memory = 6144, .slot = SlotKind::Partitionable}};
        const StudiedPool study(scenario);
        QCOMPARE(study.findings.at(0).causeCode, "no-surplus");
        QCOMPARE(study.fixesFor(study.findings.front()).fixes.at(0).lines.at(0), "GROUP_ACCEPT_SURPLUS = true");
    }

    void aWrittenQuotaOfZeroWasMeant() {
        Scenario scenario = site("no-quota");
        scenario.config.text += "\nGROUP_QUOTA_green = 0";
        QCOMPARE(StudiedPool(scenario).summary(), "");
    }
};

QUOTALAB_SUITE(VerdictsTest)
#include "verdicts_test.moc"
