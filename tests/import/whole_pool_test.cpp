#include "core/config/settings.h"
#include "tests/import/written_ads.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;
using test::claimedByAnn;
using test::importedFrom;
using test::importTexts;
using test::jobAd;
using test::longAd;
using test::slotAd;

namespace {

std::string versionOf(const std::string& number) {
    return "CondorVersion = \"$CondorVersion: " + number + " 2025-01-01 $\"";
}
std::string negotiatorAd(const std::string& name, const std::string& number = "25.7.2") {
    return longAd(R"(MyType = "Negotiator"; Name = )" + classad::Value::string(name).text() + "; " + versionOf(number));
}
bool says(const Import& import, const char* words) {
    return std::ranges::any_of(import.summary,
                               [&](const std::string& text) { return text.find(words) != std::string::npos; });
}

} // namespace

class WholePoolTest : public QObject {
    Q_OBJECT

private slots:
    void assumesTimingAndClaimLifeAndSaysSo() {
        const Import import = importTexts({slotAd("s@a")}).value.value();
        QCOMPARE(import.scenario.timing, assumedTiming());
        QVERIFY(says(import, "5 s (assumed)") && says(import, "CLAIM_WORKLIFE, so it is assumed to be 1200 s"));
    }

    void takesDelaysFromTheHistory() {
        const auto past = [](int process, int started, int setup, int ended) {
            return jobAd(process, "JobStatus = 4; QDate = 900; LastPublicClaimId = \"c\"; JobCurrentStartDate = " +
                                      std::to_string(started) + "; JobCurrentStartExecutingDate = " +
                                      std::to_string(started + setup) + "; CompletionDate = " + std::to_string(ended));
        };
        const Import import =
            importTexts({past(0, 1000, 10, 1100) + past(1, 1103, 10, 1203) + past(2, 1206, 400, 1706)}).value.value();
        QCOMPARE(import.scenario.timing, (Timing{.startDelay = 10, .reuseDelay = 13}));
        // With the delay, each job holds its slot for as long as it did.
        QCOMPARE(import.scenario.jobs.at(0).runtimes, (std::vector<Seconds>{90, 90, 490}));
        QVERIFY(says(import, "13 s (from the job ads)"));
    }

    void takesEveryJobsSchedd() {
        const std::string submitter = R"(MyType = "Submitter"; Name = "ann@x"; IdleJobs = 4; ScheddName = "ap1")";
        const Scenario scenario = importedFrom({slotAd("s@a", claimedByAnn + "GlobalJobId = \"ap2#1.0#5\"") +
                                                slotAd("s@b", claimedByAnn + R"(RemoteScheddName = "ap3")") +
                                                slotAd("s@c", claimedByAnn) + longAd(submitter)});
        QStringList schedds;
        for (const Batch& batch : scenario.jobs) {
            schedds << batch.schedd.c_str();
        }
        QCOMPARE(schedds, (QStringList{"ap1", "ap2", "ap3", "ap1"}));
    }

    void remembersHowLongIdleJobsHaveWaited() {
        const Scenario scenario =
            importedFrom({slotAd("s@a", claimedByAnn + "MyCurrentTime = 9000") +
                          jobAd(0, R"(JobStatus = 2; RemoteHost = "s@a"; QDate = 1)") + jobAd(1, "QDate = 8000") +
                          jobAd(2, "QDate = 6000") + jobAd(3, "QDate = 9500; RequestCpus = 2")});
        QCOMPARE(std::tuple(scenario.jobs.at(0).waited, scenario.jobs.at(1).waited), std::tuple(2000, 0));
    }

    void addsTheJobsYetToBeMade() {
        const auto batchFor = [](const std::string& limits) {
            const std::string cluster = "TotalSubmitProcs = 100; JobMaterializeNextProcId = 10; " + limits;
            const Scenario scenario = importedFrom({slotAd("s@a", claimedByAnn) +
                                                    jobAd(7, cluster + R"(; JobStatus = 2; RemoteHost = "s@a")") +
                                                    jobAd(8, cluster) + jobAd(0, "ClusterId = 2")});
            return std::pair(scenario.jobs.at(0).count, scenario.jobs[0].maxIdle.value_or(0));
        };
        using Figures = std::pair<std::int64_t, std::int64_t>;
        QCOMPARE(batchFor("JobMaterializeMaxIdle = 3; JobMaterializeLimit = 2147483647"), Figures(92, 3));
        QCOMPARE(batchFor("JobMaterializeLimit = 5"), Figures(92, 4));
        QCOMPARE(batchFor("JobMaterializeMaxIdle = 3; JobMaterializePaused = 1"), Figures(3, 0));
    }

