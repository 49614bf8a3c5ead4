#include "core/scenario/plain.h"
#include "core/simulation/simulate.h"
#include "tests/import/written_ads.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;
using test::importedFrom;
using test::importTexts;
using test::jobAd;
using test::slotAd;

class MadeUpTest : public QObject {
    Q_OBJECT

    inline static const std::string halves =
        "GROUP_NAMES = red, blue\nGROUP_QUOTA_DYNAMIC_red = 0.5\nGROUP_QUOTA_DYNAMIC_blue = 0.5\n";

    static double usageAtCycle(Scenario scenario, std::int64_t cycle = 3) {
        scenario.cycles = cycle;
        const Result result = simulate(scenario).value.value();
        double usage = 0;
        for (const SubmitterResult& submitter : result.submitters) {
            usage += submitter.usage.back();
        }
        return usage;
    }

private slots:
    void runsOrWarns_data() {
        QTest::addColumn<QString>("config");
        QTest::addColumn<QString>("ads");
        QTest::addColumn<int>("usage");
        QTest::addColumn<QString>("warning");
        const auto row = [](const char* name, const std::string& config, const std::string& ads, int usage,
                            const char* warning = "") {
            QTest::newRow(name) << QString::fromStdString(halves + config) << QString::fromStdString(ads) << usage
                                << warning;
        };
        const auto two = [](const std::string& more) { return slotAd("s@a", more) + slotAd("s@b", more); };
        row("small slots", "", two("Memory = 1000"), 2);
        row("little memory a core", "", two("PartitionableSlot = true; Cpus = 4; Memory = 2000"), 8);
        row("a usual attribute", "", two("Start = TARGET.JobUniverse == 5 && NumJobStarts < 3"), 2);
        row("a site's attribute", "", two(R"(Start = Project =?= "lhc" && !TARGET.Test)"), 2);
        row("only large jobs", "", two("Cpus = 8; Start = RequestCpus >= 8"), 16);
        row("a job constraint", "NEGOTIATOR_JOB_CONSTRAINT = Tier > 1", two(""), 2);
        row("only the owner", "", two(R"(Start = Owner == "zoe")"), 0, "made-up-load-unmatched");
        row("only one group", "", two(R"(Start = AcctGroup == "red")"), 1, "made-up-load-unmatched");
        row("another schedd", "NEGOTIATOR_SUBMITTER_CONSTRAINT = ScheddName == \"ce1\"", two(""), 0,
            "made-up-load-unmatched");
        row("a benchmark", "NEGOTIATOR_SLOT_CONSTRAINT = Mips > 5000", "", 100);
        row("both constraints",
            "NEGOTIATOR_SLOT_CONSTRAINT = PartitionableSlot && (Site == \"a\" || Site == \"b\")\n"
            "NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT = 10 <= TotalCpus",
            "", 100);
        row("a host's name", R"(NEGOTIATOR_SLOT_CONSTRAINT = regexp("^wn", Machine))", "", 0, "made-up-pool-unused");
        row("real jobs", "",
            jobAd(0, "Requirements = TARGET.OpSysMajorVer == 9 && HasApptainer && TARGET.GPUs >= RequestGPUs; "
                     "RequestGPUs = 1"),
            1);
        row("real jobs of another kind", "", jobAd(0, R"(Requirements = TARGET.OpSys == "WINDOWS")"), 0,
            "made-up-pool-unused");
        row("one schedd's limit", "MAX_JOBS_RUNNING = 30", "", 30, "made-up-load-capped");
    }

    void runsOrWarns() {
        QFETCH(QString, config);
        QFETCH(QString, ads);
        QFETCH(int, usage);
        QFETCH(QString, warning);
        std::vector<std::string> texts{config.toStdString(), ads.toStdString()};
        std::erase(texts, "");
        const auto import = importTexts(texts);
        const Scenario& scenario = import.value.value().scenario;
        QCOMPARE(usageAtCycle(scenario), usage);
        QCOMPARE(import.problems.empty() ? "" : import.problems.front().code, warning.toStdString());
        const std::vector<std::string> assumptions = assumptionsOf(scenario);
        QCOMPARE(std::ranges::any_of(assumptions,
                                     [](const std::string& text) { return text.find(", and ") != std::string::npos; }),
                 !warning.isEmpty());
        QCOMPARE(hasPlainLoad(scenario), scenario.jobs.front().madeUp);
    }

    void givesEachNegotiatorMachines() {
        Scenario onto;
        onto.config.negotiators = {"A", "B"};
        const auto import =
            importTexts({"A.NEGOTIATOR_SLOT_CONSTRAINT = Part == 1\nB.NEGOTIATOR_SLOT_CONSTRAINT = Part == 2\n"}, onto);
        QVERIFY(import.problems.empty());
        QCOMPARE(usageAtCycle(import.value.value().scenario), 200);
    }

    void suppliesTheThreeUsersBesideAStandIn() {
        const Scenario scenario = importedFrom({slotAd("s@a", test::claimedByAnn) + slotAd("s@b")});
        QCOMPARE(std::ranges::count_if(scenario.jobs, &Batch::madeUp), 3);
        QCOMPARE(usageAtCycle(scenario, 100), 2);
        QCOMPARE(assumptionsOf(scenario),
                 (std::vector<std::string>{"The load is made up for 3 of 4 batches.", "Run times are assumed."}));
    }

    void fitsAnEarlierLoadToARealPool() {
        QCOMPARE(usageAtCycle(importedFrom({slotAd("s@a", "Memory = 500") + slotAd("s@b")}, importedFrom({halves}))),
                 2);
    }

    void fillsAPoolBeyondOneScheddsDefault() {
        QCOMPARE(usageAtCycle(importedFrom({"GROUP_NAMES = a\nGROUP_QUOTA_a = 12000\n"})), 12'000);
    }

    void assumesNothingOfAWrittenScenario() {
        Scenario scenario;
        scenario.machines = {{.name = "n", .count = 1}};
        scenario.jobs = {{.user = "u", .count = 1, .runtimes = {60}}};
        QVERIFY(assumptionsOf(scenario).empty());
        QCOMPARE(assumptionsOf(blankScenario()),
                 (std::vector<std::string>{"The pool is made up.", "The load is made up.", "Run times are assumed."}));
    }

    void runsWholeNodeJobsAndSlotsCaughtInPassing() {
        const auto usageOf = [](const std::string& folder) {
            const std::string path = test::dataPath("import/" + folder);
            return usageAtCycle(importFiles({path + "/q.long", path + "/status.long"}).value.value().scenario);
        };
        QCOMPARE(usageOf("whole-node-jobs"), 32);
        QCOMPARE(usageOf("slot-caught-in-passing"), 3);
    }
};

QUOTALAB_SUITE(MadeUpTest)
#include "made_up_test.moc"
