#include "core/backtest/backtest.h"
#include "core/backtest/priorities.h"
#include "core/backtest/replay.h"
#include "core/config/edit.h"
#include "core/scenario/scenario_file.h"
#include "tests/import/written_ads.h"
#include "tests/support/stand_in_pool.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>

using namespace quotalab;
using namespace quotalab::test;

class BacktestTest : public QObject {
    Q_OBJECT

    static constexpr std::int64_t noon = 1'767'614'400;
    static constexpr std::int64_t fourHoursLater = noon + 14'400;

    static const History& busyHistory() {
        static const Scenario site = importFiles(siteFiles("plain-busy")).value.value().scenario;
        return *site.history;
    }

    static Backtest backtestOf(History history, const StretchRequest& request = {}) {
        return backtest(SharedHistory(std::move(history)), request).value.value();
    }

    static QStringList codesOf(const std::vector<BacktestNote>& notes) {
        QStringList codes;
        for (const BacktestNote& note : notes) {
            codes << QString::fromStdString(note.code);
        }
        return codes;
    }

    /// The times are seconds after noon.
    static std::string pastAd(int process, int queued, int started, int ended, const std::string& more = "") {
        const auto at = [](int time) { return std::to_string(noon + time); };
        return jobAd(process, "JobStatus = 4; GlobalJobId = \"s#1." + std::to_string(process) +
                                  "#1\"; QDate = " + at(queued) + "; JobCurrentStartDate = " + at(started) +
                                  "; CompletionDate = " + at(ended) +
                                  "; LastRemoteWallClockTime = " + std::to_string(ended - started) + "; " + more);
    }

private slots:
    void followsRealPools_data() {
        QTest::addColumn<QString>("site");
        for (const char* site : {"plain", "plain-busy", "draining", "draining-full", "draining-busy", "preempting"}) {
            QTest::newRow(site) << site;
        }
    }

    void followsRealPools() {
        QFETCH(const QString, site);
        const Scenario scenario = importFiles(siteFiles(site.toStdString())).value.value().scenario;
        const Scenario saved = parseScenario(scenarioJson(scenario), "saved").value.value();
        QVERIFY(saved == scenario);
        const Backtest test = backtest(saved.history).value.value();
        QVERIFY2(test.worst().error <= 0.03, qPrintable(QString::number(test.worst().error)));
        QVERIFY(test.isGood() && test.reasons.empty() && test.caveats.empty());
        QVERIFY(test.length() > 3.5 * 3600 && test.total.real.meanCores() > test.poolCores / 2);
        QCOMPARE(test.seeds > 1, site.startsWith("draining"));
        // A later stretch begins with a full pool and a queue.
        QVERIFY(backtest(saved.history, {.length = 3 * 3600}).value.value().isGood());
    }

    void ownsUpToTheBusyPoolWithPreemption() {
        const Backtest test =
            backtest(importFiles(siteFiles("preempting-busy")).value.value().scenario.history).value.value();
        QEXPECT_FAIL("", "It is off by 3.5 %, with fewer evictions than the real pool.", Continue);
        QVERIFY(test.isGood());
        QCOMPARE(codesOf(test.reasons), (QStringList{"chance", "other-config"}));
    }

    void failsUnderAConfigThatThePoolDidNotHave() {
        History history = busyHistory();
        history.config = withKnobs(history.config,
                                   {{"GROUP_QUOTA_DYNAMIC_physics", "0.3"}, {"GROUP_QUOTA_DYNAMIC_chemistry", "0.55"}});
        const Backtest test = backtestOf(history);
        QVERIFY(test.worst().error > 0.06);
        QCOMPARE(codesOf(test.reasons).first(), "other-config");
    }

    void namesWhatTheFilesLack() {
        const auto firstReason = [](const std::function<void(History&)>& spoil) {
            History history = busyHistory();
            spoil(history);
            return codesOf(backtestOf(history).reasons).value(0);
        };
        const auto largest = [](History& history) {
            return std::ranges::max_element(history.machines, {},
                                            [](const auto& machines) { return machines.count * machines.cpus; });
        };
        QCOMPARE(firstReason([&](History& history) {
                     history.machines.push_back(*largest(history));
                     history.machines.back().name = "new";
                     history.machines.back().slotNames.clear();
                 }),
                 "machines-unused");
        QCOMPARE(firstReason([&](History& history) {
                     largest(history)->count = 5;
                     for (PastJobs& fate : history.fates) {
                         fate.machine = fate.machine.value_or(0) % 2 == 0 ? 0 : 1;
                     }
                 }),
                 "machines-gone");
        QCOMPARE(firstReason([](History& history) {
                     for (Batch& batch : history.jobs) {
                         batch.attributes["Requirements"] = batch.user == "ada" ? "false" : "true";
                     }
                 }),
                 "jobs-match-nothing");
        QCOMPARE(firstReason([](History& history) {
                     std::erase_if(history.fates, [&](const PastJobs& fate) {
                         return history.jobs[fate.batch].schedd.starts_with("ap2");
                     });
                     history.unheardCores = 60;
                 }),
                 "missing-schedds");
        std::vector<std::string> files = siteFiles("plain-busy");
        files.erase(files.begin() + 2);
        const Backtest withoutQueue = backtest(importFiles(files).value.value().scenario.history).value.value();
        QVERIFY(codesOf(withoutQueue.reasons).contains("no-queue") ||
                codesOf(withoutQueue.caveats).contains("missing-jobs"));
    }