    void leavesOutRoutedJobs() {
        const Import import =
            importTexts({slotAd("s@a") + jobAd(0, R"(Managed = "External")") +
                         jobAd(1, R"(JobStatus = 4; RemoteWallClockTime = 9; RoutedToJobId = "2.0")")})
                .value.value();
        QVERIFY(import.scenario.jobs.empty());
        QVERIFY(says(import, "job router or another manager has taken: 2"));
    }

    void restoresWhatADrainOverrides() {
        const auto machine = [](const std::string& host, const std::string& more) {
            return slotAd("slot1@" + host,
                          "PartitionableSlot = true; Start = Site > 1; Requirements = START && Cpus > 0; " + more);
        };
        const std::string draining = R"(Draining = true; State = "Drained"; Activity = "Retiring"; )";
        const Scenario scenario =
            importedFrom({machine("a", draining + "Site = 2; Requirements = false") +
                          machine("b", draining + "Site = 2; Start = false") + machine("c", "Site = 2") +
                          machine("d", draining + R"(Site = 2; Activity = "Idle"; Requirements = false)")});
        QCOMPARE(scenario.machines.size(), 2U);
        const MachineClass& usual = scenario.machines[0];
        QCOMPARE(std::tuple(usual.count, usual.start), std::tuple(3, "Site > 1"));
        QCOMPARE(usual.attributes, (AttributeTexts{{"Requirements", "START && Cpus > 0"}, {"Site", "2"}}));
        QCOMPARE(usual.draining, (std::vector<std::int64_t>{1, 2}));
        QVERIFY(scenario.machines[1].draining.empty());
        QCOMPARE(scenario.machines[1].attributes.at("Requirements"), "false");

        const MachineClass alone = importedFrom({machine("a", draining + "Start = false")}).machines.at(0);
        QCOMPARE(std::tuple(alone.start, alone.attributes.at("Requirements")), std::tuple("true", "Start"));

        const Scenario withBroken = importedFrom({machine("a", draining + "Site = 2; Start = false") +
                                                  machine("b", "Site = 2; Start = false") + machine("c", "Site = 2")});
        QCOMPARE(withBroken.machines.size(), 2U);
        QCOMPARE(std::tuple(withBroken.machines[0].count, withBroken.machines[0].start), std::tuple(2, "Site > 1"));
    }

    /// A real pool with condor_defrag showed these two ads for some minutes after each drain.
    void takesTheEndOfADrainAsPassing() {
        const auto machine = [](const std::string& host, const std::string& more) {
            return slotAd("slot1@" + host, "PartitionableSlot = true; Site = 2; MyCurrentTime = 5000; " + more);
        };
        const std::string policy = "Start = Site > 1; Requirements = START; MaxJobRetirementTime = ";
        const Scenario scenario = importedFrom(
            {"MAXJOBRETIREMENTTIME = 900\n",
             machine("a", R"(Draining = true; State = "Drained"; Activity = "Idle"; DrainReason = "Defrag cm"; )"
                          "Requirements = false; MaxJobRetirementTime = 0") +
                 machine("b", policy + "0; LastDrainStopTime = 4999") + machine("c", policy + "900") +
                 machine("d", policy + "0; LastDrainStopTime = 1000")});
        QCOMPARE(scenario.machines.size(), 2U);
        QCOMPARE(std::tuple(scenario.machines[0].count, scenario.machines[0].start), std::tuple(3, "Site > 1"));
        QCOMPARE(scenario.machines[0].draining, std::vector<std::int64_t>{1});
        QCOMPARE(scenario.machines[1].attributes.at("MaxJobRetirementTime"), "0");
    }

    void leavesRetirementToTheConfigWhereTheAdsAgree() {
        const auto imported = [](const std::string& config, int left) {
            return importedFrom({config, slotAd("s@a", claimedByAnn +
                                                           "MaxJobRetirementTime = 2 * 3600; MyCurrentTime = 9000; "
                                                           "JobStart = 8000; RetirementTimeRemaining = " +
                                                           std::to_string(left))});
        };
        const Scenario agreeing = imported("MAXJOBRETIREMENTTIME = 7200\n", 6200);
        QCOMPARE(agreeing.machines.at(0).attributes, AttributeTexts());
        QVERIFY(!agreeing.claims.at(0).retirementTime);
        QCOMPARE(imported("MAXJOBRETIREMENTTIME = 60\n", 6200).machines.at(0).attributes.at("MaxJobRetirementTime"),
                 "2 * 3600");
        QCOMPARE(imported("MAXJOBRETIREMENTTIME = 7200\n", 500).claims.at(0).retirementTime, 1500);
    }

