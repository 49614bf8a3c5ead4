#include "core/base/files.h"
#include "core/base/text.h"
#include "core/config/knobs.h"
#include "tests/config/helpers.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;
using test::codesOf;
using test::configOf;

namespace {

std::string referenceRow(const config::Knob& knob) {
    constexpr std::array types{"boolean", "integer", "real", "plain number", "expression", "seconds", "text"};
    constexpr std::array machines{"", " Set on execute machines.", " Set on submit machines."};
    std::string type = types.at(static_cast<std::size_t>(knob.type));
    if (knob.least >= 0) {
        type += ", from " + numberText(knob.least) + (std::isfinite(knob.most) ? " to " + numberText(knob.most) : "");
    }
    const std::string byDefault = knob.defaultValue.empty() ? "none" : "`" + std::string(knob.defaultValue) + "`";
    return "| `" + std::string(knob.name) + "` | " + type + " | " + byDefault + " | " + std::string(knob.help) +
           machines.at(static_cast<std::size_t>(knob.machine)) + " |\n";
}

} // namespace

class SettingsTest : public QObject {
    Q_OBJECT
private slots:
    void fillsInDefaults() {
        const auto [settings, problems] = readSettings({});
        QCOMPARE(codesOf(problems), "");
        QCOMPARE(settings.negotiator.interval, 60);
        QCOMPARE(settings.negotiator.roundRobinRate, 1e100);
        QCOMPARE(settings.schedd.uidDomain, "example.org");
        QCOMPARE(settings.startd.slotWeight.text(), "Cpus");
        QCOMPARE(settings.negotiator.concurrencyLimits.otherwise, 2308032);
        QVERIFY(settings.negotiator.preJobRank && settings.negotiator.postJobRank &&
                settings.negotiator.preemptionRank && !settings.negotiator.slotConstraint);
        QVERIFY(settings.schedd.claimPartitionableLeftovers);
    }

