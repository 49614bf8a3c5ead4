#include "core/base/files.h"
#include "core/promises/trials.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/tree_edits.h"
#include "tests/promises/problems.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class PromiseFileTest : public QObject {
    Q_OBJECT

    static Scenario site() {
        return test::scenarioOf(
            R"("config": ["GROUP_NAMES = a, a.x, b", "GROUP_QUOTA_a = 1", "GROUP_QUOTA_a.x = 1", "GROUP_QUOTA_b = 1"],
            "machines": [{"name": "n", "count": 2, "resources": {"GPUs": 1}}])");
    }
    static Scenario withEveryKey() {
        return loadPromises(test::dataPath("scenarios/promises-v1.json"), site()).value.value();
    }

private slots:
    void readsAndRewritesVersion1() {
        const Scenario scenario = withEveryKey();
        QCOMPARE(scenario.promises.size(), 9U);
        QCOMPARE(scenario.promises[1], (Promise{PromiseKind::Cores, "a.x", 1, 900, "GPUs"}));
        QCOMPARE(scenario.situations.own.front(), (Situation{"exams", false, 0.5, {"b"}, {"a.x"}}));
        QCOMPARE(promisesJson(scenario), *readFile(test::dataPath("scenarios/promises-v1.json"), 1 << 20).value);
        QVERIFY(parseScenario(scenarioJson(scenario), "").value == scenario);
        QVERIFY(settingsToVerify(scenario).value);
    }

    void aFileWithoutSituationsLeavesTheScenariosOwn() {
        const auto read =
            parsePromises(R"({"format": "quotalab-promises", "version": 1, "promises": []})", "", withEveryKey());
        QVERIFY(read.value->promises.empty());
        QCOMPARE(read.value->situations, withEveryKey().situations);
    }

    void refuses_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("words");
        const auto add = [](const char* promise, const char* key, const char* words) {
            QTest::newRow(promise) << QString(R"("promises": [{"lost_work": 0}, %1])").arg(promise)
                                   << QString("promises[1]") + key << words;
        };
        add(R"({"group": "a", "share": 40})", ".share", "write 0.4");
        add(R"({"group": "a", "share": "40 %"})", ".share", "must be a number");
        add(R"({"group": "a", "cores": -1})", ".cores", "at least 0");
        add(R"({"share": 0.4})", ".group", "needs a group");
        add(R"({"group": "a"})", "", "has none");
        add(R"({"group": "a", "share": 0.4, "at_most_share": 0.5})", "", "has several");
        add(R"({"group": "a", "utilization": 0.9})", ".group", "takes no group");
        add(R"({"group": "a", "at_most_cores": 9, "within": 60})", ".within", "Only a promise of");
        add(R"({"group": "a", "cores": 9, "within": 1e9})", ".within", "the limit is");
        add(R"({"group": "a", "leftovers_only": false})", ".leftovers_only", "must be true");
        add(R"({"holds": "usage.a >"})", ".holds", "expression");
        add(R"({"group": "a.y", "share": 0.1})", ".group", R"(Did you mean "a.x"?)");
        add(R"({"group": "a", "share": 0.1, "resource": "GPU"})", ".resource", R"(Did you mean "GPUs"?)");
        QTest::newRow("none") << R"("promises": [])" << "promises" << "no promises";
        QTest::newRow("a taken name") << R"("promises": [{"lost_work": 0}], "situations": {"own": [{"name": "As-Is"}]})"
                                      << "situations.own[0].name" << "also named";
        QTest::newRow("all off")
            << R"("promises": [{"lost_work": 0}], "situations": {"off": ["as-is", "all-busy", "pool-down", "pool-up"]})"
            << "situations.off" << "switched off";
    }

    void refuses() {
        QFETCH(const QString, keys);
        QFETCH(const QString, key);
        QFETCH(const QString, words);
        auto [scenario, problems] = parsePromises(
            R"({"format": "quotalab-promises", "version": 1, )" + keys.toStdString() + "}", "p.json", site());
        if (scenario) {
            problems = settingsToVerify(*scenario).problems;
        }
        const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
        QVERIFY(error != problems.end());
        QCOMPARE(QString::fromStdString(error->where.key), key);
        QVERIFY2(QString::fromStdString(error->message).contains(words), error->message.c_str());
    }

    void promisesFollowARenamedGroup() {
        const Scenario moved = withGroupMoved(withEveryKey(), "A", "atlas");
        QCOMPARE(moved.promises[0].group, "atlas");
        QCOMPARE(moved.promises[1].group, "atlas.x");
        QCOMPARE(moved.promises[2].group, "b");
        QCOMPARE(moved.promises[8].condition, "meanUsage.'atlas.x' <= usage.'atlas' + usage.b");
        QCOMPARE(moved.situations.off, (std::vector<std::string>{"pool-up", "idle:atlas.x"}));
        QCOMPARE(moved.situations.own.front().returning, std::vector<std::string>{"atlas.x"});
    }

    void promisesGoWithARemovedGroup() {
        const Scenario fewer = withGroupRemoved(withEveryKey(), "a");
        QCOMPARE(fewer.promises.size(), 6U);
        QVERIFY(settingsToVerify(fewer).problems.empty());
    }
};

QUOTALAB_SUITE(PromiseFileTest)
#include "promise_file_test.moc"
