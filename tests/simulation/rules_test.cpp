#include "core/scenario/scenario_file.h"
#include "core/simulation/cycle_trace.h"
#include "core/simulation/simulate.h"
#include "tests/support/suite.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

#include <set>

using namespace quotalab;

/// Rules that no recording exercises, each with the first submitter's usage worked out.
class RulesTest : public QObject {
    Q_OBJECT
private slots:
    void firstSubmittersUsage_data() {
        QTest::addColumn<QJsonObject>("row");
        QFile file(test::dataPath("rules.json").c_str());
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonArray rows = QJsonDocument::fromJson(file.readAll()).array();
        QVERIFY(!rows.isEmpty());
        for (const QJsonValue row : rows) {
            QTest::newRow(qPrintable(row["rule"].toString())) << row.toObject();
        }
    }

    void firstSubmittersUsage() {
        QFETCH(const QJsonObject, row);
        QJsonObject keys = row["scenario"].toObject();
        keys["format"] = "quotalab-scenario";
        keys["version"] = 1;
        const Outcome<Scenario> scenario = parseScenario(QJsonDocument(keys).toJson().toStdString(), "rule");
        QVERIFY2(scenario.problems.empty(), scenario.problems.empty() ? "" : describe(scenario.problems[0]).c_str());
        const Result result = simulate(*scenario.value).value.value();
        QJsonArray usage;
        for (const double figure : result.submitters.front().usage) {
            usage.append(figure);
        }
        QCOMPARE(usage, row["usage"].toArray());
    }

    void theSeedDecidesRandom() {
        Scenario scenario;
        scenario.cycles = 1;
        scenario.machines = {{.name = "node", .count = 1000, .start = "random() < 0.01"}};
        scenario.jobs = {{.user = "ann", .count = 1000, .runtimes = {999}}};
        std::set<double> seen;
        for (scenario.seed = 1; scenario.seed <= 12; ++scenario.seed) {
            seen.insert(simulate(scenario).value.value().submitters.front().usage.front());
        }
        QVERIFY(seen.size() > 1);
        QVERIFY(*seen.rbegin() < 100); // drawn slot by slot, not once for all of them
    }

    void aCancelledRunKeepsItsFinishedCycles() {
        const auto result = simulate({}, {.progress = [](auto done, auto) { return done < 3; }});
        QCOMPARE(result.value.value().time, (Series{0, 60, 120}));
    }

    void aConfigChangeAddsGroupsAndSetsTheInterval() {
        Scenario scenario{.config = {"GROUP_NAMES = b\nGROUP_QUOTA_b = 1\n"}, .cycles = 4};
        scenario.machines = {{.name = "node", .count = 4}};
        scenario.configChanges = {{2, {"GROUP_NAMES = a", "GROUP_QUOTA_a = 3", "NEGOTIATOR_INTERVAL = 10"}}};
        const Result result = simulate(scenario).value.value();
        QCOMPARE(result.time, (Series{0, 60, 120, 130}));
        QCOMPARE(result.groups.at(1).quota, (Series{1, 1, 0, 0}));
        QCOMPARE(result.groups.at(2).quota, (Series{0, 0, 3, 3}));

        scenario.configChanges.push_back({3, {"GROUP_QUOTA_a = 3 cores"}});
        QCOMPARE(simulate(scenario).problems.at(0).where.key, "config_changes[1]");
    }

    void aResultTooLargeIsRefused() {
        Scenario scenario{.cycles = 1'000'000};
        for (int user = 0; user < 40; ++user) {
            scenario.jobs.push_back({.user = std::to_string(user), .runtimes = {60}});
        }
        QCOMPARE(simulate(scenario).problems.at(0).where.key, "cycles");
    }

    void aFloodOfArrivalsIsRefused() {
        Scenario scenario{.cycles = 1'000'000};
        scenario.jobs = {{.user = "ann", .runtimes = {60}, .arrivals = Arrivals{ArrivalKind::Steady, 1e6}}};
        QCOMPARE(simulate(scenario).problems.at(0).code, "limit");
    }

