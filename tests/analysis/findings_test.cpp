#include "tests/analysis/studied_pool.h"
#include "tests/analysis/troubled_pools.h"
#include "tests/simulation/random_scenario.h"
#include "tests/support/suite.h"

#include <QTest>

#include <cmath>

using namespace quotalab;
using namespace quotalab::test;

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void findsWhatTheRealNegotiatorDid_data() {
        QTest::addColumn<QString>("all");
        QTest::addColumn<double>("harm");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const char* all, double harm, const char* words) {
            QTest::newRow(name) << all << harm << words;
        };
        row("remainder-4.8-unweighted", "remainder-starvation:a", 0.8, "0.8 of the 4.8 slots");
        row("remainder-500-to-1-unweighted", "remainder-starvation:b", 0.2, "0.2 of the 0.2 slots");
        row("remainder-4.8-weighted", "remainder-starvation:a stranded-slots:a", 1, "1 of the pool's 10 cores");
        row("cliff-rescaled", "static-quota-starvation:cms.other", 48.42, "cms.prod");
        row("cliff-jump", "static-quota-cliff:cms.t3", 799.9, "to 2,501 cores");
        row("overlap-starved", "overlap-starvation:b unused-capacity:b", 10, "whose turns came first");
        row("partitionable-multicore", "multicore-starvation:b", 61.64, "Cores come free a few at a time");
        row("rounds-1", "unmatchable-demand:a", 50, "TARGET.HasGPU =?= true");
        row("rounds-3", "unmatchable-demand:a", 50, "Group a lacked 50 of the 50 cores");
        row("stale-slots", "stale-ads:a unused-capacity:<none>", 60, "60 of the pool's 100 cores");
        row("stale-submitter-rounds-1", "stale-ads:b", 50, "SCHEDD_INTERVAL");
        row("partitionable-fill", "over-quota:a", 8, "Group b lacked 8 of the 88 cores");
        row("ungrouped-starved", "ungrouped-starvation:<none>", 5, "Ungrouped users lacked 5 of the 5 cores");
        row("claim-worklife", "slow-reclaim:b", 20, "for 23 minutes");
        row("surplus-proportional", "oversubscribed-starvation:phys.hep", 20, "allocated more than the pool has");
        row("surplus-fenced", "unused-capacity:phys.astro", 39, "caps all that is below it");
        row("pool-shrinks", "lost-work:c unused-capacity:c", 40.83, "waits for the next cycle");
        row("concurrency-limit", "held-back:a", 24, "concurrency limit");
        row("preemption-by-quota", "lost-work:a", 6.67, "lost 0.67 core-hours");
    }
    void findsWhatTheRealNegotiatorDid() {
        const StudiedPool study(recording(QTest::currentDataTag()));
        QTEST(study.summary(), "all");
        QTEST(std::round(study.findings.front().harm * 100) / 100, "harm");
        QFETCH(const QString, words);
        const QString message = QString::fromStdString(study.findings.front().message);
        QVERIFY2(message.contains(words), qPrintable(message));
    }

    void sevenBusyGroupsStrandSixSlots() {
        const StudiedPool study(recording("remainder-many-weighted"));
        QCOMPARE(study.find("stranded-slots")->harm, 6.0);
        QCOMPARE(study.find("remainder-starvation")->groups.size(), 7U);
    }

    void evidencePointsAtTheTrouble() {
        const Evidence wait = StudiedPool(recording("claim-worklife")).findings.at(0).evidence;
        QCOMPARE(wait.plot, EvidencePlot::Timeline);
        QCOMPARE(wait.cycles, (CycleSpan{2, 24}));
        const Evidence range = StudiedPool(recording("cliff-rescaled")).findings.at(0).evidence;
        QCOMPARE(range.plot, EvidencePlot::PoolSize);
        QCOMPARE(range.toSize, 2505);
    }

    void findsItUnderOtherNamesAndNumbers_data() {
        QTest::addColumn<FindingKind>("kind");
        for (int index = 0; index <= static_cast<int>(FindingKind::OversubscribedStarvation); ++index) {
            const auto kind = static_cast<FindingKind>(index);
            QTest::newRow(std::string(codeOf(kind)).c_str()) << kind;
        }
    }
    void findsItUnderOtherNamesAndNumbers() {
        QFETCH(const FindingKind, kind);
        for (std::uint64_t seed = 1; seed <= 25; ++seed) {
            const TroubledPool pool = troubledPool(kind, seed);
            const StudiedPool study(pool.scenario);
            const QString context = QString("seed %1: %2").arg(seed).arg(study.summary());
            const Finding* finding = study.find(codeOf(kind), pool.group);
            QVERIFY2(finding != nullptr, qPrintable(context));
            QVERIFY2(finding->harm > 0, qPrintable(context));
            // Rounding is everywhere, and some of these pools idle too, but no other shortfall may be found.
            for (const Finding& other : study.findings) {
                QVERIFY2(other.kind == kind || other.kind <= FindingKind::StrandedSlots || other.of == Harm::Unused,
                         qPrintable(context));
            }
        }
    }

    void aBusyBystanderHidesNoSlowReclaim() {
        Scenario scenario = recording("claim-worklife");
        scenario.config.text += "\nGROUP_NAMES = a, b, c\nGROUP_QUOTA_DYNAMIC_a = 0.4\nGROUP_QUOTA_DYNAMIC_b = 0.4\n"
                                "GROUP_QUOTA_DYNAMIC_c = 0.2\n";
        scenario.jobs.push_back({.user = "u", .group = "c", .count = 100'000, .runtimes = {50}});
        QCOMPARE(StudiedPool(scenario).summary(), "slow-reclaim:b");
    }

    void findsOverlapWhereGpusRunOutBeforeCores() {
        Scenario scenario = recording("overlap-starved");
        MachineClass& gpus = scenario.machines.back();
        gpus = {.name = "gpu", .count = 4, .cpus = 8, .memory = 65'536};
        gpus.slot = SlotKind::Partitionable;
        gpus.resources["GPUs"] = 4;
        for (Batch& batch : scenario.jobs) {
            batch = {.user = "u", .group = batch.group, .count = 1000, .runtimes = {1e6}};
            batch.attributes["RequestGPUs"] = "1";
        }
        QCOMPARE(StudiedPool(scenario).summary(), "overlap-starvation:b unused-capacity:a unused-capacity:b");
    }

    void findsWholeSlotsOfSeveralCoresStranded() {
        Scenario scenario = recording("remainder-many-weighted");
        scenario.machines.front().cpus = 8;
        QCOMPARE(StudiedPool(scenario).find("stranded-slots")->harm, 48.0);
    }

    void aLongRunDoesNotDiluteStaleAds() {
        Scenario scenario = recording("stale-submitter-rounds-1");
        scenario.cycles = 200;
        QCOMPARE(StudiedPool(scenario).summary(), "stale-ads:b");
    }

    void aHealthyRecordingHasNone_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"quota-dynamic", "consumption-fill", "stale-submitter-rounds-3", "autoregroup",
                                 "floor-and-ceiling", "no-groups"}) {
            QTest::newRow(name) << name;
        }
    }
    void aHealthyRecordingHasNone() {
        QFETCH(const QString, name);
        QCOMPARE(StudiedPool(recording(name)).summary(), "");
    }

    void aHealthyPoolHasNone() {
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            QCOMPARE(StudiedPool(healthyPool(seed)).summary(), "");
        }
    }

    void aLossTooSmallToMatterIsNotRaised() {
        Scenario scenario = recording("remainder-4.8-weighted");
        scenario.machines.front().count = 110; // 52.8 gets 52
        QCOMPARE(StudiedPool(scenario).summary(), "");
    }

    void aCliffIsRaisedOnlyWithinAQuarterOfThePool() {
        Scenario scenario = recording("cliff-jump");
        scenario.events.clear();
        for (const auto& [size, raised] : {std::pair(1990, false), {2010, true}, {3330, true}, {3340, false}}) {
            scenario.machines.front().count = size;
            QCOMPARE(StudiedPool(scenario).find("static-quota-cliff") != nullptr, raised);
        }
    }

    void aSubmitterCanStarveWithinItsGroup() {
        Scenario scenario = recording("partitionable-multicore");
        scenario.jobs.back().group = "a";
        scenario.jobs.back().user = "wide";
        const StudiedPool study(scenario);
        QCOMPARE(study.summary(), "multicore-starvation:a");
        QCOMPARE(study.findings.front().submitter, "a.wide@example.org");
    }

    void troubleThatAConfigChangeBringsIsDatedFromIt() {
        Scenario scenario = recording("rounds-3");
        scenario.cycles = 12;
        scenario.jobs.back().count = 5000;
        scenario.configChanges.push_back({6, {"GROUP_QUOTA_MAX_ALLOCATION_ROUNDS = 1"}});
        const StudiedPool study(scenario);
        QCOMPARE(study.summary(), "unmatchable-demand:a");
        QCOMPARE(study.findings.front().evidence.cycles, (CycleSpan{6, 11}));
    }

    void findingsOfAnyPoolAreWellFormed() {
        std::size_t count = 0;
        for (std::uint64_t seed = 1; seed <= 200; ++seed) {
            const StudiedPool study(randomScenario(seed));
            count += study.findings.size();
            for (const Finding& finding : study.findings) {
                const QString message = QString::fromStdString(finding.message);
                QVERIFY2((finding.harm > 0 || finding.of == Harm::None) && std::isfinite(finding.harm),
                         qPrintable(message));
                QVERIFY(finding.evidence.cycles.last < study.result.time.size());
                for (const char* slip : {"<none>", "nan", "inf", "  ", " ."}) {
                    QVERIFY2(!message.contains(slip), qPrintable(message));
                }
            }
        }
        QVERIFY(count > 50);
    }

    void canBeCancelled() {
        const Scenario scenario = recording("cliff-jump");
        QVERIFY(!diagnose(scenario, run(scenario), [](std::int64_t, std::int64_t) { return false; }));
    }
};

QUOTALAB_SUITE(FindingsTest)
#include "findings_test.moc"
