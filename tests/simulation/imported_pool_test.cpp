#include "core/base/files.h"
#include "core/import/import.h"
#include "core/simulation/observed.h"
#include "core/simulation/simulate.h"
#include "tests/import/written_ads.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;

class ImportedPoolTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    std::string written(const QString& name, const QByteArray& content) {
        const std::string path = m_folder.filePath(name).toStdString();
        writeFile(path, content.toStdString());
        return path;
    }

    Scenario sample(const QStringList& names, bool fromWindows = false) {
        std::vector<std::string> paths{test::dataPath("pool/50-groups.conf")};
        for (const QString& name : names) {
            paths.push_back(test::dataPath("pool/" + name.toStdString()));
            if (fromWindows) {
                auto content = QByteArray::fromStdString(readFile(paths.back(), 1 << 20).value.value());
                paths.back() = written(name, "\xEF\xBB\xBF" + content.replace("\n", "\r\n"));
            }
        }
        return importFiles(paths).value.value().scenario;
    }

    static QList<double> firstOfLeaves(const Result& result, Series GroupResult::* series) {
        QList<double> figures;
        for (const char* name : {"group_physics.hep", "group_physics.astro", "group_chem"}) {
            figures << (*std::ranges::find(result.groups, name, &GroupResult::name).*series).front();
        }
        return figures;
    }