    void aFloodOfShortJobsIsRefused() {
        Scenario scenario{.machines = {{.name = "node", .count = 1000}}};
        scenario.jobs = {{.user = "ann", .count = 2'000'000'000, .runtimes = {0.001}}};
        QCOMPARE(simulate(scenario).problems.at(0).where.key, "jobs");
        QCOMPARE(traceCycle(scenario, 59).problems.at(0).where.key, "jobs");
        scenario.jobs[0].runtimes = {60};
        QVERIFY(simulate(scenario).value);
    }

    void aBatchThatIsRemovedByItsSubmissionNeverRuns() {
        for (const Seconds removeAt : {60, 120}) {
            Scenario scenario{.machines = {{.name = "node", .count = 10}}, .cycles = 5};
            scenario.jobs = {{.user = "ann", .count = 9, .runtimes = {6000}, .submitAt = 120, .removeAt = removeAt}};
            QCOMPARE(simulate(scenario).value->batches.at(0).started, 0);
        }
    }

    void passesInWhichNobodyCanTakeAnythingAreLeftOut() {
        for (const char* policy : {"NEGOTIATOR_CONSIDER_PREEMPTION = false", "GROUP_QUOTA_ROUND_ROBIN_RATE = 1.1"}) {
            Scenario scenario{.config = {"GROUP_NAMES = a, b\nGROUP_QUOTA_a = 2000000000\nGROUP_QUOTA_b = 5\n"
                                         "GROUP_QUOTA_ROUND_ROBIN_RATE = 1\nNEGOTIATOR_STRICT_ENFORCE_QUOTA = false\n" +
                                         std::string(policy)},
                              .machines = {{.name = "node", .count = 10}},
                              .cycles = 2};
            scenario.jobs = {{.user = "ann", .group = "b", .count = 9, .runtimes = {600}}};
            // Two billion passes would ask thousands of times whether to go on.
            int questions = 0;
            const Result result =
                simulate(scenario, {.progress = [&](auto, auto) { return ++questions < 10; }}).value.value();
            QCOMPARE(result.groups.at(2).usage, (Series{5, 5}));
        }
    }

    void aTraceIsRefusedAsTheRunIs() {
        Scenario scenario{.machines = {{.name = "node", .count = 4, .start = "A39 > 0"}}, .cycles = 2};
        scenario.machines[0].attributes["A0"] = "Cpus";
        for (int step = 1; step < 40; ++step) {
            const std::string before = "A" + std::to_string(step - 1);
            scenario.machines[0].attributes["A" + std::to_string(step)] =
                std::string(before).append(" + ").append(before);
        }
        scenario.jobs = {{.user = "ann", .count = 9, .runtimes = {600}}};
        const Outcome<CycleTrace> trace = traceCycle(scenario, 1);
        QVERIFY(!trace.value && hasErrors(trace.problems));
        QVERIFY(trace.problems == simulate(scenario).problems);
    }

    void aClaimsOwnRankMakesItPreemptibleOnlyBelowItsMachines() {
        Scenario scenario{.machines = {{.name = "node", .count = 2}}, .cycles = 1};
        scenario.jobs = {{.user = "ann", .count = 2, .runtimes = {600}},
                         {.user = "bob", .count = 2, .runtimes = {600}}};
        scenario.claims = {{.machines = "node", .currentRank = 0, .places = {{1}}},
                           {.machines = "node", .currentRank = -1, .places = {{2}}}};
        const Result result = simulate(scenario).value.value();
        QCOMPARE(result.submitters.at(1).usage, Series{1});
    }

    void aConfigErrorGivesNoResult() {
        const auto result = simulate({.config = {"\nGROUP_NAMES = a\nGROUP_ACCEPT_SURPLUS = yes\n"}});
        QVERIFY(!result.value);
        QCOMPARE(result.problems.front().where.line, 3);
    }
};

QUOTALAB_SUITE(RulesTest)
#include "rules_test.moc"
