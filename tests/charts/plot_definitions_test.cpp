#include "core/analysis/gains.h"
#include "core/charts/plots/fairness_charts.h"
#include "core/charts/plots/run_charts.h"
#include "core/charts/plots/sweep_chart.h"
#include "core/fixes/study.h"
#include "core/scenario/tree_edits.h"
#include "tests/charts/plotted_run.h"

#include <QTest>

using namespace quotalab;
using namespace quotalab::test;

namespace {

Chart poolSizeChart(const PlottedRun& run, std::int64_t from, std::int64_t to) {
    return sweepChart(sweep(run.scenario, {.from = from, .to = to}).value.value(), run.subject());
}

} // namespace

#define VERIFY_SAYS(chart, words) QVERIFY2(wordsIn(chart).contains(words), qPrintable(wordsIn(chart)))

class PlotDefinitionsTest : public QObject {
    Q_OBJECT
private slots:
    void remainderStarvationShowsInALargePool() {
        const PlottedRun run(example("6-remainder"));
        QCOMPARE(diagnose(run.scenario, run.result).value().at(0).kind, FindingKind::RemainderStarvation);
        const QString sentence = "teaching never runs: a fair share of 0.8 cores is rounded down to nothing";
        const Chart timeline = timelineChart(run.subject());
        VERIFY_SAYS(timeline, sentence);
        QCOMPARE(timeline.panels.at(1).traces.size(), 1U);
        QCOMPARE(traceIn(timeline.panels[1], "teaching").values, Series(120, -100));
        QCOMPARE(timeline.panels[0].traces.end()[-2].label, "Unclaimed");

        const Chart selected = timelineChart(run.subject({"teaching"}));
        VERIFY_SAYS(selected, sentence);
        VERIFY_SAYS(selected, "Demand is off the scale, at up to 200");
        QVERIFY(selected.panels.at(1).extent().second < 2);
        VERIFY_SAYS(poolSizeChart(run, 500, 4000), "teaching starves up to 2,499");
    }

    void aGroupWithoutAFairShareIsShortTooAndAFairPoolHasNoLowerPanel() {
        Scenario scenario = example("4-cliff");
        scenario.events.clear();
        QCOMPARE(timelineChart(PlottedRun(scenario).subject()).panels.size(), 1U);
        scenario.config.text += "GROUP_ACCEPT_SURPLUS_cms.prod = true\n";
        const Chart chart = timelineChart(PlottedRun(scenario).subject());
        VERIFY_SAYS(chart, "cms.t3 never runs, though jobs wait. Cause: static quotas");
        VERIFY_SAYS(chart, "cms.user (never runs)");
    }

    void unclaimedCoresArePointedAtOnlyWhileJobsWait() {
        Scenario scenario = example("1-lending");
        const PlottedRun run(scenario);
        VERIFY_SAYS(timelineChart(run.subject()), "unclaimed while jobs of group chemistry wait");
        QCOMPARE(diagnose(scenario, run.result).value().at(0).cause, causeOf(CauseKind::NoSurplus));
        scenario.jobs.pop_back();
        QVERIFY(timelineChart(PlottedRun(scenario).subject()).panels[0].pointers.empty());
    }