private slots:
    void everyFormGivesTheRealFirstCycle_data() {
        QTest::addColumn<QStringList>("names");
        for (const char* status :
             {"status.long", "status.json", "status.xml", "status.new", "status-af.txt", "any.long"}) {
            for (const char* queue : {"q.long", "q.json"}) {
                QTest::addRow("%s %s", status, queue) << QStringList{status, queue};
            }
        }
    }

    void everyFormGivesTheRealFirstCycle() {
        QFETCH(QStringList, names);
        const Scenario scenario = sample(names);
        QCOMPARE(sample(names, true), scenario);
        const Result result = simulate(scenario).value.value();
        QCOMPARE(result.poolSize.front(), 32);
        QCOMPARE(firstOfLeaves(result, &GroupResult::usage), (QList<double>{16, 8, 8}));
        QCOMPARE(firstOfLeaves(result, &GroupResult::requested), (QList<double>{19, 16, 16}));
    }

    void startsFromTheAccountantsPriorities_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"Accountantnew.log", "userprio.long", "userprio-modular.long", "any.long"}) {
            QTest::newRow(name) << name;
        }
    }

    void startsFromTheAccountantsPriorities() {
        QFETCH(QString, name);
        const Scenario scenario = sample({"status.long", "q.long", name}, true);
        const Result result = simulate(scenario).value.value();
        const auto cy = std::ranges::find(result.submitters, "group_chem.cy@example.org", &SubmitterResult::name);
        QCOMPARE(cy->priority.front(), 0.50451);
        QCOMPARE(scenario.submitters.at(0).priorityFactor, 500);
        QCOMPARE(scenario.submitters[0].accumulatedUsage, 600);
    }

    void marksOnlyTheFiguresThatDiffer() {
        const auto differences = [](const Scenario& scenario) {
            const auto rows = compareWithObserved(scenario, readSettings(scenario.config).settings);
            std::string text = std::to_string(rows.size()) + " groups";
            for (const ObservedRow& row : rows) {
                for (const FigurePair& figure : row.figures) {
                    text += figure.differs() ? ", " + row.group + " " + figure.text() : "";
                }
            }
            return text;
        };
        QCOMPARE(differences(sample({"status.long", "submitters.long", "userprio.long"})), "5 groups");
        // One job was held after condor_userprio ran.
        QCOMPARE(differences(sample({"status.long", "q.long", "userprio.long"})),
                 "5 groups, group_physics.hep 20 / 19 differs");
    }

    void comparesUsageOnlyInTheSlotsThatTheNegotiatorSees() {
        Scenario scenario;
        scenario.config.text = "GROUP_NAMES = a\nGROUP_QUOTA_a = 9\nNEGOTIATOR_SLOT_CONSTRAINT = Site == 1\n";
        scenario.machines = {{.name = "seen", .count = 2, .attributes = {{"Site", "1"}}},
                             {.name = "other", .count = 3, .attributes = {{"Site", "2"}}}};
        scenario.jobs = {{.user = "u", .group = "a", .count = 5, .runtimes = {9000}}};
        scenario.claims = {{.machines = "seen", .places = {{1}, {2}}},
                           {.machines = "other", .places = {{1}, {2}, {3}}}};
        scenario.observed = {{.name = "a", .usage = 2}};
        const auto rows = compareWithObserved(scenario, readSettings(scenario.config).settings);
        QCOMPARE(rows.at(0).figures.back().text(), "2 / 2");
    }

    void followsTheKnobsOfRoundingAndOfTheCycleDelay() {
        const Scenario scenario = test::importedFrom(
            {"MODIFY_REQUEST_EXPR_REQUESTMEMORY = quantize(RequestMemory,{4096})\nNEGOTIATOR_INTERVAL = 5\n",
             test::slotAd("s@a", "PartitionableSlot = true; Cpus = 8; Memory = 16384")});
        const Result result = simulate(scenario).value.value();
        double usage = 0;
        for (const SubmitterResult& submitter : result.submitters) {
            usage += submitter.usage.at(5);
        }
        QCOMPARE(usage, 4);
        QCOMPARE(result.time.at(1), 20);
    }

    void goesOnFromTheWaitAlreadyServed() {
        const Scenario scenario =
            test::importedFrom({"GROUP_NAMES = a\nGROUP_QUOTA_a = 1\n",
                                test::slotAd("s@a", "MyCurrentTime = 200000") +
                                    test::jobAd(0, "AccountingGroup = \"a.ann\"; RequestCpus = 8; QDate = 27200")});
        const Result result = simulate(scenario).value.value();
        QCOMPARE(std::ranges::find(result.groups, "a", &GroupResult::name)->waitingTime.front(), 172'800);
    }

    void finishesADrainAndTakesJobsAgain() {
        const std::string draining = "Draining = true; Start = false; Requirements = START; MyCurrentTime = 9000; "
                                     "MaxJobRetirementTime = 2000; MachineMaxVacateTime = 0; Activity = \"Retiring\"; ";
        const Scenario scenario = test::importedFrom(
            {test::slotAd("slot1@a", draining + "PartitionableSlot = true; State = \"Drained\"") +
             test::slotAd("slot1_1@a", test::claimedByAnn + draining +
                                           "DynamicSlot = true; JobStart = 8000; RetirementTimeRemaining = 1000") +
             test::jobAd(0, "User = \"bob@x\"; RequestCpus = 1")});
        const Result result = simulate(scenario).value.value();
        const Series& bob = std::ranges::find(result.submitters, "bob@x", &SubmitterResult::name)->usage;
        // Ann's job may run 1000 s more, the machine's next ad takes 150 s, and the next cycle is at 1200 s.
        QCOMPARE(std::ranges::find(bob, 1) - bob.begin(), 20);
    }

    void carvesAndReturnsGpus() {
        const QByteArray slot = "MyType = \"Machine\"\nMachineResources = \"Cpus Memory GPUs\"\nMemory = 8000\n"
                                "MyCurrentTime = 1000\nRequirements = true\n";
        const QByteArray pool =
            slot +
            "Name = \"slot1@a\"\nPartitionableSlot = true\nState = \"Unclaimed\"\nCpus = 7\nGPUs = 1\n"
            "AvailableGPUs = { GPUs_A }\nGPUs_A = [ Id = \"A\"; Capability = 8.0 ]\n\n" +
            slot +
            "Name = \"slot1_1@a\"\nDynamicSlot = true\nState = \"Claimed\"\nRemoteUser = \"bob@x\"\nCpus = 1\n"
            "GPUs = 1\nAvailableGPUs = { GPUs_B }\nGPUs_B = [ Id = \"B\"; Capability = 8.0 ]\n\n"
            "MyType = \"Job\"\nJobStatus = 1\nUser = \"ann@x\"\nRequestCpus = 1\nRequestMemory = 128\n"
            "RequestGPUs = 2\nRequireGPUs = Capability >= 8\n"
            "Requirements = countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs\n\n";
        const Result result = simulate(importFiles({written("gpus", pool)}).value.value().scenario).value.value();
        const Series& ann = std::ranges::find(result.submitters, "ann@x", &SubmitterResult::name)->usage;
        // Bob's job gives its GPU back after an hour.
        QCOMPARE(std::ranges::find(ann, 1) - ann.begin(), 60);
    }
};

QUOTALAB_SUITE(ImportedPoolTest)
#include "imported_pool_test.moc"
