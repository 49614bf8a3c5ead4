#include "core/analysis/series.h"
#include "core/analysis/sweep.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/explanation/explanation.h"
#include "tests/analysis/studied_pool.h"
#include "tests/support/suite.h"

#include <QTest>

#include <algorithm>
#include <cmath>

using namespace quotalab;
using namespace quotalab::test;

class ExperimentsTest : public QObject {
    Q_OBJECT

    static Result runWithCarry(const QString& name, std::int64_t cycles) {
        Scenario scenario = recording(name);
        scenario.experiments.remainders = RemainderRule::Carry;
        scenario.cycles = cycles;
        for (Batch& batch : scenario.jobs) {
            batch.count = 100'000;
        }
        return run(scenario);
    }

    static Scenario randomTree(std::uint64_t seed) {
        Random random(seed);
        Scenario scenario;
        scenario.machines.push_back({.name = "node", .count = 100});
        std::string& config = scenario.config.text;
        std::vector<std::string> parents{""};
        for (int index = 0; index < 10; ++index) {
            const std::string name =
                parents[static_cast<std::size_t>(random.below(std::ssize(parents)))] + "g" + std::to_string(index);
            parents.push_back(name + ".");
            config += "GROUP_NAMES = $(GROUP_NAMES) " + name + "\n";
            config += random.below(3) == 0 ? "GROUP_QUOTA_" + name + " = " + std::to_string(random.below(150))
                                           : "GROUP_QUOTA_DYNAMIC_" + name + " = " + numberText(random.fraction());
            config += "\nGROUP_ACCEPT_SURPLUS_" + name + (random.below(4) == 0 ? " = false\n" : " = true\n");
            if (random.below(3) > 0) {
                scenario.jobs.push_back({.user = "u", .group = name, .count = 1 + random.below(900), .runtimes = {60}});
            }
        }
        config += random.below(2) == 0 ? "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = false\n" : "";
        return scenario;
    }

private slots:
    void wholeSlotStarvesADeepGroup() {
        // 3.9 becomes 3, then 1.5 becomes 1, and of that 0.6 becomes 0. HTCondor rounds 1.17 once.
        Scenario scenario = recording("remainder-4.8-weighted");
        scenario.config.text += "\nGROUP_NAMES = a, a.x, a.y, a.x.p, a.x.q, b\nGROUP_QUOTA_DYNAMIC_a = 0.39\n"
                                "GROUP_QUOTA_DYNAMIC_b = 0.61\nGROUP_QUOTA_DYNAMIC_a.x = 0.5\n"
                                "GROUP_QUOTA_DYNAMIC_a.y = 0.5\nGROUP_QUOTA_DYNAMIC_a.x.p = 0.6\n"
                                "GROUP_QUOTA_DYNAMIC_a.x.q = 0.4\nNEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = false\n";
        scenario.jobs.erase(scenario.jobs.begin());
        for (const char* group : {"a.y", "a.x.p", "a.x.q"}) {
            scenario.jobs.push_back({.user = "u", .group = group, .count = 1000, .runtimes = {60}});
        }
        QCOMPARE(meanUsage(run(scenario), "a.x.p"), 1.0);
        scenario.experiments.remainders = RemainderRule::WholeSlot;
        const StudiedPool study(scenario);
        QCOMPARE(meanUsage(study.result, "a.x.p"), 0.0);
        QVERIFY2(study.find("remainder-starvation", "a.x.p") != nullptr, qPrintable(study.summary()));
    }

    void carryAveragesTheExactQuota() {
        for (const QString weights : {"weighted", "unweighted"}) {
            QVERIFY(std::abs(meanUsage(runWithCarry("remainder-4.8-" + weights, 200), "a") - 4.8) <= 0.01);
            QVERIFY(std::abs(500 * meanUsage(runWithCarry("remainder-500-to-1-" + weights, 500), "b") - 100) <= 1);
        }
    }

    void carryStrandsNoSlot() {
        for (const char* name : {"remainder-many-weighted", "remainder-many-unweighted", "remainder-autoregroup"}) {
            QCOMPARE(std::ranges::max(runWithCarry(name, 50).idle), 0.0);
        }
    }

    void carrySharesOneSlotDownAnOversubscribedTree() {
        const Result result = runWithCarry("remainder-one-slot-weighted", 200);
        for (const char* group : {"a.x", "a.y", "b.x", "b.y"}) {
            QVERIFY2(std::abs(meanUsage(result, group) - 0.25) <= 0.02,
                     qPrintable(QString::number(meanUsage(result, group))));
        }
    }

    void continuousSurplusGoesToTheDynamicSibling() {
        Scenario scenario = recording("cliff-limited-demand-rescaled");
        scenario.experiments.surplus = SurplusRule::Continuous;
        const Result result = run(scenario);
        QCOMPARE(groupOf(result, "cms.prod").usage.front(), 500.0);
        QCOMPARE(groupOf(result, "cms.other").usage.front(), 1000.0);
    }

    void continuousSurplusNeverJumps() {
        int jumpsInHTCondor = 0;
        for (std::uint64_t seed = 1; seed <= 100; ++seed) {
            Scenario scenario = randomTree(seed);
            const SweepRequest everySize{.from = 0, .to = 1500};
            jumpsInHTCondor += sweep(scenario, everySize).value.value().cliffs.empty() ? 0 : 1;
            scenario.experiments.surplus = SurplusRule::Continuous;
            const Sweep swept = sweep(scenario, everySize).value.value();
            QVERIFY(swept.cliffs.empty());
            for (const SweptGroup& group : swept.groups) {
                const auto jumps = [](double before, double after) { return std::abs(after - before) > 1 + 1e-6; };
                QVERIFY2(std::ranges::adjacent_find(group.allocated, jumps) == group.allocated.end(),
                         scenario.config.text.c_str());
            }
        }
        QVERIFY(jumpsInHTCondor > 10);
    }

    void evenPassesSplitSharedMachinesEvenly() {
        Scenario scenario = recording("overlap-round-robin");
        scenario.config.text += "\nGROUP_QUOTA_ROUND_ROBIN_RATE = 1\n";
        QCOMPARE(meanUsage(run(scenario), "b"), 5.0); // a quarter of the 20, as its quota is
        scenario.experiments.overlap = OverlapRule::Even;
        QCOMPARE(meanUsage(run(scenario), "b"), 10.0);
    }

    void pruningPassesRefusedQuotaOnWithinTheRound() {
        Scenario scenario = recording("rounds-1");
        scenario.experiments.overlap = OverlapRule::Prune;
        QCOMPARE(meanUsage(run(scenario), "b"), 100.0);
    }

    void isMarkedWhereverItShows() {
        Scenario scenario = recording("overlap-starved");
        const Result plain = run(scenario);
        scenario.experiments.remainders = RemainderRule::Carry;
        const StudiedPool study(scenario);
        const CycleTrace trace = traceCycle(scenario, 0).value.value();
        for (const std::string& text :
             {explain(trace, GroupTree::root).sentences.front(), compare(plain, study.result).caveats.at(0),
              study.fixesFor(study.findings.at(0)).fixes.at(0).message()}) {
            QVERIFY2(text.find("not available in HTCondor") != std::string::npos, text.c_str());
        }
    }
};

QUOTALAB_SUITE(ExperimentsTest)
#include "experiments_test.moc"