    void reports_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("codes");
        const auto row = [](const char* name, const QString& lines, const char* codes) {
            QTest::newRow(name) << lines << codes;
        };
        row("all at once", "GROUP_NAMES=a|GROUP_AUTOREGROUP=yes|oops|GROUP_QUOTA_DYNAMIC_a=40|PREEMPTION_RANK=1 +",
            "error not-a-boolean:2, error syntax:3, error out-of-range:4, error bad-expression:5");
        row("dropped groups", "GROUP_NAMES=a A b.c <none>",
            "warning reserved-group:1, warning duplicate-group:1, warning missing-parent:1");
        row("unread dynamic quota", "GROUP_NAMES=a|GROUP_QUOTA_a=1|GROUP_QUOTA_DYNAMIC_a=40%", "");
        row("comment among names", "GROUP_NAMES=a # b-c", "warning odd-group-name:1");
        row("unread loop", "A=$(B)|B=$(A)", "");
        row("loop", "A=$(B)|B=$(A)|GROUP_NAMES=$(A)", "error macro-loop:3");
        row("empty sort", "GROUP_SORT_EXPR=", "error bad-expression:1");
        row("rate without groups", "GROUP_QUOTA_ROUND_ROBIN_RATE=0", "warning out-of-range:1");
        row("another daemon's knob", "CLAIM_WORKLIFE=1 hour", "warning bad-expression:1");
        row("pool size constraint", "NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT=1 +", "warning bad-expression:1");
        row("arithmetic in a factor", "DEFAULT_PRIO_FACTOR=10*10", "warning ignored-text:1");
        row("limits", "DB_LIMIT=5 # five|MEMORY_LIMIT=Memory*2", "warning not-a-number:1");
        row("not simulated", "NEGOTIATOR_DEPTH_FIRST=true|ALLOW_PSLOT_PREEMPTION=FALSE", "warning not-simulated:1");
        row("other machines' knobs", "START_VANILLA_UNIVERSE=false|ENABLE_CLAIMABLE_PARTITIONABLE_SLOTS=true",
            "warning not-simulated:1, warning not-simulated:2");
        row("defrag", "DEFRAG_MAX_WHOLE_MACHINES=-2|DEFRAG_DRAINING_SCHEDULE=slow",
            "warning out-of-range:1, warning out-of-range:2");
        row("environment", "GROUP_NAMES=$ENV(HOME)", "warning machine-dependent:1");
        row("chance", "NEGOTIATOR_INTERVAL=$RANDOM_INTEGER(30,90)", "warning machine-dependent:1");
        row("command", "include command : make-groups", "warning include-command:1");
        row("metaknob", "use POLICY : UWCS_Desktop|use FEATURE : PartitionableSlot(1, 50%)",
            "warning unexpanded-metaknob:1");
        row("doubles itself", "A=xx" + QString("|A=$(A)$(A)").repeated(60), "error limit:23");
        row("too many groups", "GROUP_NAMES=" + QString("a ").repeated(10'001), "error limit:1");
        row("macros that never close", "GROUP_NAMES=" + QString("$(a:$(").repeated(20'000) + ")",
            "warning odd-group-name:1");
        QString chain = "GROUP_NAMES=$(A0)|A60=x";
        for (int level = 0; level < 60; ++level) {
            chain += QString("|A%1=$(A%2)$(A%2)").arg(level).arg(level + 1);
        }
        row("chain of doublings", chain, "error limit:1");
        row("chain that doubles nothing", chain + "|A60=", "");
    }

    void reports() {
        QFETCH(QString, lines);
        QTEST(codesOf(readSettings(configOf(lines)).problems), "codes");
    }

    void keepsWhatCanBeRead() {
        const Settings settings =
            readSettings(configOf("GROUP_NAMES=a b|GROUP_QUOTA_a=1 # one|GROUP_QUOTA_b=2|NEGOTIATOR_INTERVAL=x"))
                .settings;
        QCOMPARE(settings.negotiator.groups.at(1).quota, 2);
        QCOMPARE(settings.negotiator.interval, 60);
    }

    void readsEachKnobAsItsOwnDaemon() {
        const Settings settings =
            readSettings(
                configOf(
                    "STARTD.CLAIM_WORKLIFE=5|NEGOTIATOR.CLAIM_WORKLIFE=6|NEGOTIATOR.NEGOTIATOR_USE_SLOT_WEIGHTS=false"))
                .settings;
        QCOMPARE(settings.startd.claimWorklife.constant, 5.0);
        QVERIFY(!settings.negotiator.useSlotWeights && settings.schedd.claimPartitionableLeftovers);
    }

    void readsTheWholePoolsKnobs() {
        Config config = configOf("DEFRAG.DEFRAG_DRAINING_MACHINES_PER_HOUR=2|DEFRAG_DRAINING_SCHEDULE=fast|"
                                 "MAXJOBRETIREMENTTIME=2*$(HOUR)|CLAIM_WORKLIFE=Cpus*60|MAX_JOBS_RUNNING=9|"
                                 "ap1.MAX_JOBS_RUNNING=12|B.NEGOTIATOR_INTERVAL=30");
        config.negotiators = {"A", "B"};
        const auto [settings, problems] = readSettings(config);
        QCOMPARE(codesOf(problems), "");
        QVERIFY(settings.defrag.isOn() && !settings.defrag.isGraceful);
        QCOMPARE(settings.startd.maxJobRetirementTime.constant, 7200.0);
        QVERIFY(!settings.startd.claimWorklife.constant);
        QCOMPARE(settings.scheddNamed("AP1").maxJobsRunning, 12);
        QCOMPARE(settings.scheddNamed("ap1@host").maxJobsRunning, 12);
        QCOMPARE(settings.scheddNamed("ap2").maxJobsRunning, 9);
        QCOMPARE(std::tuple(settings.negotiatorAt(0).interval, settings.negotiatorAt(1).interval), std::tuple(60, 30));
    }

    void followsTheChosenVersion() {
        Config config = configOf("if version >= 25.0|NEGOTIATOR_INTERVAL=30|endif|UID_DOMAIN=$(CONDOR_VERSION)");
        QCOMPARE(readSettings(config).settings.negotiator.interval, 30);
        config.version = HTCondorVersion::parse("24.0.19").value();
        const Settings settings = readSettings(config).settings;
        QCOMPARE(std::tuple(settings.negotiator.interval, settings.schedd.uidDomain), std::tuple(60, "24.0.19"));
        QVERIFY(!settings.schedd.remembersClaimLimits);
    }

    void readsConcurrencyLimits() {
        const auto limits =
            readSettings(configOf("Db_LIMIT=2*3|NEGOTIATOR.x.y_limit=1|CONCURRENCY_LIMIT_DEFAULT_Lic=4"))
                .settings.negotiator.concurrencyLimits;
        QVERIFY((limits.byName == std::map<std::string, double>{{"db", 6}, {"x.y", 1}}));
        QCOMPARE(limits.byPrefix.at("lic"), 4);
    }

    void capturesIncludes() {
        Config config;
        {
            const QTemporaryDir folder;
            const std::string main = folder.filePath("main").toStdString();
            writeFile(main, "P = part\ninclude : $(CONFIG_ROOT)/$(P)\n");
            writeFile(folder.filePath("part").toStdString(), "GROUP_NAMES = a\n");
            config = loadConfig({main}).value.value();
        }
        QCOMPARE(readSettings(config).settings.negotiator.groups.size(), 1);
    }

    void refusesAFileThatIncludesItself() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("self").toStdString();
        writeFile(path, "include : self\ninclude : self\n");
        QCOMPARE(codesOf(readSettings(loadConfig({path}).value.value()).problems), "error limit:1");
    }

    void namesAFileThatIsMissing() {
        QCOMPARE(codesOf(loadConfig({"absent.conf"}).problems), "error unreadable-file:0");
    }

    void theManualListsEveryKnob() {
        const std::string manual = readFile(test::sourcePath("docs/config.md"), 1 << 20).value.value();
        for (const bool simulated : {true, false}) {
            std::string table = "|---|---|---|---|\n";
            for (const config::Knob& knob : config::knobs()) {
                table += knob.isSimulated == simulated ? referenceRow(knob) : "";
            }
            if (manual.find(table + "\n") == std::string::npos) {
                std::fputs(table.c_str(), stdout);
                QTest::qFail("docs/config.md should have the table above.", __FILE__, __LINE__);
            }
        }
    }

    void benchmark_data() {
        QTest::addColumn<int>("groups");
        QTest::newRow("200 groups") << 200;
        QTest::newRow("10000 groups") << 10'000;
    }

    void benchmark() {
        QFETCH(int, groups);
        QString lines;
        for (int group = 0; group < groups; ++group) {
            lines += QString("GROUP_NAMES = $(GROUP_NAMES), group_%1|GROUP_QUOTA_DYNAMIC_group_%1 = "
                             "0.001|GROUP_ACCEPT_SURPLUS_group_%1 = true|")
                         .arg(group);
        }
        const Config config = configOf(lines);
        QBENCHMARK {
            QCOMPARE(std::ssize(readSettings(config).settings.negotiator.groups), groups);
        }
    }
};

QUOTALAB_SUITE(SettingsTest)
#include "settings_test.moc"
