#include "core/base/files.h"
#include "core/base/random.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

namespace {

Outcome<Scenario> parseKeys(const std::string& keys) {
    return parseScenario(R"({"format": "quotalab-scenario", "version": 1, )" + keys + "}", "s.json");
}

std::string awkwardText(Random& random) {
    const std::vector<std::string> pieces{"a", " ", "\n", "\r\n", "\"", "\\", "é", "\t", "{", "𝄞"};
    std::string text;
    for (auto left = random.below(8); left > 0; --left) {
        text += pieces[random.below(std::ssize(pieces))];
    }
    return text;
}

Scenario randomScenario(Random& random) {
    Scenario scenario;
    scenario.title = awkwardText(random);
    scenario.config = {awkwardText(random), awkwardText(random), {{awkwardText(random), awkwardText(random)}}};
    scenario.seed = random.below(INT64_MAX);
    scenario.startTime = {random.below(4'000'000'000), static_cast<int>(random.below(97) - 48) * 900};
    scenario.stale.slotAds = random.fraction() * static_cast<double>(random.below(2));
    for (std::size_t index = random.below(4); index > 0; --index) {
        const std::string name = "n" + std::to_string(index);
        scenario.machines.push_back({.name = name,
                                     .count = 1 + random.below(9),
                                     .memory = 4096 + random.below(2),
                                     .resources = {{"GPUs", random.below(3)}},
                                     .slot = static_cast<SlotKind>(random.below(3))});
        scenario.jobs.push_back({.user = name,
                                 .count = 1 + random.below(1000),
                                 .runtimes = std::vector(1 + random.below(3), 1 + random.fraction()),
                                 .disks = std::vector(random.below(3), random.below(1'000'000)),
                                 .removeAt = random.below(2) == 0 ? std::nullopt : std::optional(0.0)});
        scenario.claims.push_back({.machines = name,
                                   .batch = scenario.jobs.size() - 1,
                                   .running = random.below(2) == 0,
                                   .places = {{1, random.fraction(), random.fraction()}}});
        if (random.below(2) == 0) {
            scenario.machines.back().draining = {1};
            scenario.machines.back().madeUp = scenario.jobs.back().madeUp = true;
            scenario.jobs.back().schedd = name;
            scenario.jobs.back().maxIdle = 1 + random.below(9);
            scenario.jobs.back().waited = random.fraction();
            scenario.claims.back().retirementTime = static_cast<double>(random.below(2));
            scenario.timing = Timing{random.fraction(), static_cast<double>(random.below(2))};
            scenario.config.negotiators.push_back(name);
            scenario.config.version = {{24, 0, static_cast<int>(random.below(20))}};
        }
        scenario.submitters.push_back({.name = name, .priority = 0.5 + random.fraction(), .floor = random.below(2)});
        scenario.events.push_back({random.fraction() * 1e9, name, random.below(5)});
    }
    return scenario;
}

} // namespace

class ScenarioFileTest : public QObject {
    Q_OBJECT
private slots:
    void readsAndRewritesVersion1() {
        const std::string path = test::dataPath("scenarios/every-key-v1.json");
        const auto [scenario, problems] = loadScenario(path);
        QVERIFY(problems.empty());
        QCOMPARE(scenario->config.text, "include : quotas.conf\nGROUP_ACCEPT_SURPLUS = true");
        QCOMPARE(scenario->machines[1].resources.at("GPUs"), 2);
        QCOMPARE(scenario->jobs[0].runtimes, (std::vector{60.0, 90.5}));
        QCOMPARE(scenario->claims[0].places[0], (Claims::Place{1, 300, 30}));
        QCOMPARE(scenario->startTime, (StartTime{1'772'424'000, 19'800}));
        const auto linesOf = [](const std::string& text) { return QString::fromStdString(text).split('\n'); };
        QCOMPARE(linesOf(scenarioJson(*scenario)), linesOf(*readFile(path, 1 << 20).value));
    }

    void readsAndRewritesJobsDisks() {
        const std::string path = test::dataPath("scenarios/job-disks-v1.json");
        const auto [scenario, problems] = loadScenario(path);
        QVERIFY(problems.empty());
        QCOMPARE(scenario->jobs[0].disks, (std::vector<std::int64_t>{4000, 0, 250'000}));
        QCOMPARE(scenario->jobs[1].disks, std::vector<std::int64_t>{1024});
        QCOMPARE(scenarioJson(*scenario), *readFile(path, 1 << 20).value);
    }

    void warnsOfABatchRemovedByItsSubmission() {
        const auto removedAt = [](const std::string& time, const std::string& more = "") {
            return parseKeys(R"("jobs": [{"user": "u", "count": 2000000000, "runtime": 1, "submit_at": 120, )"
                             R"("remove_at": )" +
                             time + "}" + more + "]");
        };
        QVERIFY(removedAt("121").problems.empty());
        for (const char* time : {"120", "0"}) {
            const auto [scenario, problems] = removedAt(time);
            QVERIFY(scenario);
            QCOMPARE(problems.size(), 1U);
            QCOMPARE(problems[0].where.key, "jobs[0].remove_at");
        }
        // The warning must not keep the totals from being checked.
        QCOMPARE(removedAt("0", R"(, {"user": "v", "count": 1, "runtime": 1})").problems.back().code, "limit");
    }

    void savingThenLoadingChangesNothing() {
        Random random(1);
        for (int round = 0; round < 300; ++round) {
            const Scenario scenario = randomScenario(random);
            const std::string json = scenarioJson(scenario);
            QVERIFY2(parseScenario(json, "s.json").value == scenario, json.c_str());
        }
    }

    void warnsOfUnknownKeysAndKeepsThem() {
        const auto [scenario, problems] =
            parseKeys(R"("note": {"a": [1]}, "machines": [{"name": "n", "count": 1, "cpu": 4}], "stale": {"x": 1})");
        QCOMPARE(problems.size(), 3U);
        QCOMPARE(problems[0].where.key, "machines[0].cpu");
        QVERIFY(problems[0].message.ends_with("Did you mean \"cpus\"?"));
        const auto again = parseScenario(scenarioJson(*scenario), "s.json");
        QCOMPARE(again.problems, problems);
        QCOMPARE(again.value->unknown.json, R"({"note":{"a":[1]}})");
    }

    void takesBareNumbersAndBooleansAsExpressions() {
        const auto read =
            parseKeys(R"("machines": [{"name": "n", "count": 1, "start": false, "attributes": {"A": 3}}])");
        QCOMPARE(read.value->machines[0].start, "false");
        QCOMPARE(read.value->machines[0].attributes.at("A"), "3");
    }

    void namesEveryFault_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("faults");
        const auto row = [](const char* name, const std::string& keys, const char* faults) {
            QTest::newRow(name) << QString::fromStdString(keys) << QString::fromUtf8(faults);
        };
        const std::string pool = R"("jobs": [{"user": "u", "count": 2, "runtime": 1}], "machines": [
            {"name": "s", "count": 3}, {"name": "p", "count": 1, "cpus": 4, "slot": "partitionable"}], )";
        row("types and ranges at once", R"("jobs": [{"user": 1, "count": 1.5, "runtime": [1, 0]}], "cycles": 0)",
            "jobs[0].user wrong-type;jobs[0].count wrong-type;jobs[0].runtime[1] out-of-range;cycles out-of-range;");
        row("disks", R"("jobs": [{"user": "u", "count": 1, "runtime": 1, "disk": [0.5, -1, 1e13]}])",
            "jobs[0].disk[0] wrong-type;jobs[0].disk[1] out-of-range;jobs[0].disk[2] limit;");
        row("disk as text", R"("jobs": [{"user": "u", "count": 1, "runtime": 1, "disk": "1G"}])",
            "jobs[0].disk wrong-type;");
        row("a batch's place in the pool",
            R"("jobs": [{"user": "u", "count": 1, "runtime": 1, "schedd": "", "max_idle": 0, "waited": -1}])",
            "jobs[0].schedd bad-name;jobs[0].max_idle out-of-range;jobs[0].waited out-of-range;");
        row("no such machine drains", R"("machines": [{"name": "n", "count": 2, "draining": [1, 0]}])",
            "machines[0].draining[1] out-of-range;");
        row("timing", R"("timing": {"start_delay": -1})", "timing.start_delay out-of-range;");
        row("version", R"("htcondor_version": "new")", "htcondor_version wrong-type;");
        row("negotiators", R"("negotiators": ["a", "A"], "config_local_name": "b")",
            "negotiators[1] duplicate-name;config_local_name unknown-negotiator;");
        row("missing key", R"("jobs": [{"user": "u", "count": 1}])", "jobs[0].runtime missing-key;");
        row("no object", R"("jobs": [3])", "jobs[0] wrong-type;");
        row("slot kind", R"("machines": [{"name": "n", "count": 1, "slot": "p"}])", "machines[0].slot wrong-type;");
        row("expression", R"("machines": [{"name": "n", "count": 1, "start": "1 +"}])",
            "machines[0].start bad-expression;");
        row("one attribute twice", R"("machines": [{"name": "n", "count": 1, "attributes": {"A": 1, "a": 2}}])",
            "machines[0].attributes.a duplicate-name;");
        row("one class twice", R"("machines": [{"name": "n", "count": 1}, {"name": "n", "count": 1}])",
            "machines[1].name duplicate-name;");
        row("domain in user", R"("jobs": [{"user": "u@x", "count": 1, "runtime": 1}])", "jobs[0].user bad-name;");
        row("time without offset", R"("start_time": "2026-01-05T00:00:00")", "start_time wrong-type;");
        row("event's class", pool + R"("events": [{"at": 0, "machines": "x", "count": 1}])",
            "events[0].machines unknown-machines;");
        row("growth past the limit", pool + R"("events": [{"at": 0, "machines": "s", "count": 4000000}])",
            "machines limit;");
        row("static slot claimed twice",
            pool + R"("claims": [{"machines": "s", "batch": 0, "places": [[1,0,0], [1,0,0]]}])",
            "claims[0].places[1] claim-does-not-fit;");
        row("no such machine", pool + R"("claims": [{"machines": "s", "batch": 0, "places": [[4,0,0]]}])",
            "claims[0].places[0] claim-does-not-fit;");
        row("overfull machine",
            pool + R"("claims": [{"machines": "p", "batch": 0, "cpus": 3, "places": [[1,0,0], [1,0,0]]}])",
            "claims[0].places[1] claim-does-not-fit;");
        row("more claims than jobs",
            pool + R"("claims": [{"machines": "s", "batch": 0, "places": [[1,0,0], [2,0,0], [3,0,0]]}])",
            "claims[0].places claim-does-not-fit;");
        row("no such batch", pool + R"("claims": [{"machines": "s", "batch": 1, "places": []}])",
            "claims[0].batch unknown-batch;");
    }

    void namesEveryFault() {
        QFETCH(QString, keys);
        QFETCH(QString, faults);
        const auto [scenario, problems] = parseKeys(keys.toStdString());
        QVERIFY(!scenario);
        std::string found;
        for (const Problem& problem : problems) {
            QCOMPARE(problem.where.file, "s.json");
            found += problem.where.key + " " + problem.code + ";";
        }
        QCOMPARE(QString::fromStdString(found), faults);
    }

    void givesTheLineOfASyntaxError() {
        const Problems problems = parseKeys("\n\"cycles\": 1,\n\"title\": oops\n").problems;
        QCOMPARE(problems.at(0).where, (Location{"s.json", 3}));
    }

    void refusesANewerVersion() {
        const auto read = parseScenario(R"({"format": "quotalab-scenario", "version": 7, "jobs": 1})", "s.json");
        QCOMPARE(read.problems.size(), 1U);
        QVERIFY(read.problems[0].message.find("version 7") != std::string::npos);
    }

    void locatesAConfigsProblems() {
        const Problems located = locatedIn("s.json", {{.where = {"", 4}}, {.where = {"a.conf", 2}}});
        QCOMPARE(located[0].where, (Location{"s.json", 0, "config, line 4"}));
        QCOMPARE(located[1].where, (Location{"a.conf", 2}));
    }
};

QUOTALAB_SUITE(ScenarioFileTest)
#include "scenario_file_test.moc"
