#include "core/base/files.h"
#include "core/scenario/import.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;

namespace {

std::string poolSample(const std::string& name) {
    return test::dataPath("pool/" + name);
}

/// An ad in -long form, from attributes separated by "; ". A later one replaces an earlier one.
std::string longAd(const std::string& attributes) {
    return QString::fromStdString(attributes).replace(u"; "_qs, u"\n"_qs).toStdString() + "\n\n";
}

std::string slotAd(const std::string& name, const std::string& more = "") {
    return longAd(R"(MyType = "Machine"; Cpus = 1; Memory = 2048; State = "Unclaimed"; Name = ")" + name + "\"; " +
                  more);
}

std::string jobAd(int process, const std::string& more = "") {
    return longAd(R"(MyType = "Job"; JobStatus = 1; User = "ann@x"; Owner = "ann"; ClusterId = 1; ProcId = )" +
                  std::to_string(process) + "; " + more);
}

const std::string claimedByAnn = R"(State = "Claimed"; Activity = "Busy"; RemoteUser = "ann@x"; )";

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    Outcome<Import> importText(const std::string& text, const Scenario& onto = {}) {
        const std::string path = m_folder.filePath(u"input"_qs).toStdString();
        writeFile(path, text);
        return importFiles({path}, onto);
    }
    Scenario scenarioOf(const std::string& text, const Scenario& onto = {}) {
        return importText(text, onto).value.value().scenario;
    }
    static Scenario samplePool() {
        return importFiles({poolSample("50-groups.conf"), poolSample("status.long"), poolSample("q.long")})
            .value.value()
            .scenario;
    }

