#include "core/config/edit.h"
#include "core/config/roles.h"
#include "core/fetch/fetch.h"
#include "core/scenario/history.h"
#include "core/scenario/scenario_file.h"
#include "tests/import/written_ads.h"
#include "tests/support/stand_in_pool.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QRegularExpression>
#include <QTest>

#include <csignal>

using namespace quotalab;
using namespace quotalab::test;

class FetchTest : public QObject {
    Q_OBJECT

    static QString wordsOf(const Problems& problems) {
        QString text;
        for (const Problem& problem : problems) {
            text += QString::fromStdString(problem.code + " " + describe(problem) + "\n");
        }
        return text;
    }

    /// Returns the lines of its file, but for the config.
    static QStringList poolAndLoadOf(Scenario scenario) {
        scenario.config = {};
        if (scenario.history) {
            History history = *scenario.history;
            history.config = {};
            scenario.history = SharedHistory(std::move(history));
        }
        return QString::fromStdString(scenarioJson(scenario)).split(QRegularExpression("\n|\\},\\{"));
    }

    static Settings fetchedSettings() {
        return readSettings(fetchPool({.historyHours = 0}).value.value().scenario.config).settings;
    }

    static bool isGone(const StandInPool& pool) { return kill(std::stoi(pool.read("pid")), 0) != 0; }

private slots:
    void givesWhatWholeAdsGive_data() {
        QTest::addColumn<QString>("site");
        for (const char* site : {"plain-busy", "draining", "preempting"}) {
            QTest::newRow(site) << site;
        }
    }

    /// This fails if an import comes to read an attribute that a snapshot does not ask for.
    void givesWhatWholeAdsGive() {
        QFETCH(const QString, site);
        const StandInPool pool = StandInPool::ofSite(site.toStdString());
        const Outcome<Import> fetched = fetchPool({});
        QCOMPARE(wordsOf(fetched.problems), "");
        QCOMPARE(poolAndLoadOf(fetched.value.value().scenario),
                 poolAndLoadOf(importFiles(siteFiles(site.toStdString())).value.value().scenario));
        QVERIFY(fetched.value->scenario.history);
        QCOMPARE(fetched.value->scenario.config.earlierFiles.at(0).name, "pool.conf");
    }