    void keepsWhatTheKnobsRead() {
        const std::string config = "DEFRAG_REQUIREMENTS = A\nMAXJOBRETIREMENTTIME = B * TARGET.C\n"
                                   "MODIFY_REQUEST_EXPR_REQUESTCPUS = D * TARGET.E\nNEGOTIATOR_JOB_CONSTRAINT = F\n"
                                   "ap1.SCHEDD_SLOT_WEIGHT = G\nN2.NEGOTIATOR_SLOT_CONSTRAINT = H\n";
        Scenario onto;
        onto.config.negotiators = {"N1", "N2"};
        const Scenario scenario = importedFrom(
            {config, slotAd("s@a", "A = 1; B = 1; E = 1; H = 1; Z = 1; ExpectedMachineGracefulDrainingBadput = 5") +
                         jobAd(0, "C = 1; D = 1; F = 1; G = 1; Z = 1; MaxJobRetirementTime = 0")},
            onto);
        QCOMPARE(scenario.machines.at(0).attributes, (AttributeTexts{{"A", "1"}, {"B", "1"}, {"E", "1"}, {"H", "1"}}));
        QCOMPARE(scenario.jobs.at(0).attributes, (AttributeTexts{{"C", "1"},
                                                                 {"D", "1"},
                                                                 {"F", "1"},
                                                                 {"G", "1"},
                                                                 {"MaxJobRetirementTime", "0"},
                                                                 {"RequestDisk", "1024"}}));
    }

    void keepsARequestOnlyIfSomeSlotDecidesIt() {
        const std::string pool = slotAd("s@a", "Share = 3; MemoryUsage = 7; ImageSize = 5");
        const auto imported = [&](const std::string& job) { return importedFrom({jobAd(0, job), pool}); };
        const Scenario shared = imported("RequestMemory = Share * Each; Each = 100");
        QCOMPARE(shared.jobs.at(0).attributes, (AttributeTexts{{"Each", "100"}, {"RequestMemory", "Share * Each"}}));
        QCOMPARE(shared.machines.at(0).attributes, (AttributeTexts{{"Share", "3"}}));
        for (const char* fixed : {"RequestMemory = MemoryUsage ?: ImageSize; ImageSize = 300",
                                  "RequestMemory = WantWholeNode =?= true ? TotalMemory : 300"}) {
            const Scenario scenario = imported(fixed);
            QCOMPARE(std::tuple(scenario.jobs.at(0).memory, scenario.jobs[0].attributes),
                     std::tuple(300, AttributeTexts()));
            QCOMPARE(scenario.machines.at(0).attributes, AttributeTexts());
        }
    }

    void readsTheConfigUnderTheVersionOfTheAds() {
        const std::string config = "if version >= 25.0\nGROUP_NAMES = new\nelse\nGROUP_NAMES = old\nendif\n";
        const std::string pool = slotAd("s@a", versionOf("23.0.1")) + slotAd("s@b", versionOf("24.0.19")) +
                                 slotAd("s@c", versionOf("24.0.19"));
        const auto import = importTexts({config, pool});
        QCOMPARE(import.value.value().scenario.config.version.text(), "24.0.19");
        QCOMPARE(import.value->scenario.jobs.at(0).group, "old");
        QVERIFY(import.problems.empty());
        QCOMPARE(importedFrom({config, pool + negotiatorAd("cm", "25.10.1")}).jobs.at(0).group, "new");
    }

    void findsTheNegotiatorsLocalNames() {
        const std::string config = "N2.NEGOTIATOR_NAME = gpus\nSPARE.GROUP_NAMES = a\nUNUSED.GROUP_NAMES = b\n";
        const std::string ads = negotiatorAd("cm") + negotiatorAd("gpus@cm") + negotiatorAd("spare@cm");
        QCOMPARE(importedFrom({config, ads}).config.negotiators, (std::vector<std::string>{"main", "N2", "SPARE"}));
        const auto unknown = importTexts({ads + slotAd("s@a")});
        QVERIFY(unknown.value.value().scenario.config.negotiators.empty());
        QCOMPARE(unknown.problems.at(0).code, "not-modelled");
    }

    void isQuietWhereAnUnmodelledThingCannotMatter() {
        const auto import = importTexts({"FLOCK_TO = $(NONE)\nDAEMON_LIST = DEFRAG\n",
                                         jobAd(0) + jobAd(1, R"(JobUniverse = 11; JobStatus = 5; FlockTo = "cm")")});
        QVERIFY(import.value && import.problems.empty());
    }
};

QUOTALAB_SUITE(WholePoolTest)
#include "whole_pool_test.moc"
