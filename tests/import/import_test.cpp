#include "core/base/files.h"
#include "core/import/import.h"
#include "core/scenario/scenario_file.h"
#include "tests/import/written_ads.h"
#include "tests/support/suite.h"

#include <QDate>
#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

using namespace quotalab;
using test::claimedByAnn;
using test::jobAd;
using test::longAd;
using test::slotAd;

namespace {

std::string poolSample(const std::string& name) {
    return test::dataPath("pool/" + name);
}

using Disks = std::vector<std::int64_t>;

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
        QCOMPARE(scenario.machines.size(), 1U);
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

    void takesFilesOneByOneAsIfTogether() {
        std::vector<std::string> paths{poolSample("50-groups.conf"), poolSample("history.long"), poolSample("q.long"),
                                       poolSample("status.long"), poolSample("userprio.long")};
        const Scenario together = importFiles(paths).value.value().scenario;
        for (const bool backwards : {false, true}) {
            if (backwards) {
                std::ranges::reverse(paths);
            }
            Import import;
            for (const std::string& path : paths) {
                import =
                    importFiles({path}, import.scenario, {}, HistoryUse::Automatic, import.adSources).value.value();
            }
            QCOMPARE(import.scenario.machines, together.machines);
            QCOMPARE(import.scenario.jobs, together.jobs);
            QCOMPARE(import.scenario.claims, together.claims);
            QCOMPARE(import.scenario.observed, together.observed);
            QCOMPARE(import.scenario.startTime, together.startTime);
            QCOMPARE(import.scenario.cycles, together.cycles);
        }
    }