private slots:
    void readsTheSamplePool() {
        const Scenario scenario = samplePool();
        QCOMPARE(scenario.machines.size(), 4U); // the default NEGOTIATOR_POST_JOB_RANK reads SlotID
        const MachineClass& machines = scenario.machines[0];
        QCOMPARE(machines.slot, SlotKind::Partitionable);
        QCOMPARE(std::tuple(machines.cpus, machines.memory), std::tuple(8, 32768));
        QCOMPARE(machines.attributes.at("FileSystemDomain"), "\"example.org\"");
        QVERIFY(!machines.attributes.contains("LoadAvg"));
        QCOMPARE(scenario.jobs.size(), 3U);
        QCOMPARE(std::tuple(scenario.jobs[0].group, scenario.jobs[0].count), std::tuple("group_physics.hep", 19));
        QCOMPARE(scenario.startTime, (StartTime{1'798'212'713, 0}));
        QCOMPARE(parseScenario(scenarioJson(scenario), "").value, scenario);
    }

    void takesFilesInAnyOrderAndOnlyOnce() {
        const auto import = importFiles({poolSample("q.long"), poolSample("status.long"), poolSample("50-groups.conf"),
                                         poolSample("q.long"), poolSample("status.long")});
        QCOMPARE(import.value->scenario, samplePool());
    }

    void keepsThePoolAndLoadUnderANewConfig() {
        const Scenario before = samplePool();
        Scenario after = scenarioOf("GROUP_NAMES = x\nGROUP_QUOTA_x = 4\n", before);
        QVERIFY(after.config != before.config);
        after.config = before.config;
        QCOMPARE(after, before);
    }

    void doesNotPileUpStandInJobs() {
        const std::string pool = slotAd("slot1@a", claimedByAnn);
        const Scenario once = scenarioOf(pool);
        QCOMPARE(once.jobs[once.claims.at(0).batch].user, "ann");
        QCOMPARE(scenarioOf(pool, once).jobs.size(), once.jobs.size());
    }

    void keepsEveryLeafBusyWithOnlyAConfig() {
        const Scenario scenario =
            scenarioOf("GROUP_NAMES = a, a.x, b\nGROUP_QUOTA_a = 900\nGROUP_QUOTA_a.x = 900\nGROUP_QUOTA_b = 600\n");
        QCOMPARE(scenario.machines.at(0).count, 1500);
        QCOMPARE(scenario.jobs.size(), 2U);
        QCOMPARE(std::tuple(scenario.jobs[0].group, scenario.jobs[1].group), std::tuple("b", "a.x"));
        QVERIFY(scenario.jobs[0].count > 1500);
    }

    void opensAConfigWithErrors() {
        const auto import = importText("GROUP_NAMES = a\nnonsense here\n");
        QVERIFY(import.value && hasErrors(import.problems));
    }

    void countsLikeSlotsOnce() {
        const Scenario scenario = scenarioOf(slotAd("slot1@a", "LoadAvg = 1") + slotAd("slot1@b", "LoadAvg = 2") +
                                             slotAd("slot1@c", R"(State = "Drained")"));
        QCOMPARE(scenario.machines.size(), 2U);
        QCOMPARE(scenario.machines[0].count, 2);
        QVERIFY(scenario.machines[0].slotNames.empty());
        QCOMPARE(scenario.machines[1].attributes.at("State"), "\"Drained\"");
    }

    void keepsNamesThatAJobAsksFor() {
        const Scenario scenario = scenarioOf(slotAd("slot2@a") + jobAd(0, R"(Requirements = TARGET.Machine == "a")"));
        QCOMPARE(scenario.machines.at(0).slotNames, std::vector<std::string>{"slot2@a"});
    }

    void returnsDynamicSlotsToTheirParent() {
        const std::string gpus = R"(MachineResources = "Cpus Memory Disk Swap GPUs"; GPUs = 1; )";
        const Scenario scenario = scenarioOf(
            slotAd("slot1_4@a",
                   gpus + claimedByAnn + "DynamicSlot = true; Cpus = 3; MyCurrentTime = 1000; JobStart = 940") +
            slotAd("slot1@a", gpus + "PartitionableSlot = true; ConsumptionCpus = 1; ConsumptionMemory = 1"));
        const MachineClass& machines = scenario.machines.at(0);
        QCOMPARE(machines.slot, SlotKind::Consumption);
        QCOMPARE(std::tuple(machines.count, machines.cpus, machines.resources.at("GPUs")), std::tuple(1, 4, 2));
        QCOMPARE(scenario.claims.at(0).cpus, 3);
        QCOMPARE(scenario.claims[0].places.at(0).jobAge, 60);
    }

    void ordersAQueueByPriorityThenId() {
        const Scenario scenario =
            scenarioOf(jobAd(3) + jobAd(2, "RequestCpus = 1 + 1") + jobAd(0) + jobAd(1) + jobAd(4, "JobStatus = 5") +
                       jobAd(5, "JobPrio = 9; RequestCpus = 4") + jobAd(6, "JobUniverse = 7"));
        std::vector<std::pair<std::int64_t, std::int64_t>> cpusAndCounts;
        cpusAndCounts.reserve(scenario.jobs.size());
        for (const Batch& batch : scenario.jobs) {
            cpusAndCounts.emplace_back(batch.cpus, batch.count);
        }
        QCOMPARE(cpusAndCounts, (decltype(cpusAndCounts){{4, 1}, {1, 2}, {2, 1}, {1, 1}}));
    }

    void tiesRunningJobsToTheirSlots() {
        const Scenario scenario =
            scenarioOf(slotAd("slot1@a", claimedByAnn) + slotAd("slot1@b", claimedByAnn + R"(JobId = "1.1")") +
                       jobAd(0, R"(JobStatus = 2; RemoteHost = "slot1@a")") + jobAd(1, "JobStatus = 2") +
                       jobAd(2, R"(JobStatus = 2; RemoteHost = "slot1@elsewhere")"));
        QCOMPARE(scenario.jobs.size(), 1U);
        QCOMPARE(scenario.jobs[0].count, 2);
        QCOMPARE(scenario.claims.at(0).places.size(), 2U);
    }

    void takesTheSubmitterFromTheAccountingGroup() {
        const Batch batch = scenarioOf(slotAd("s@a", R"(Start = TARGET.Owner == "ann")") +
                                       jobAd(0, R"(AccountingGroup = "a.b.j.doe"; AcctGroup = "a.b")"))
                                .jobs.at(0);
        QCOMPARE(std::tuple(batch.group, batch.user, batch.domain), std::tuple("a.b", "j.doe", "x"));
        QCOMPARE(batch.attributes, (AttributeTexts{{"Owner", "\"ann\""}, {"User", "\"ann@x\""}}));
    }

    void readsTheOffsetFromTheSlotsClock() {
        // Monday 00:00 UTC, when it is Sunday 18:00 in Chicago.
        const Scenario scenario =
            scenarioOf(slotAd("s@a", "MyCurrentTime = 1767571200; ClockDay = 0; ClockMin = 1078"));
        QCOMPARE(scenario.startTime, (StartTime{1'767'571'200, -6 * 3600}));
    }

    void neverKeepsASecret() {
        const std::string json = scenarioJson(
            scenarioOf(slotAd("s@a", R"(Start = eval(strcat("Ra", "ck")) > 0; Rack = 7; ClaimId = "hush")") +
                       jobAd(0, R"(TransferKey = "hush"; Environment = "hush")")));
        QVERIFY(json.find(R"("Rack":"7")") != std::string::npos);
        QCOMPARE(json.find("hush"), std::string::npos);
    }

    void refusesWhatItCannotUse_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("advice");
        QTest::newRow("status table") << QString::fromStdString(
                                             *readFile(poolSample("status-table.txt"), 1 << 20).value)
                                      << "table from condor_status";
        QTest::newRow("queue table") << "\n-- Schedd: a : <1> @ 1/1\nOWNER BATCH_NAME SUBMITTED\n"
                                     << "table from condor_q";
        QTest::newRow("JSON ads") << "[\n{\n  \"Cpus\": 1\n}\n]\n" << "Ads as JSON";
        QTest::newRow("accountant") << "101 Customer.a * *\n" << "accountant's state";
        QTest::newRow("userprio") << "IsAccountingGroup = true\nName = \"a\"\n" << "accountant's state";
        QTest::newRow("prose") << "Quotas for next year\n" << "neither";
        QTest::newRow("empty") << "\n" << "Found no config";
        QTest::newRow("ad cut short") << "Activity = \"Idle\"\nCpus = 1\n\n" << "input:1: error: The slot ad";
    }

    void refusesWhatItCannotUse() {
        QFETCH(QString, text);
        QFETCH(QString, advice);
        const auto import = importText(text.toStdString());
        QVERIFY(!import.value && hasErrors(import.problems));
        const QString message = QString::fromStdString(describe(import.problems.back()));
        QVERIFY2(message.contains(advice), qPrintable(message));
    }

    void warnsOfAFileCutBetweenLines() {
        const std::string whole = *readFile(poolSample("q.long"), 1 << 20).value;
        QVERIFY(importText(whole).problems.empty());
        QCOMPARE(importText(whole.substr(0, whole.rfind("\nQDate") + 1)).problems.at(0).code, "ads-cut-short");
    }

    void canBeCancelled() {
        const auto import = importFiles({poolSample("status.long"), poolSample("q.long")}, {},
                                        [](std::int64_t done, std::int64_t total) { return done < total / 2; });
        QVERIFY(!import.value && import.problems.empty());
    }
};

QUOTALAB_SUITE(ImportTest)
#include "import_test.moc"
