#include "core/config/knobs.h"
#include "tests/support/suite.h"
#include "tests/ui/desk.h"
#include "ui/editors/knob_row.h"
#include "ui/editors/settings_form.h"

#include <QComboBox>

using namespace quotalab;

namespace {

struct SettingsDesk : test::Desk {
    explicit SettingsDesk(const std::string& config = {}) {
        Scenario start;
        start.config.text = config;
        start.machines = {{.name = "node", .count = 10}};
        start.jobs = {{.user = "ann", .group = "a", .count = 1000, .runtimes = {600}}};
        open(start);
        openTab("Settings");
    }

    void fill(const QString& name, const QString& text) {
        auto* line = field<QLineEdit>(name);
        QVERIFY2(line && line->isVisible(), qPrintable(name));
        QTest::mouseClick(line, Qt::LeftButton);
        test::typeOver(line, text);
        QCoreApplication::processEvents();
    }

    QStringList knobsShown() {
        QStringList names;
        for (const KnobRow* row : view<SettingsForm>()->findChildren<KnobRow*>()) {
            if (row->isVisible()) {
                names.append(QString::fromStdString(row->name()));
            }
        }
        return names;
    }

    double firstMeanUsage() {
        const bool ran = QTest::qWaitFor([this] { return workspace.simulator().isCurrent(); });
        return ran ? workspace.simulator().result()->submitters.at(0).meanUsage.at(0) : -1;
    }
};

} // namespace

class SettingsFormTest : public QObject {
    Q_OBJECT
private slots:
    void everyPoolWideKnobHasOneRow() {
        SettingsDesk desk;
        const QStringList shown = desk.knobsShown();
        for (const config::Knob& knob : config::knobs()) {
            const QString name = QString::fromStdString(std::string(knob.name));
            QCOMPARE(shown.count(name), name.contains('<') || name == "GROUP_NAMES" ? 0 : 1);
        }
    }

    void aSearchFindsAHeadingWithItsKnobs() {
        SettingsDesk desk;
        desk.fill("Search the settings", "and retirement");
        QVERIFY(desk.shows("Preemption and retirement") && !desk.shows("Submit machines"));
        QVERIFY(desk.knobsShown().contains("ALLOW_PSLOT_PREEMPTION"));
        desk.fill("MAXJOBRETIREMENTTIME", "3600 * Cpus");
        QVERIFY(desk.config().contains("MAXJOBRETIREMENTTIME = 3600 * Cpus"));
        desk.fill("Search the settings", "max_jobs_run");
        QVERIFY(desk.shows("Submit machines"));
        QCOMPARE(desk.knobsShown(), QStringList{"MAX_JOBS_RUNNING"});
        desk.fill("Search the settings", "defrag_interval");
        QVERIFY(desk.shows("Draining, by condor_defrag"));
    }

    void realTimingDelaysJobs() {
        SettingsDesk desk;
        QCOMPARE(desk.firstMeanUsage(), 10);
        QVERIFY(!desk.field<QLineEdit>("Start delay")->isVisible());
        QTest::keyClick(desk.field<QComboBox>("Timing"), Qt::Key_Down);
        QVERIFY(desk.scenario().timing == assumedTiming());
        desk.fill("Start delay", "soon");
        QVERIFY(desk.shows("Start delay: Type a time"));
        desk.fill("Start delay", "30");
        desk.fill("Reuse delay", "1 min");
        QVERIFY(desk.scenario().timing == Timing({30, 60}));
        QCOMPARE(desk.firstMeanUsage(), 5);
        QTest::keyClick(desk.field<QComboBox>("Timing"), Qt::Key_Up);
        QVERIFY(!desk.scenario().timing);
        desk.press("Undo");
        QCOMPARE(desk.field<QLineEdit>("Start delay")->text(), "30 s");
    }

    void aNewDesignHasRealTiming() {
        SettingsDesk desk;
        desk.key("Ctrl+N");
        QVERIFY(desk.scenario().timing == assumedTiming());
    }

    void theConfigFollowsTheVersion() {
        SettingsDesk desk("GROUP_NAMES = a\nif version >= 25.0.0\nGROUP_QUOTA_a = 7\nelse\nGROUP_QUOTA_a = 3\nendif\n");
        QCOMPARE(desk.firstMeanUsage(), 7);
        desk.fill("HTCondor version", "newest");
        QVERIFY(desk.shows("Type a version") && !desk.workspace.document().isModified());
        desk.fill("HTCondor version", "v24.0");
        QCOMPARE(desk.field<QLineEdit>("HTCondor version")->text(), "24.0.0");
        QCOMPARE(desk.firstMeanUsage(), 3);
    }

    void quotasDivideOnlyTheShownNegotiatorsSlots() {
        SettingsDesk desk("GROUP_NAMES = a\nGROUP_QUOTA_DYNAMIC_a = 0.5\n"
                          "small.NEGOTIATOR_SLOT_CONSTRAINT = Cpus == 1\nbig.NEGOTIATOR_SLOT_CONSTRAINT = Cpus > 1\n");
        Scenario scenario = desk.scenario();
        scenario.machines.push_back({.name = "big", .count = 2, .cpus = 8});
        desk.open(scenario);
        QCOMPARE(desk.cores("a"), "13");
        desk.fill("Negotiators", "small, big");
        QTRY_COMPARE(desk.cores("a"), "5");
        QTest::keyClick(desk.field<QComboBox>("Shown negotiator"), Qt::Key_Down);
        QTRY_COMPARE(desk.cores("a"), "8");
    }

    void oneOfSeveralNegotiatorsIsShown() {
        SettingsDesk desk("GROUP_NAMES = a\nGROUP_QUOTA_a = 1\ncpu.GROUP_QUOTA_a = 2\ngpu.GROUP_QUOTA_a = 3\n");
        auto* shown = desk.field<QComboBox>("Shown negotiator");
        QVERIFY(!shown->isVisible());
        desk.fill("Local name", "gpu");
        QCOMPARE(desk.cores("a"), "3");
        desk.fill("Negotiators", "cpu, CPU");
        QVERIFY(desk.shows("An earlier negotiator is also named"));
        desk.fill("Negotiators", "cpu GPU");
        QVERIFY(shown->isVisible() && !desk.field<QLineEdit>("Local name")->isVisible());
        QCOMPARE(shown->currentText(), "GPU");
        QTest::keyClick(shown, Qt::Key_Up);
        QCOMPARE(desk.cores("a"), "2");
        desk.typeQuota("a", "5");
        QVERIFY2(desk.config().contains("cpu.GROUP_QUOTA_a = 5"), qPrintable(desk.config()));
        desk.openTab("Settings");
        desk.fill("Negotiators", "gpu, other");
        QCOMPARE(shown->currentText(), "gpu");
        QCOMPARE(desk.cores("a"), "3");
    }
};

QUOTALAB_SUITE(SettingsFormTest)
#include "settings_test.moc"