    void manySmallGroupsHideNoLargeError() {
        const auto backtestWith = [](int idleMachines, const std::string& limited) {
            std::string config = "CLAIM_WORKLIFE = 0\nGROUP_NAMES = ";
            std::string quotas;
            History history;
            history.machines = {{.name = "node", .count = 50 + idleMachines}};
            history.takenAt.sinceEpoch = fourHoursLater;
            history.hasQueue = true;
            for (std::size_t number = 0; number < 100; ++number) {
                const std::string group = "g" + std::to_string(number);
                config += group + " ";
                quotas += "GROUP_QUOTA_" + group + " = " + (number < 50 ? limited : "1") + "\n";
                history.jobs.push_back({.user = "u", .group = group, .runtimes = {600}});
                // The first fifty groups really ran, and the others waited.
                for (std::int64_t start = noon; number < 50 && start < fourHoursLater; start += 600) {
                    history.fates.push_back(
                        {.batch = number, .queuedAt = noon, .startedAt = start, .endedAt = start + 600});
                }
                history.fates.push_back({.batch = number, .count = 50, .queuedAt = noon});
            }
            history.config.text = config + "\n" + quotas;
            return backtestOf(history);
        };
        const Backtest tooBusy = backtestWith(50, "1");
        QVERIFY(&tooBusy.worst() == &tooBusy.total && tooBusy.total.error > 0.4);
        const Backtest swapped = backtestWith(0, "0");
        QVERIFY(swapped.isGood() && swapped.misplaced > 0.9);
        QCOMPARE(codesOf(swapped.caveats), QStringList{"small-groups"});
    }

    void startsWithTheJobsThatRanThen() {
        const std::string machines =
            slotAd("slot1@a", "PartitionableSlot = true; Cpus = 4; Memory = 8192; MyCurrentTime = " +
                                  std::to_string(noon + 7200)) +
            slotAd("slot1@b", "PartitionableSlot = true; Cpus = 4; Memory = 8192");
        const History history =
            *importedFrom(
                 {machines,
                  pastAd(0, -900, -600, 0, R"(LastRemoteHost = "slot1_1@b"; LastPublicClaimId = "c")") +
                      pastAd(
                          1, -900, 0, 7200,
                          R"(LastRemoteHost = "slot1_1@b"; LastPublicClaimId = "c"; CpusProvisioned = 2; MemoryProvisioned = 4096)") +
                      pastAd(2, -100, 5400, 6000,
                             "RemoteWallClockTime = 900; JobStartDate = " + std::to_string(noon + 4000)) +
                      pastAd(3, 4200, 4260, 4860) +
                      jobAd(4, "JobStatus = 3; GlobalJobId = \"s#1.4#1\"; QDate = " + std::to_string(noon + 3700) +
                                   "; EnteredCurrentStatus = " + std::to_string(noon + 3900))})
                 .history;
        QCOMPARE(history.completeSince, noon);
        const Stretch stretch = stretchOf(history, {.length = 3600}, 60).value.value();
        QCOMPARE(std::pair(stretch.from, stretch.to), std::pair(noon + 3600, noon + 7200));
        const Scenario replay = replayOf(history, stretch, readSettings({}).settings).scenario;
        QCOMPARE(replay.claims.size(), 1U);
        QCOMPARE(replay.claims[0].places, (std::vector<Claims::Place>{{2, 4200, 3600}}));
        QCOMPARE(std::pair(replay.claims[0].cpus, replay.claims[0].memory), std::pair(2L, 4096L));
        QCOMPARE(replay.jobs.size(), 4U);
        QCOMPARE(std::tuple(replay.jobs[0].runtimes, replay.jobs[1].waited), std::tuple(std::vector{7200.0}, 3700));
        QCOMPARE(replay.jobs[2].arrivals.value().times, std::vector{600.0});
        QCOMPARE(replay.jobs[3].removeAt, 300);

        const Backtest test = backtestOf(history, {.length = 3600});
        QVERIFY(test.isBySubmitter);
        const Course& real = test.rows.at(0).real;
        QCOMPARE(real.meanCores(), (2 * 3600 + 300 + 600 + 600) / 3600.0);
        QCOMPARE(std::tuple(real.starts, real.evictions, real.medianWait), std::tuple(3, 1, 1100));
        QVERIFY(codesOf(test.caveats).contains("short-stretch"));
    }