    void theCliffHasItsOwnScaleInALargePool() {
        Scenario scenario = example("4-cliff");
        const Chart chart = poolSizeChart(PlottedRun(scenario), 625, 5000);
        VERIFY_SAYS(chart, "One more core in the pool, and cms.t3 falls from 1,000 to 200");
        VERIFY_SAYS(chart, "cliff at 2,501");
        VERIFY_SAYS(chart, "today: 2,500");
        QCOMPARE(traceIn(chart.panels.at(0), "cms, in all").values.back(), 5000.0);

        // A large neighbour that leaves cms 600 cores dwarfs the fall, from 50 to 10.
        scenario.config.text += "GROUP_QUOTA_DYNAMIC_cms = 0.02\nGROUP_QUOTA_DYNAMIC_osg = 0.98\n";
        scenario.machines[0].count = 25'000;
        scenario.events.clear();
        scenario.cycles = 1;
        scenario.jobs.push_back({.user = "u", .group = "osg", .count = 24'400, .runtimes = {60}});
        const Chart dwarfed = poolSizeChart(PlottedRun(scenario), 24'950, 25'100);
        VERIFY_SAYS(dwarfed, "cms.t3 falls from 50 to 10");
        QVERIFY(dwarfed.panels.at(1).extent().second < 100);
    }

    void anOpportunisticGroupDoesNotShadeTheSweepAndEqualLinesAreOne() {
        Scenario scenario = example("6-remainder");
        scenario.config.text += "GROUP_QUOTA_DYNAMIC_teaching =\nGROUP_QUOTA_DYNAMIC_physics = 0.5\n"
                                "GROUP_QUOTA_DYNAMIC_chemistry = 0.5\n";
        const Chart chart = poolSizeChart(PlottedRun(scenario), 500, 4000);
        QCOMPARE(chart.panels.size(), 1U);
        QVERIFY(chart.panels[0].marks.empty());
        VERIFY_SAYS(chart, "chemistry and physics");
    }

    void fairnessDoesNotMagnifyAFraction() {
        const Chart chart = fairnessChart(PlottedRun(example("4-cliff")).subject());
        QVERIFY(std::ranges::min(traceIn(chart.panels.at(1), "cms.user").values) > -0.1);
        QVERIFY(traceIn(chart.panels[0], "cms.user").values.back() > chart.panels[0].extent().first / 100);
        VERIFY_SAYS(chart, "-100 %");
    }

    void theCliffsBestFixKeepsTheWrittenFractions() {
        const PlottedRun run(example("4-cliff"));
        const Fix fix =
            studyRun(run.scenario, run.result, {.effort = FixEffort::Complete}).value().fixes.at(0).fixes.at(0);
        Scenario fixed = run.scenario;
        applyFix(fix.change, fixed.config, fixed.configChanges);
        const Chart chart = timelineChart(PlottedRun(fixed).subject());
        const double users = traceIn(chart.panels[0], "cms.user").values.back();
        QVERIFY2(std::abs(users / traceIn(chart.panels[0], "cms.t3").values.back() - 9) < 0.1, fix.title.c_str());
    }

    void beforeAndAfterShareTheirAxesButNotTheirEvents() {
        const PlottedRun after(example("2-outage"));
        Scenario calm = after.scenario;
        calm.events.clear();
        calm.machines[0].count = 100;
        calm.config.text += "NEGOTIATOR_INTERVAL = 120\n";
        calm.cycles = 45;
        const Chart chart = beforeAndAfterChart(PlottedRun(calm).subject(), after.subject());
        QVERIFY(chart.marks.empty() && chart.panels[0].marks.empty());
        QCOMPARE(chart.panels[1].marks.at(0).label, "100 machines leave");
        QCOMPARE(traceIn(chart.panels[0], "Pool size").values, Series(90, 100));
        const Sheet sheet = sheetOf(chart);
        QCOMPARE(sheet.frames[0].y, sheet.frames[1].y);
        QCOMPARE(sheet.frames[0].yTicks.size(), sheet.frames[1].yTicks.size());
    }

    void gainsHaveTotalsAndFollowARename() {
        const PlottedRun before(example("4-cliff"));
        Scenario scenario = withGroupMoved(before.scenario, "cms", "atlas");
        scenario.config.text += "GROUP_QUOTA_atlas.prod = 250\n";
        const PlottedRun after(scenario);
        const Result renamed = withNewNames(before.scenario, before.result, scenario, after.result).value();
        const std::vector<Gain> gains = gainsOf(compare(renamed, after.result));
        QStringList labels;
        for (const Gain& gain : gains) {
            labels.append(QString::fromStdString(gain.label()));
        }
        QCOMPARE(labels.join('|'), "atlas, in all|atlas.user|atlas.prod|atlas.t3");
        QCOMPARE(gains[2].relativeChange().value(), -0.5);
        QCOMPARE(gains[0].usage.after, gains[1].usage.after + gains[2].usage.after + gains[3].usage.after);
        QVERIFY(!withNewNames(scenario, after.result, scenario, after.result));
    }
};

QUOTALAB_SUITE(PlotDefinitionsTest)
#include "plot_definitions_test.moc"