    void asksForLittle() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        const QTemporaryDir kept;
        const Outcome<Import> fetched = fetchPool(
            {.pool = "cm.example.org", .historyHours = 6, .mostPastJobs = 300, .keptIn = kept.path().toStdString()});
        QVERIFY(fetched.value);
        const QStringList calls = pool.calls();
        QCOMPARE(calls.filter(QRegularExpression("^condor_(status|q|history) (?!.* -attributes )")), QStringList());
        QCOMPARE(calls.filter(QRegularExpression("^(?!condor_config_val -address <|\\w+ -pool cm.example.org )")),
                 QStringList());
        QCOMPARE(calls.filter(QRegularExpression("^condor_history (?!.*time\\(\\) - 21600 .* -limit [23]00$)")),
                 QStringList());
        QCOMPARE(calls.filter(QRegularExpression("Environment|,Cmd,|Iwd")), QStringList());
        QCOMPARE(calls.filter(QRegularExpression("^condor_q .*ap1(?!.*-limit)")).size(), 1);
        QVERIFY(QFile(kept.filePath("status.long")).size() * 3 < std::ssize(pool.read("status.long")));
        QVERIFY(std::ranges::count(fetched.value->summary, "Took only the last 300 jobs of the history of "
                                                           "ap1@example.org, which is the limit.") == 1);
    }

    void followsWhatOnlyALateAdReads() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        std::string machines;
        for (int number = 0; number < 250; ++number) {
            machines +=
                slotAd("slot1@host" + std::to_string(number), "Rack = 7; Secret = 1; Unread = 1; Zone = Rack + 1");
        }
        machines += slotAd("slot1@late",
                           R"(Start = Allowed; Allowed = TARGET.Badge > 3; MachineResources = "Cpus GPUs"; GPUs = 2; )"
                           "AvailableGPUs = { GPUs_a1 }; GPUs_a1 = [ Capability = 8.0 ]");
        const std::string job =
            R"(GlobalJobId = "ap1@example.org#1.0#1"; Badge = 4; RequestGPUs = 1; Wants = 8; )"
            "RequireGPUs = Capability > 7; "
            "Requirements = Zone == Wants || countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) > 0";
        pool.write("status.long", machines);
        pool.write("q.long", jobAd(0, job));
        const Scenario fetched = fetchPool({.historyHours = 0}).value.value().scenario;
        QCOMPARE(poolAndLoadOf(fetched), poolAndLoadOf(importedFrom({pool.read("summary-cm"), machines, jobAd(0, job),
                                                                     pool.read("userprio.long")})));
        QCOMPARE(fetched.jobs.at(0).attributes.at("Badge"), "4");
        QCOMPARE(fetched.machines.at(1).attributes.at("AvailableGPUs"), "{ [ Capability = 8.0; ] }");
        QCOMPARE(pool.calls().filter(QRegularExpression("Unread|condor_history")), QStringList());

        pool.write("status.long", slotAd("slot1@a", R"(Start = eval("Un" + "read") > 0; Unread = 1)"));
        QCOMPARE(fetchPool({.historyHours = 0}).value.value().scenario.machines.at(0).attributes.at("Unread"), "1");
    }

    void takesKnobsFromTheMachinesThatKnowThem() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        pool.append("summary-cm",
                    "STARTD.CLAIM_WORKLIFE = 5\nSCHEDD_INTERVAL = 7\nDEFRAG_DRAINING_MACHINES_PER_HOUR = 4\n");
        pool.append("daemons.long", StandInPool::daemonAd("Scheduler", "sub-3.example.org", "ap3"));
        pool.append("knobs", "MAXJOBRETIREMENTTIME = 100 *\\n 3\n<ap3> MAX_JOBS_RUNNING = 25\n");
        const Settings settings = fetchedSettings();
        QCOMPARE(settings.startd.claimWorklife.constant, 1800);
        QCOMPARE(settings.startd.maxJobRetirementTime.constant, 300);
        QCOMPARE(settings.schedd.interval, 300);
        QCOMPARE(settings.scheddNamed("ap1@example.org").maxJobsRunning, 400);
        QCOMPARE(settings.scheddNamed("sub-3.example.org").maxJobsRunning, 25);
        QVERIFY(!settings.defrag.isOn());

        pool.append("daemons.long", StandInPool::daemonAd("Defrag", "cm.example.org", "defrag"));
        pool.append("knobs", "DEFRAG_DRAINING_MACHINES_PER_HOUR = 9\n");
        QCOMPARE(fetchedSettings().defrag.machinesPerHour, 9);
    }

    void warnsOfExecuteMachinesThatDiffer() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        std::string machines;
        for (const std::string host : {"1", "2", "3"}) {
            const std::string address = "MyAddress = \"<n" + host + ">\"; ";
            const std::string size = "SlotID = 1; TotalCpus = " + host;
            machines += slotAd("slot1@n" + host, address + size);
        }
        pool.write("status.long", machines);
        pool.append("knobs", "<n1> CLAIM_WORKLIFE = 60\n");
        const Outcome<Import> fetched = fetchPool({.historyHours = 0});
        QVERIFY2(wordsOf(fetched.problems).contains(R"(slot1@n2 has "1800", and slot1@n1 has "60")"),
                 qPrintable(wordsOf(fetched.problems)));
        QCOMPARE(readSettings(fetched.value.value().scenario.config).settings.startd.claimWorklife.constant, 1800);
    }

    void exportsOnlyWhatTheOtherMachinesLack() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        const Config config = fetchPool({.historyHours = 0}).value.value().scenario.config;
        QCOMPARE(roleFilesOf(config).size(), 1U);
        const std::vector<RoleFile> files = roleFilesOf(withKnob(config, "MAXJOBRETIREMENTTIME", "600"));
        QCOMPARE(files.size(), 2U);
        QCOMPARE(files[0].fileName, "99-quotalab-execute.conf");
        QCOMPARE(files[0].knobs.size(), 1U);

        pool.append("summary-cm", "# from /etc/condor/config.d/local.conf\n");
        QCOMPARE(roleFilesOf(fetchPool({.historyHours = 0}).value.value().scenario.config).at(0).fileName,
                 "zz-quotalab-central-manager.conf");
    }

    void joinsNegotiatorsWithFilesOfTheirOwn() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        pool.append("daemons.long", StandInPool::daemonAd("Negotiator", "big@other.example.org", "other"));
        pool.write("summary-other",
                   "# big $CondorVersion: 25.7.2 $\nGROUP_NAMES = chemistry\nSHARE = 0.9\n"
                   "GROUP_QUOTA_DYNAMIC_chemistry = $(SHARE)\nbig.NEGOTIATOR_SLOT_CONSTRAINT = Cpus > 8\n");
        const Settings settings = fetchedSettings();
        QCOMPARE(settings.negotiator.groups.size(), 5U);
        const NegotiatorSettings& other = settings.otherNegotiators.at(0);
        QCOMPARE(other.groups, (std::vector<GroupSettings>{{.name = "chemistry", .quota = 0.9}}));
        QCOMPARE(other.slotConstraint.value().text(), "Cpus > 8");
        QCOMPARE(pool.calls().filter("condor_userprio -allusers -long -name cm.example.org").size(), 1);
    }

    void saysWhatIsRefusedAndGoesOn() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        pool.write("condor_history.first",
                   R"([[ $* != *ap2* ]] || { printf 'AUTHENTICATE:1003\n\nAdvice\n' >&2; exit 1; })");
        pool.write("condor_config_val.first", "[[ $* == *-summary || $* == *'<ap'* ]] || exit 3");
        pool.write("condor_userprio.first", "kill -9 $$");
        const Outcome<Import> fetched = fetchPool({});
        const QString words = wordsOf(fetched.problems);
        QVERIFY2(words.contains("condor_history: warning: Cannot get the history of ap2@example.org. It said: "
                                "\"AUTHENTICATE:1003\" Its past jobs are left out."),
                 qPrintable(words));
        QVERIFY(words.contains("It exited with 3. None of the execute machines"));
        QVERIFY(words.contains("Cannot get the priorities. It was killed."));
        QCOMPARE(pool.calls().filter(QRegularExpression("condor_history.*ap2")).size(), 1);
        QVERIFY(fetched.value.value().scenario.history->unheardCores > 0);
        QVERIFY(std::ranges::any_of(fetched.value->summary,
                                    [](const auto& line) { return line.starts_with("No ad shows CLAIM"); }));
    }

    void needsTheCollectorAndAConfig() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        pool.write("condor_config_val.first", "exit 1");
        const Outcome<Import> refused = fetchPool({});
        QVERIFY(!refused.value && refused.problems.back().code == "no-config");
        const Outcome<Import> given = fetchPool({.historyHours = 0, .configFiles = {siteFiles("plain-busy").front()}});
        QCOMPARE(wordsOf(given.problems), "");
        QCOMPARE(given.value.value().scenario.config.name, siteFiles("plain-busy").front());

        pool.write("status.long", "");
        QCOMPARE(fetchPool({.configFiles = {siteFiles("plain-busy").front()}}).problems.at(0).code, "no-slots");
        qputenv("PATH", QByteArray::fromStdString(pool.path("nowhere")));
        const Problem missing = fetchPool({}).problems.at(0);
        QCOMPARE(std::tuple(missing.code, missing.where.file), std::tuple("missing-tool", "condor_status"));
    }

    void endsAToolThatHangs() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        pool.write("condor_status.first", "echo $$ > $folder/pid; exec sleep 600");
        const Outcome<Import> stopped =
            fetchPool({}, [&](const std::string&, std::int64_t, std::int64_t) { return pool.read("pid").empty(); });
        QVERIFY(!stopped.value && stopped.problems.empty() && isGone(pool));

        QCOMPARE(fetchPool({.timeLimit = std::chrono::seconds(1)}).problems.at(0).code, "tool-timed-out");
        QVERIFY(isGone(pool));
    }

    void usesNoShell() {
        const StandInPool pool = StandInPool::ofSite("plain-busy");
        const std::string host = "cm; touch " + pool.path("ran") + " $(touch " + pool.path("ran") + ")";
        pool.write("condor_status.first", "echo \"$2\" > $folder/host; exit 1");
        QVERIFY(!fetchPool({.pool = host}).value);
        QCOMPARE(pool.read("host"), host + "\n");
        QVERIFY(!QFile::exists(QString::fromStdString(pool.path("ran"))));
    }
};

QUOTALAB_SUITE(FetchTest)
#include "fetch_test.moc"