    void worksOutEarlierPriorities() {
        History history;
        history.jobs = {{.user = "ann", .domain = "x", .cpus = 10}, {.user = "bob", .domain = "x", .cpus = 3}};
        history.fates = {{.batch = 0, .startedAt = noon - 86'400},
                         {.batch = 1, .startedAt = noon - 90'000, .endedAt = noon}};
        history.submitters = {{.name = "ann@x", .priority = 25, .priorityFactor = 7}};
        history.takenAt.sinceEpoch = noon;
        QCOMPARE(prioritiesAt(noon - 86'400, history, readSettings({}).settings),
                 (std::vector<SubmitterStart>{{.name = "ann@x", .priority = 40, .priorityFactor = 7},
                                              {.name = "bob@x", .priority = 3}}));
    }

    void aProposalLeavesTheHistoryItsConfig() {
        const Import first = importFiles(siteFiles("plain")).value.value();
        const Scenario later =
            importFiles({siteFiles("draining").front()}, first.scenario, {}, HistoryUse::Automatic, first.adSources)
                .value.value()
                .scenario;
        QVERIFY(later.config != first.scenario.config);
        QVERIFY(later.history->config == first.scenario.config);
    }

    void refusesWhatCannotBeReplayed() {
        const auto refusal = [](const SharedHistory& history, const StretchRequest& request = {}) {
            return backtest(history, request).problems.at(0).code;
        };
        QCOMPARE(refusal({}), "no-history");
        QCOMPARE(refusal(importedFrom({pastAd(0, 0, 0, 600)}).history), "no-pool");
        QCOMPARE(refusal(importedFrom({slotAd("slot1@a"), pastAd(0, 0, 0, 30)}).history), "short-history");
        const SharedHistory history(busyHistory());
        QCOMPARE(refusal(history, {.until = 5}), "short-history");
        const Outcome<Backtest> cancelled = backtest(history, {}, [](std::int64_t, std::int64_t) { return false; });
        QVERIFY(!cancelled.value && cancelled.problems.empty());
    }

    void readsAndRewritesAStoredHistory() {
        const std::string path = dataPath("scenarios/history-v1.json");
        const std::string json = readFile(path, 1 << 20).value.value();
        const Outcome<Scenario> stored = loadScenario(path);
        QVERIFY(stored.problems.empty());
        QCOMPARE(scenarioJson(stored.value.value()), json);
        QCOMPARE(backtest(stored.value->history).value.value().total.real.starts, 3);

        const std::string broken = QString::fromStdString(json).replace(R"("batch":1)", R"("batch":9)").toStdString();
        QCOMPARE(parseScenario(broken, "broken").problems.at(0).where.key, "history.fates[2].batch");
    }

    /// Clocks jump, and ads contradict each other and the pool.
    void anyHistoryGivesASoundReplay() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            std::mt19937 draw(seed);
            const auto below = [&](int bound) { return static_cast<int>(draw() % static_cast<unsigned>(bound)); };
            std::string machines;
            std::string jobs = pastAd(99, 0, 0, 9000);
            for (int number = 0; number < 3; ++number) {
                machines += slotAd("slot1@h" + std::to_string(number),
                                   "GPUs = " + std::to_string(below(2)) + "; Cpus = " + std::to_string(1 + below(4)) +
                                       (below(2) == 0 ? "; PartitionableSlot = true" : ""));
            }
            for (int process = 0; process < 25; ++process) {
                const int started = below(8000);
                jobs +=
                    pastAd(process, started - below(3000) + 200, started, started + below(4000),
                           "JobStatus = " + std::to_string(1 + below(5)) + "; JobPrio = " + std::to_string(below(3)) +
                               "; RequestCpus = " + std::to_string(1 + below(3)) + "; RequestGPUs = " +
                               std::to_string(below(4) / 3) + "; RequestMemory = " + std::to_string(below(2500)) +
                               (below(2) == 0 ? "; RequestDisk = 70000000" : "") + "; LastRemoteHost = \"slot1_1@h" +
                               std::to_string(below(4)) + "\"; RemoteWallClockTime = " + std::to_string(below(6000)) +
                               "; JobStartDate = " + std::to_string(noon + below(9000)));
            }
            const SharedHistory history = importedFrom({machines, jobs}).history;
            QVERIFY2(history, qPrintable(QString::number(seed)));
            const Outcome<Backtest> test = backtest(history, {.length = 60.0 * (1 + below(200))});
            QVERIFY2(test.value && test.problems.empty(),
                     test.problems.empty() ? "" : describe(test.problems.front()).c_str());
            QVERIFY(std::ranges::max(test.value->total.simulated.cores) <= test.value->poolCores + 1e-9);
            QVERIFY(std::isfinite(test.value->worst().error));
        }
    }
};

QUOTALAB_SUITE(BacktestTest)
#include "backtest_test.moc"
