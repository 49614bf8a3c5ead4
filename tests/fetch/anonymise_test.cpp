#include "core/anonymous/anonymise.h"
#include "core/backtest/backtest.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/simulate.h"
#include "tests/import/written_ads.h"
#include "tests/support/stand_in_pool.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTest>

using namespace quotalab;
using namespace quotalab::test;

class AnonymiseTest : public QObject {
    Q_OBJECT

    static QString firstLeak(const Scenario& scenario, const QString& names) {
        return QRegularExpression(names, QRegularExpression::CaseInsensitiveOption)
            .match(QString::fromStdString(scenarioJson(scenario)))
            .captured();
    }

    static std::vector<Series> usageOf(const Scenario& scenario) {
        std::vector<Series> usage;
        const Result result = simulate(scenario).value.value();
        std::ranges::transform(result.submitters, std::back_inserter(usage), &SubmitterResult::meanUsage);
        return usage;
    }

    static std::string jobsOf(const std::string& user, int cluster, const std::string& more = "") {
        std::string ads;
        const std::string common = "ClusterId = " + std::to_string(cluster) + "; Owner = \"" + user + "\"; User = \"" +
                                   user + "@uni.test\"; GlobalJobId = \"submit-1.uni.test#" + std::to_string(cluster);
        for (int process = 0; process < 6; ++process) {
            ads += jobAd(process, (common + "." + std::to_string(process) + "#1\"; ").append(more));
        }
        return ads;
    }

    static std::string hostAd(const std::string& host, const std::string& more = "") {
        return slotAd("slot1@" + host, "Machine = \"" + host + "\"; " + more);
    }

private slots:
    void hidesARealSiteAndKeepsItsResults() {
        const Outcome<Import> real = importFiles(siteFiles("draining-busy"));
        const QString names = "\\b(ada|ben|cleo|dev|eli|fay|ap[12]|(node|lean|old|broken)\\d*)\\b|site\\.conf";
        QVERIFY(!firstLeak(real.value.value().scenario, names).isEmpty());
        const Outcome<Import> hidden = anonymise(real);
        QVERIFY(hidden.problems.empty());
        const Scenario saved = parseScenario(scenarioJson(hidden.value.value().scenario), "sent").value.value();
        QCOMPARE(firstLeak(saved, names), "");
        QCOMPARE(usageOf(saved), usageOf(real.value->scenario));
        QCOMPARE(backtest(saved.history).value.value().total.simulated.cores,
                 backtest(real.value->scenario.history).value.value().total.simulated.cores);
        QVERIFY(hidden.value->adSources.empty());
        QCOMPARE(hidden.value->summary.end()[-2], "These attributes hold other text, so read them before you send it: "
                                                  "ProjectName, Rack, Requirements, Start.");
    }

    void carriesOverTestsOfNames_data() {
        QTest::addColumn<QString>("config");
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("job");
        QTest::newRow("owner") << "" << R"(Owner == "Zelda" || TARGET.Owner =?= "absent")" << "";
        QTest::newRow("not the owner") << "" << R"(TARGET.User =!= "zelda@uni.test")" << "";
        QTest::newRow("list") << "" << R"(stringListMember(Owner, "absent,zelda"))" << "";
        QTest::newRow("pattern") << "" << "true" << R"(Requirements = regexp("^gpu-[2-9]", Machine))";
        QTest::newRow("part") << "" << "true" << R"(Requirements = substr(TARGET.Name, 6, 3) != "gpu")";
        QTest::newRow("machine's list") << "" << R"(member(Owner, Friends); Friends = { "zelda" })" << "";
        QTest::newRow("knob") << "# Ask zelda\nWHO = \"gpu-1.uni.test\"\nNEGOTIATOR_SLOT_CONSTRAINT = Machine != $(WHO)"
                              << "true" << "";
        QTest::newRow("submitter") << R"(NEGOTIATOR_SUBMITTER_CONSTRAINT = !regexp("^zel", Name))" << "true" << "";
        QTest::newRow("limit") << "ZELDA_LIMIT = 1" << "true" << R"(ConcurrencyLimits = "zelda")";
        QTest::newRow("schedd") << "submit_1.uni.test.MAX_JOBS_RUNNING = 1" << "true" << "";
    }

    void carriesOverTestsOfNames() {
        QFETCH(const QString, config);
        QFETCH(const QString, start);
        QFETCH(const QString, job);
        const auto imported = [](const std::string& knobs, const std::string& policy, const std::string& wish) {
            std::string machines;
            for (const char* host : {"cpu-1", "gpu-1", "gpu-2"}) {
                machines += hostAd(host + std::string(".uni.test"), "Start = " + policy);
            }
            return importTexts(
                {"UID_DOMAIN = uni.test\n" + knobs + "\n", machines, jobsOf("zelda", 1, wish) + jobsOf("yorick", 2)});
        };
        const Outcome<Import> real = imported(config.toStdString(), start.toStdString(), job.toStdString());
        QVERIFY(usageOf(real.value.value().scenario) != usageOf(imported("", "true", "").value.value().scenario));
        const Outcome<Import> hidden = anonymise(real);
        QCOMPARE(firstLeak(hidden.value.value().scenario, "zel|yorick|absent|gpu|uni\\.test|submit.1"), "");
        QCOMPARE(usageOf(hidden.value->scenario), usageOf(real.value->scenario));
        QCOMPARE(hidden.problems, real.problems);
    }

    void keepsGroupsAndTheOrderOfTies() {
        const auto inGroup = [](const std::string& account) {
            return "AcctGroup = \"" + account.substr(0, account.find('.')) + "\"; AccountingGroup = \"" + account +
                   "\"";
        };
        const Outcome<Import> real = importTexts(
            {"GROUP_NAMES = cms, mid\nGROUP_QUOTA_cms = 0\nGROUP_QUOTA_mid = 0\nGROUP_AUTOREGROUP = true\n",
             hostAd("a",
                    R"(Start = AcctGroup =!= "other"; Rank = regexp("^cms\.", AccountingGroup) =?= false && false)"),
             jobsOf("cms", 1, inGroup("cms.cms")) + jobsOf("bob", 2) + jobsOf("zoe", 3) +
                 jobsOf("al", 4, inGroup("mid.al"))});
        const Outcome<Import> hidden = anonymise(real);
        QCOMPARE(hidden.problems, real.problems);
        const Scenario& scenario = hidden.value.value().scenario;
        QCOMPARE(usageOf(scenario), usageOf(real.value.value().scenario));
        QCOMPARE(scenario.jobs.at(0).group, "cms");
        QCOMPARE(firstLeak(scenario, "bob|zoe|\"user\":\"(cms|al)\""), "");
    }

    void saysSoIfTheResultsDiffer() {
        const Outcome<Import> real =
            importTexts({hostAd("zelda-pc", "Start = substr(Machine, 0, 5) == TARGET.Owner"), jobsOf("zelda", 1)});
        const Outcome<Import> hidden = anonymise(real);
        QCOMPARE(hidden.problems.back().code, "anonymised-differs");
        QCOMPARE(firstLeak(hidden.value.value().scenario, "zelda"), "");
        QVERIFY(!anonymise(real, [](std::int64_t, std::int64_t) { return false; }).value);
    }
};

QUOTALAB_SUITE(AnonymiseTest)
#include "anonymise_test.moc"