    void aNewFileReplacesAnEarlierOneOfItsKind() {
        const Import first = importFiles({poolSample("status.long"), poolSample("q.long")}).value.value();
        const std::string path = m_folder.filePath(u"later"_qs).toStdString();
        writeFile(path, slotAd("slot1@new"));
        const Import second =
            importFiles({path}, first.scenario, {}, HistoryUse::Automatic, first.adSources).value.value();
        QCOMPARE(second.scenario.machines.size(), 1U);
        QCOMPARE(second.scenario.machines[0].cpus, 1);
        QCOMPARE(second.adSources.size(), 2U);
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
        QCOMPARE(scenario.jobs[0].count, 1500); // a backlog that could fill the pool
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

    void mergesMachinesUnlessAReadingDecidesAMatch() {
        const auto machine = [](const std::string& host, const std::string& more) {
            return slotAd("slot1@" + host, "Start = LoadAvg - CondorLoadAvg < 0.3; CondorLoadAvg = 0; Machine = \"" +
                                               host + "\"; FileSystemDomain = \"" + host + "\"; " + more);
        };
        const std::string pool = machine("a", "LoadAvg = 0.1; KFlops = 11; Disk = 1000") +
                                 machine("b", "LoadAvg = 0.2; KFlops = 12; Disk = 950") +
                                 machine("c", "LoadAvg = 0.9; KFlops = 13; Disk = 990");
        const auto classesFor = [&](const std::string& job) {
            return scenarioOf(pool + jobAd(0, job)).machines.size();
        };
        QCOMPARE(classesFor("Rank = KFlops; Requirements = TARGET.FileSystemDomain == MY.FileSystemDomain"), 2U);
        QCOMPARE(classesFor("Requirements = TARGET.KFlops > 10"), 2U);
        QCOMPARE(classesFor("Requirements = TARGET.KFlops > 11"), 3U);
        QCOMPARE(classesFor("Requirements = TARGET.KFlops > Least; Least = 1"), 3U);
        QCOMPARE(classesFor("RequestDisk = 960"), 3U);
        QCOMPARE(classesFor(R"(Requirements = TARGET.FileSystemDomain == MY.FileSystemDomain; FileSystemDomain = "b")"),
                 3U);
    }

    void fillsInWhatATableLacks() {
        const Import import = importText("Name Cpus State\nslot1@a 4 Claimed\nslot1@b 4 Unclaimed\n").value.value();
        const MachineClass& machines = import.scenario.machines.at(0);
        QCOMPARE(std::tuple(machines.count, machines.cpus, machines.memory), std::tuple(2, 4, 4096));
        QCOMPARE(import.scenario.claims.size(), 1U);
        QVERIFY(import.summary.at(1).find("value: Memory, Disk, Start") != std::string::npos);
    }

    void keepsTheQueuesOfSeveralScheddsApart() {
        const Import import = importText("-- Schedd: a\n" + jobAd(0, "GlobalJobId = \"a#1.0#1\"") + "-- Schedd: b\n" +
                                         jobAd(0, "GlobalJobId = \"b#1.0#1\""))
                                  .value.value();
        QCOMPARE(std::tuple(import.scenario.jobs.at(0).schedd, import.scenario.jobs.at(1).schedd),
                 std::tuple("a", "b"));
        QVERIFY(import.scenario.jobs[0].runtimeAssumed);
        QVERIFY(import.summary.at(1).find("2 schedds") != std::string::npos);
    }

    void keepsTheWeightOfASubmitterAd() {
        const Scenario scenario =
            scenarioOf(longAd(R"(MyType = "Submitter"; Name = "a.ann@x"; IdleJobs = 4; WeightedIdleJobs = 9)"));
        QCOMPARE(scenario.jobs.size(), 2U);
        QCOMPARE(std::tuple(scenario.jobs[0].count, scenario.jobs[0].cpus), std::tuple(3, 2));
        QCOMPARE(std::tuple(scenario.jobs[1].count, scenario.jobs[1].cpus), std::tuple(1, 3));
    }

    void takesRunTimesFromHistory() {
        const Scenario scenario = importFiles({poolSample("history.long")}, samplePool()).value.value().scenario;
        QCOMPARE(scenario.jobs.size(), 3U);
        for (const Batch& batch : scenario.jobs) {
            QCOMPARE(batch.runtimeAssumed, batch.user != "cy");
            QCOMPARE(batch.runtimes.front(), batch.user == "cy" ? 36 : 3600);
        }
    }

    void replaysHistoryWithoutAQueue() {
        const auto past = [](int process, int queued, int started, int ended) {
            return jobAd(process, "JobStatus = 4; QDate = " + std::to_string(queued) + "; JobCurrentStartDate = " +
                                      std::to_string(started) + "; CompletionDate = " + std::to_string(ended));
        };
        const Scenario scenario = scenarioOf(slotAd("s@a", claimedByAnn) + past(1, 1600, 2000, 7000) +
                                             past(0, 1000, 1100, 1400) + jobAd(2, "JobStatus = 3"));
        QVERIFY(scenario.claims.empty());
        QCOMPARE(std::tuple(scenario.startTime.sinceEpoch, scenario.cycles), std::tuple(1000, 102));
        QCOMPARE(scenario.jobs.size(), 1U);
        QCOMPARE(scenario.jobs[0].count, 1);
        QCOMPARE(scenario.jobs[0].arrivals->times, std::vector<Seconds>{600});
        QCOMPARE(scenario.jobs[0].runtimes, (std::vector<Seconds>{300, 5000}));
    }

    void takesOnlyCommittedTransactions() {
        const auto import = importText("101 Customer.a@x * *\n101 Customer.gone@x * *\n102 Customer.gone@x\n105\n"
                                       "103 Customer.a@x Priority 7.5\n103 Customer.a@x Ceiling 40\n106\n"
                                       "105\n103 Customer.a@x Priority 99\n103 Cust");
        QCOMPARE(import.value.value().scenario.submitters,
                 (std::vector<SubmitterStart>{{.name = "a@x", .priority = 7.5, .ceiling = 40}}));
        QCOMPARE(import.problems.at(0).where.line, 8);
    }

    void warnsOfWhatIsNotModelled_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* warning, const std::string& text) {
            QTest::newRow(warning) << QString::fromStdString(text) << warning;
        };
        row("input:1: warning: FLOCK_TO names cm.example.org. Flocking",
            "FLOCK_TO = cm.example.org\nFLOCK_TO = $(FLOCK_TO) $(NONE)\n");
        row("input:1: warning: The ad that starts here has JobUniverse = 11", jobAd(0, "JobUniverse = 11"));
        row("HTCondor 26.0.1 is newer", slotAd("s@a", "CondorVersion = \"$CondorVersion: 26.0.1 May 2027 $\""));
        row("HTCondor 9.0.17", slotAd("s@a", "CondorVersion = \"$CondorVersion: 9.0.17 May 2023 $\""));
    }

    void warnsOfWhatIsNotModelled() {
        QFETCH(QString, text);
        QFETCH(QString, warning);
        const auto import = importText(text.toStdString());
        QVERIFY(import.value);
        QCOMPARE(import.problems.size(), 1U);
        QVERIFY(QString::fromStdString(describe(import.problems[0])).contains(warning));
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

    void jobsThatDifferOnlyInDiskAreOneBatch() {
        const std::string slot = R"(Requirements = TARGET.RequestDisk <= Disk; Disk = 99; DiskUsage = )";
        const Scenario scenario =
            scenarioOf(slotAd("s@a", slot + "1") + slotAd("s@b", slot + "2") + jobAd(0, "RequestDisk = 30") +
                       jobAd(1, "RequestDisk = DiskUsage; DiskUsage = 10") +
                       jobAd(2, "RequestDisk = MY.DiskUsage * 1.5; DiskUsage = 15"));
        QCOMPARE(scenario.machines.size(), 1U);
        QCOMPARE(scenario.jobs.size(), 1U);
        QCOMPARE(scenario.jobs[0].disks, (Disks{30, 10, 23}));
        QCOMPARE(scenario.jobs[0].attributes, AttributeTexts());
        QCOMPARE(scenarioOf(jobAd(0, "RequestDisk = 7") + jobAd(1, "RequestDisk = 7")).jobs.at(0).disks, Disks{7});
    }

    void keepsADiskRequestThatIsNoConstant() {
        for (const std::string request : {"TARGET.Scratch ?: Least", "Scratch ?: Least", "time() + Least"}) {
            const Scenario scenario = scenarioOf(slotAd("s@a", "Scratch = 9") + jobAd(0, "RequestDisk = 1; Least = 4") +
                                                 jobAd(1, "Least = 5; RequestDisk = " + request));
            QCOMPARE(scenario.jobs.size(), 2U);
            QCOMPARE(scenario.jobs[0].attributes, AttributeTexts());
            QCOMPARE(scenario.jobs[1].disks, Disks());
            QVERIFY(scenario.jobs[1].attributes.contains("RequestDisk"));
            QCOMPARE(scenario.jobs[1].attributes.at("Least"), "5");
            QCOMPARE(scenario.machines.at(0).attributes.contains("Scratch"), !request.starts_with("time"));
        }
    }

    void putsTheDisksOfRunningJobsFirst() {
        // The claims come by machine class: a and c, then b.
        const auto running = [](int process, const std::string& host) {
            return jobAd(process,
                         "JobStatus = 2; RemoteHost = \"s@" + host + "\"; RequestDisk = " + std::to_string(process));
        };
        const Scenario scenario =
            scenarioOf(slotAd("s@a", claimedByAnn) + slotAd("s@b", claimedByAnn + "Cpus = 2") +
                       slotAd("s@c", claimedByAnn) + jobAd(1, "RequestDisk = 1") + running(2, "b") + running(3, "c") +
                       jobAd(4, "RequestDisk = 4") + running(5, "a"));
        QCOMPARE(scenario.jobs.at(0).disks, (Disks{5, 3, 2, 1, 4}));
        // A new pool takes the running jobs of the old one away.
        QCOMPARE(scenarioOf(slotAd("s@new"), scenario).jobs.at(0).disks, (Disks{1, 4}));
    }

    void replaysDisksInTheOrderOfSubmission() {
        const auto past = [](int queued) {
            return jobAd(queued, "JobStatus = 4; RemoteWallClockTime = 60; QDate = " + std::to_string(queued) +
                                     "; RequestDisk = " + std::to_string(queued));
        };
        const Scenario scenario = scenarioOf(past(300) + past(100) + past(200));
        QCOMPARE(scenario.jobs.size(), 1U);
        QCOMPARE(scenario.jobs[0].disks, (Disks{100, 200, 300}));
    }

    void splitsBatchesOnlyByWhatCanDecideAMatch_data() {
        QTest::addColumn<QString>("slot");
        QTest::addColumn<QString>("job"); // Two jobs get it, with 1 and 2 in place of #.
        QTest::addColumn<int>("batches");
        const char* gpus = R"(MachineResources = "Cpus Memory Disk Swap GPUs"; GPUs = 2)";
        QTest::newRow("a resource that a machine has") << gpus << "RequestGPUs = #" << 2;
        QTest::newRow("through such a request") << gpus << "RequestGPUs = Wanted; Wanted = #" << 2;
        QTest::newRow("a resource that none has") << gpus << "RequestFPGAs = #" << 1;
        QTest::newRow("through a request for it") << gpus << "RequestFPGAs = Wanted; Wanted = #" << 1;
        QTest::newRow("such a request that Start reads") << "Start = RequestFPGAs < 2" << "RequestFPGAs = #" << 2;
        QTest::newRow("through RequestMemory") << gpus << "RequestMemory = max({Size, 9}); Size = #" << 1;
        QTest::newRow("through RequestDisk") << gpus << "RequestDisk = Size; Size = #" << 1;
        QTest::newRow("DiskUsage that Start reads")
            << "Start = TARGET.DiskUsage < 2" << "RequestDisk = DiskUsage; DiskUsage = #" << 2;
        QTest::newRow("only whether it is defined") << "Start = TARGET.Node =!= undefined" << "Node = #" << 1;
        QTest::newRow("only another job reads it") << gpus << "Retries = #" << 1;
        QTest::newRow("its own Rank reads it") << gpus << "Retries = #; Rank = Retries * Memory" << 2;
        QTest::newRow("by way of the slot") << "Fits = TARGET.Size < 2" << "Requirements = TARGET.Fits; Size = #" << 2;
    }

    void splitsBatchesOnlyByWhatCanDecideAMatch() {
        QFETCH(QString, slot);
        QFETCH(QString, job);
        QFETCH(int, batches);
        const Scenario scenario =
            scenarioOf(slotAd("s@a", slot.toStdString()) + jobAd(1, QString(job).replace(u'#', u'1').toStdString()) +
                       jobAd(2, QString(job).replace(u'#', u'2').toStdString()) +
                       jobAd(3, R"(User = "bob@x"; Requirements = Retries < 5; Retries = 3)"));
        QCOMPARE(std::ranges::count(scenario.jobs, "ann", &Batch::user), batches);
        QCOMPARE(scenario.jobs.back().attributes.at("Retries"), "3");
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
        QTest::newRow("userprio table") << "Last Priority Update: 1/1 00:00\n" << "condor_userprio -allusers -long";
        QTest::newRow("bad log") << "101 Customer.a * *\n103 Customer.a\n106\n" << "input:2: error";
        QTest::newRow("JSON cut short") << "[\n{\n  \"Cpus\": 1\n}\n" << "input:4: error";
        QTest::newRow("prose") << "Quotas for next year\n" << "neither";
        QTest::newRow("empty") << "\n" << "Found no config";
        QTest::newRow("only held jobs") << QString::fromStdString(jobAd(0, "JobStatus = 5") + jobAd(1, "JobStatus = 5"))
                                        << "Read 2 jobs, and none can be simulated. Left out held jobs: 2.";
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

    void leavesOutOneUnusableAd() {
        const auto import =
            importText(longAd(R"(MyType = "Machine"; Name = "s@b"; State = "Unclaimed")") + slotAd("s@a"));
        QCOMPARE(import.value.value().scenario.machines.at(0).count, 1);
        QCOMPARE(import.problems.size(), 1U);
        QCOMPARE(std::tuple(import.problems[0].code, import.problems[0].where.line), std::tuple("incomplete-ad", 1));
    }

    void refusesAFileCutBetweenLines() {
        const std::string whole = *readFile(poolSample("q.long"), 1 << 20).value;
        QVERIFY(importText(whole).problems.empty());
        QVERIFY(importText(whole.substr(0, whole.size() - 1)).problems.empty());
        const auto import = importText(whole.substr(0, whole.rfind("\nQDate") + 1));
        QVERIFY(!import.value);
        QCOMPARE(import.problems.at(0).code, "ads-cut-short");
    }

    void canBeCancelled() {
        const auto import = importFiles({poolSample("status.long"), poolSample("q.long")}, {},
                                        [](std::int64_t done, std::int64_t total) { return done < total / 2; });
        QVERIFY(!import.value && import.problems.empty());
    }
};

QUOTALAB_SUITE(ImportTest)
#include "import_test.moc"
