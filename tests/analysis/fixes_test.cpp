#include "core/analysis/series.h"
#include "core/fixes/study.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/simulate.h"
#include "tests/analysis/studied_pool.h"
#include "tests/analysis/troubled_pools.h"
#include "tests/simulation/random_scenario.h"
#include "tests/support/suite.h"

#include <QTest>

#include <cmath>

using namespace quotalab;
using namespace quotalab::test;

class FixesTest : public QObject {
    Q_OBJECT

    static Scenario withLines(Scenario scenario, const std::vector<std::string>& lines) {
        for (const std::string& line : lines) {
            scenario.config.text += "\n" + line;
        }
        return scenario;
    }

private slots:
    void theBestFixMendsTheRecording_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<double>("after");
        QTest::addColumn<QString>("payer");
        const auto row = [](const char* name, const char* line, double after, const char* payer) {
            QTest::newRow(name) << line << after << payer;
        };
        row("overlap-starved", "GROUP_QUOTA_ROUND_ROBIN_RATE = 1", 10, "a");
        row("partitionable-multicore", "GROUP_ACCEPT_SURPLUS_a = false", 80, "a");
        row("cliff-rescaled", "GROUP_ACCEPT_SURPLUS_cms.prod = false", 1985, "cms.prod");
        row("remainder-many-weighted", "GROUP_AUTOREGROUP = true", 43.0 / 15, "");
        row("rounds-1", "GROUP_QUOTA_MAX_ALLOCATION_ROUNDS = 3", 100, "");
        row("stale-slots", "CLAIM_WORKLIFE = 1200", 50, "");
        row("claim-worklife", "GROUP_ACCEPT_SURPLUS_a = false", 20, "a");
    }
    void theBestFixMendsTheRecording() {
        const StudiedPool study(recording(QTest::currentDataTag()));
        const Finding& finding = study.findings.at(0);
        const Fix fix = study.fixesFor(finding).fixes.at(0);
        QTEST(QString::fromStdString(fix.lines.at(0)), "line");
        QTEST(QString::fromStdString(fix.payers.empty() ? "" : fix.payers.front().group), "payer");
        QFETCH(const double, after);
        QVERIFY2(std::abs(fix.figure.after - after) < 0.5, fix.message().c_str());
        QCOMPARE(fix.machines, std::vector{fix.lines.at(0).starts_with("CLAIM_") ? config::Machine::Execute
                                                                                 : config::Machine::CentralManager});
    }

    void everyFixGivesTheFigureThatItPromises_data() {
        QTest::addColumn<FindingKind>("kind");
        using enum FindingKind;
        for (const FindingKind kind :
             {RemainderStarvation, StrandedSlots, StaticQuotaStarvation, OverlapStarvation, MulticoreStarvation,
              UnmatchableDemand, StaleAds, UngroupedStarvation, SlowReclaim, OversubscribedStarvation}) {
            QTest::newRow(std::string(codeOf(kind)).c_str()) << kind;
        }
    }
    void everyFixGivesTheFigureThatItPromises() {
        QFETCH(const FindingKind, kind);
        for (std::uint64_t seed = 1; seed <= 8; ++seed) {
            const TroubledPool pool = troubledPool(kind, seed);
            const StudiedPool study(pool.scenario);
            const Finding* finding = study.find(codeOf(kind), pool.group);
            QVERIFY(finding != nullptr);
            const TriedFixes tried = study.fixesFor(*finding);
            QVERIFY2(!tried.fixes.empty(), finding->message.c_str());
            for (const Fix& fix : tried.fixes) {
                const auto usageIn = [&](const Result& result) {
                    double usage = 0;
                    for (const GroupResult& group : result.groups) {
                        const bool counts =
                            group.name == finding->harmed || fix.measure.find("of all groups") != fix.measure.npos;
                        usage += counts ? meanOver(group.meanUsage, finding->evidence.cycles) : 0;
                    }
                    return usage;
                };
                QCOMPARE(fix.figure.before, usageIn(study.result));
                QCOMPARE(fix.figure.after, usageIn(run(withLines(study.scenario, fix.lines))));
                QVERIFY2(fix.figure.change() > 0, fix.message().c_str());
            }
        }
    }

    void aCliffsFixRemovesIt() {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const TroubledPool pool = troubledPool(FindingKind::StaticQuotaCliff, seed);
            const StudiedPool study(pool.scenario);
            const Fix fix = study.fixesFor(study.findings.at(0)).fixes.at(0);
            QVERIFY2(StudiedPool(withLines(study.scenario, fix.lines)).find("static-quota-cliff") == nullptr,
                     fix.message().c_str());
        }
    }

    void aFixForLeftoversIsJudgedOnceThePoolHasFilled() {
        const StudiedPool study(recording("partitionable-fill"));
        const std::vector<Fix> fixes = study.fixesFor(study.findings.at(0)).fixes;
        QCOMPARE(fixes.size(), 2U);
        for (const Fix& fix : fixes) {
            QVERIFY2(fix.measure.ends_with("of a longer run"), fix.measure.c_str());
            Scenario longer = withLines(study.scenario, fix.lines);
            longer.cycles = 60;
            QCOMPARE(groupOf(run(longer), "b").usage.back(), 88.0);
        }
    }

    void ungroupedUsersNeedOversubscriptionOffInANestedTree() {
        Scenario scenario =
            withLines(recording("ungrouped-starved"), {"GROUP_NAMES = a, a.x, b", "GROUP_QUOTA_DYNAMIC_a.x = 1"});
        scenario.jobs.front().group = "a.x";
        const StudiedPool study(scenario);
        const Fix fix = study.fixesFor(study.findings.at(0)).fixes.at(0);
        QCOMPARE(fix.lines.back(), "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = false");
    }

    void appendingTheLinesIsTheSameAsApplyingTheFix() {
        int count = 0;
        for (std::uint64_t seed = 1; seed <= 60; ++seed) {
            const StudiedPool study(randomScenario(seed));
            const auto all = findFixes(study.scenario, study.result, study.findings, FixEffort::Bounded).value();
            for (const TriedFixes& tried : all) {
                QCOMPARE(tried.fixes.empty(), !tried.note.empty());
                for (const Fix& fix : tried.fixes) {
                    if (!fix.change.configChanges.empty()) {
                        continue;
                    }
                    Scenario applied = study.scenario;
                    applyFix(fix.change, applied.config, applied.configChanges);
                    QVERIFY2(run(applied) == run(withLines(study.scenario, fix.lines)), fix.message().c_str());
                    ++count;
                }
            }
        }
        QVERIFY(count > 20);
    }

    void aLineKeepsThePrefixThatWouldOverrideIt() {
        const StudiedPool study(withLines(recording("rounds-1"), {"NEGOTIATOR.GROUP_QUOTA_MAX_ALLOCATION_ROUNDS = 1"}));
        const Fix fix = study.fixesFor(study.findings.at(0)).fixes.at(0);
        QCOMPARE(meanUsage(run(withLines(study.scenario, fix.lines)), "b"), 100.0);
    }

    void saysSoWhereNoKnobHelps() {
        Scenario scenario = withLines(recording("stale-slots"), {"CLAIM_WORKLIFE = -1"});
        scenario.jobs.clear();
        // Each user has one job, so no claim is ever reused.
        for (int user = 0; user < 60; ++user) {
            scenario.jobs.push_back({.user = "u" + std::to_string(user), .group = "a", .count = 1, .runtimes = {60}});
        }
        scenario.machines.front().count = 4;
        const StudiedPool study(scenario);
        QCOMPARE(study.summary(), "stale-ads:a");
        const TriedFixes tried = study.fixesFor(study.findings.front());
        QVERIFY(tried.fixes.empty());
        QVERIFY(tried.note.starts_with("None of the config changes"));
    }

    void aBoundedSearchFollowsTheWorkOfTheRun() {
        StudiedPool study(recording("claim-worklife"));
        const auto fixesAfter = [&](std::int64_t evaluations, FixEffort effort) {
            study.result.profile = RunProfile{.evaluations = evaluations};
            return findFixes(study.scenario, study.result, study.findings, effort).value().at(0).fixes.size();
        };
        // The fixed part of the budget covers every trial of a cheap run. A dear run gets only a few times its own
        // work.
        const std::size_t all = fixesAfter(0, FixEffort::Complete);
        QCOMPARE(fixesAfter(0, FixEffort::Bounded), all);
        QVERIFY(fixesAfter(1'000'000'000, FixEffort::Bounded) < all);
    }

    void aBoundedSearchFinishesTheTrialsThatCostNoMoreThanTheRun() {
        const Scenario campus = loadScenario(sourcePath("resources/benchmarks/campus.scenario.json")).value.value();
        const Result result = simulate(campus, {.withLedger = true}).value.value();
        const Study study = studyRun(campus, result).value();
        const auto all = findFixes(campus, result, {study.findings.at(0)}, FixEffort::Complete).value();
        QVERIFY(!all.at(0).fixes.empty());
        QCOMPARE(study.fixes.at(0).fixes.size(), all.at(0).fixes.size());
    }

    void canBeCancelled() {
        const StudiedPool study(recording("claim-worklife"));
        QVERIFY(!findFixes(study.scenario, study.result, study.findings, FixEffort::Complete,
                           [](std::int64_t, std::int64_t) { return false; }));
    }
};

QUOTALAB_SUITE(FixesTest)
#include "fixes_test.moc"
