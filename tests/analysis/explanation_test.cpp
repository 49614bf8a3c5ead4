#include "core/analysis/group_lookup.h"
#include "core/explanation/explanation.h"
#include "tests/analysis/studied_pool.h"
#include "tests/simulation/random_scenario.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTest>

#include <algorithm>
#include <cmath>

using namespace quotalab;
using namespace quotalab::test;

class ExplanationTest : public QObject {
    Q_OBJECT

    /// Some steps close a gap, so a sum that is right proves little unless each step's cause is there too.
    static bool hasItsCause(const Step& step, const CycleTrace& trace, GroupId group, bool hasExperiments) {
        const Settings& settings = trace.settings;
        // A match with a partitionable slot may preempt several dynamic ones.
        const auto takesItsSlot = [&](const TracedMatch& match) {
            return trace.slotsBefore[match.slot].holder == group || settings.negotiator.allowPslotPreemption;
        };
        switch (step.kind) {
        case StepKind::Preempted:
            return step.change < 0 && std::ranges::any_of(trace.matches, takesItsSlot);
        case StepKind::Reweighed:
            return !settings.negotiator.useSlotWeights || settings.negotiator.slotConstraint ||
                   settings.startd.slotWeight.text() != "Cpus";
        case StepKind::Leftovers:
            return settings.schedd.claimPartitionableLeftovers;
        case StepKind::Autoregroup:
            return group == GroupTree::root || trace.tree[group].settings.autoregroup;
        case StepKind::Remainder:
            return !settings.negotiator.useSlotWeights || hasExperiments;
        case StepKind::Surplus:
            return step.change > 0 && (group == GroupTree::root || !trace.tree[group].children.empty() ||
                                       hasExperiments || trace.tree[group].settings.acceptSurplus);
        case StepKind::FractionCut:
            return step.change < 0 && step.change > -1;
        default:
            return true;
        }
    }

    static void checkWaterfalls(const Scenario& scenario, const QString& name) {
        const Result result = run(scenario);
        const std::size_t last = result.time.size() - 1;
        for (const std::size_t cycle : {std::size_t(0), last / 2, last}) {
            const CycleTrace trace = traceCycle(scenario, cycle).value.value();
            for (const GroupId group : trace.tree.ids()) {
                const Explanation explanation = explain(trace, group);
                const QString context = name + ": " + QString::fromStdString(explanation.headline) + " ";
                double sum = 0;
                for (const Step& step : explanation.steps) {
                    sum += step.change;
                    QVERIFY2(hasItsCause(step, trace, group, result.rules != AllocationRules()),
                             qPrintable(context + codeOf(step.kind).data()));
                    QVERIFY2(std::abs(sum - step.total) < 1e-6 && sum > -1e-6, qPrintable(context));
                }
                // To the shown negotiator, the users of another's groups are ungrouped.
                double usage = 0;
                for (const GroupResult& row : result.groups) {
                    const GroupId known = trace.tree.find(row.name);
                    usage += (known.valid() ? known : GroupTree::root) == group ? row.usage[cycle] : 0;
                }
                QVERIFY2(std::abs(sum - usage) < 1e-4, qPrintable(context));
            }
        }
    }

private slots:
    void theStepsAddUpOnRandomPools() {
        for (std::uint64_t seed = 1; seed <= 300; ++seed) {
            checkWaterfalls(randomScenario(seed), QString("seed %1").arg(seed));
        }
    }

    void theStepsAddUpOnTheRecordings() {
        const QStringList files = QDir(dataPath("negotiator").c_str()).entryList({"*.scenario.json"});
        QVERIFY(files.size() > 100);
        for (QString name : files) {
            name.remove(".scenario.json");
            checkWaterfalls(recording(name), name);
        }
    }

    void namesTheCause_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("group");
        QTest::addColumn<int>("cycle");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const char* group, int cycle, const char* steps, const char* words) {
            QTest::addRow("%s %s", name, group) << name << group << cycle << steps << words;
        };
        row("cliff-rescaled", "cms.other", 2, "configured 500 static-siblings -500", "500 for cms.prod");
        row("cliff-rescaled", "cms.prod", 2, "configured 500 surplus 2000", "left unused by group osg");
        row("cliff-rescaled", "osg", 2, "configured 2000 unused -2000", "as surplus to group cms");
        row("cliff-rescaled", "cms", 2, "configured 500 subgroups -500", "Its subgroups hold 2,500");
        row("remainder-4.8-weighted", "a", 3, "configured 4.8 fraction-cut -0.8", "at its limit");
        row("remainder-autoregroup", "b", 9, "configured 5.2 remainder -0.2 autoregroup 1", "GROUP_AUTOREGROUP");
        row("quota-strict-parent", "a.x", 5, "configured 20 surplus 15 capped -5", "Group a, above it, accepts no");
        row("overlap-starved", "b", 0, "configured 50 unmatched -50", "number 2 of 2");
        row("overlap-starved", "B", 2, "configured 50 unmatched -50", "leaves 80 cores unused");
        row("partitionable-multicore", "b", 39, "configured 80 unmatched -80", "scattered");
        row("partitionable-fill", "a", 0, "configured 56 overshoot 8", "CLAIM_PARTITIONABLE_LEFTOVERS");
        row("rounds-1", "a", 0, "configured 50 unmatched -50", "no machine in the pool would take");
        row("rounds-3", "b", 0, "configured 50 later-rounds 50", "a further round");
        row("stale-slots", "a", 2, "configured 50 stale-claims -50", "outdated ads");
        row("claim-worklife", "a", 5, "configured 20 kept 20", "CLAIM_WORKLIFE");
        row("claim-worklife", "b", 5, "configured 20 unmatched -20", "stay with group a");
        row("reconfig-group-added", "a", 7, "configured 20 later-rounds 5 capped -5 charged-to-old-group -10",
            "leaves the charge with the old one");
        row("ungrouped-starved", "Ungrouped users", 0, "configured 100 subgroups -100", "allocated nothing");
    }
    void namesTheCause() {
        QFETCH(const QString, name);
        QFETCH(const QString, group);
        QFETCH(const int, cycle);
        QFETCH(const QString, words);
        const CycleTrace trace = traceCycle(recording(name), static_cast<std::size_t>(cycle)).value.value();
        const Explanation explanation = explain(trace, groupNamed(trace.tree, group.toStdString()).value.value());
        QStringList steps;
        for (const Step& step : explanation.steps) {
            steps << codeOf(step.kind).data() << QString::number(step.change);
        }
        QTEST(steps.join(u' '), "steps");
        std::string text = explanation.headline;
        for (const std::string& sentence : explanation.sentences) {
            text += " " + sentence;
        }
        QVERIFY2(QString::fromStdString(text).contains(words), text.c_str());
    }
};

QUOTALAB_SUITE(ExplanationTest)
#include "explanation_test.moc"
