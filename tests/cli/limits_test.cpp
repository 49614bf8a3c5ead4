#include "tests/cli/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace quotalab;

/// Input that would take all the time or memory there is.
class LimitsTest : public QObject {
    Q_OBJECT

    static inline const QString brackets = QString(200'000, '(') + "1" + QString(200'000, ')');
    static inline const QString runaway = "regexp(\"^(a+)+$\", \"" + QString(60, 'a') + "b\")";

    static QByteArray scenario(const QString& config, QJsonObject machines = {}, const QJsonObject& more = {}) {
        machines["name"] = "node";
        machines["count"] = machines.value("count").toInt(100);
        QJsonObject json{{"format", "quotalab-scenario"},
                         {"version", 1},
                         {"config", QJsonArray::fromStringList(config.split('\n'))},
                         {"machines", QJsonArray{machines}},
                         {"jobs", QJsonArray{QJsonObject{{"user", "ann"}, {"count", 1000}, {"runtime", 30}}}}};
        for (const QString& key : more.keys()) {
            json[key] = more[key];
        }
        return QJsonDocument(json).toJson();
    }

    static test::Finished runCapped(const QByteArray& input, const QStringList& arguments) {
        test::Program program;
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) // they reserve terabytes
        program.limit(RLIMIT_AS, rlim_t{2} << 30U);
#endif
        program.write("input", input);
        return program.run(arguments, input);
    }

    static void addRows(const char* name, const QStringList& calls, const QByteArray& input, const char* cause) {
        for (const QString& call : calls) {
            QTest::addRow("%s: %s", name, qPrintable(call)) << call << input << QString(cause);
        }
    }

    static void addScenario(const char* name, const QByteArray& input, const char* cause) {
        addRows(name, {"check input", "simulate input", "sweep input --from 1 --to 9"}, input, cause);
    }

    static void addConfig(const char* name, const QString& config, const char* cause) {
        addRows(name, {"check input", "import input -o out"}, config.toUtf8(), cause);
        addScenario(qPrintable(name + QString(" in a scenario")), scenario(config), cause);
    }

private slots:
    void isRefused_data() {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QByteArray>("input");
        QTest::addColumn<QString>("cause");

        addConfig("a macro loop", "A = $(B)\nB = $(A)\nGROUP_NAMES = $(A)", "itself");
        QString doubling = "M0 = x\n";
        QString selfDoubling = "GROUP_NAMES = x\n";
        for (int step = 1; step <= 60; ++step) {
            doubling += QString("M%1 = $(M%2)$(M%2)\n").arg(step).arg(step - 1);
            selfDoubling += "GROUP_NAMES = $(GROUP_NAMES)$(GROUP_NAMES)\n";
        }
        addConfig("a macro that doubles", doubling + "GROUP_NAMES = $(M60)", "MiB");
        addConfig("a macro that doubles itself", selfDoubling, "MiB");
        addRows("a file that includes itself", {"check input", "import input -o out"},
                "GROUP_NAMES = a\ninclude : input\ninclude : input\n", "includ");

        addConfig("brackets in a knob", "PREEMPTION_REQUIREMENTS = " + brackets, "nested");
        addConfig("nested macros", "GROUP_NAMES = " + QString("$(").repeated(200'000) + "a" + QString(200'000, ')'),
                  "");
        addScenario("brackets in Start", scenario("", {{"start", brackets}}), "nested");
        addScenario("brackets in JSON", "{\"format\": \"quotalab-scenario\", \"title\": " + QByteArray(200'000, '['),
                    "nested");
        addRows("brackets in an ad", {"import input -o out", "ads input", "eval --my input 1"},
                "MyType = \"Machine\"\nName = \"a\"\nStart = " + brackets.toUtf8() + "\n", "nested");
        addRows("nothing but brackets", {"import input -o out", "ads input"}, QByteArray(200'000, '['), "");

        addScenario("two billion machines", scenario("", {{"count", 2'000'000'000}}), "4000000");
        addScenario(
            "two billion machines later",
            scenario("", {},
                     {{"events", QJsonArray{QJsonObject{{"at", 60}, {"machines", "node"}, {"count", 2'000'000'000}}}}}),
            "4000000");
        addScenario("two billion cycles", scenario("", {}, {{"cycles", 2'000'000'000}}), "1000000");

        addRows("two billion cycles asked for", {"simulate input --cycles 2000000000"}, scenario(""), "1000000");

        addRows("a runaway pattern", {"eval"}, runaway.toUtf8(), "regular expression");
        addRows("a runaway pattern in a weight", {"simulate input"}, scenario("SLOT_WEIGHT = " + runaway),
                "SlotWeight");
        addRows("a runaway pattern in the groups' order", {"simulate input"},
                scenario("GROUP_NAMES = a\nGROUP_QUOTA_a = 1\nGROUP_SORT_EXPR = " + runaway), "GROUP_SORT_EXPR");
        addRows("a runaway pattern in Start", {"simulate input"}, scenario("", {{"start", runaway}}),
                "regular expression");
        addRows("a runaway pattern in a knob", {"simulate input"}, scenario("NEGOTIATOR_POST_JOB_RANK = " + runaway),
                "regular expression");
    }

    void isRefused() {
        QFETCH(const QString, call);
        QFETCH(const QByteArray, input);
        QFETCH(const QString, cause);
        const test::Finished finished = runCapped(input, call.split(' '));
        const QString said = finished.out + finished.err;
        QVERIFY2(finished.status == 1 && said.contains("error") && said.contains(cause), qPrintable(said.left(600)));
        QVERIFY2(said.size() < 10'000, "The message repeats the input.");
    }

    void runningOutOfMemoryIsAMessage() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("The sanitizers reserve terabytes.");
#endif
        test::Program program;
        program.limit(RLIMIT_AS, rlim_t{200} << 20U);
        program.write("input", scenario("", {{"count", 4'000'000}}));
        const test::Finished finished = program.run({"simulate", "input", "--accountant", "memory"});
        QCOMPARE(finished.status, 1);
        QVERIFY2(finished.err.contains("not enough memory"), qPrintable(finished.err));
    }

    void whatARealPoolBringsIsAccepted() {
        QStringList names;
        QString quotas;
        for (int group = 0; group < 10'000; ++group) {
            names << "g" + QString::number(group);
            quotas += "\nGROUP_QUOTA_" + names.back() + " = 100";
        }
        const QJsonArray jobs{QJsonObject{{"user", "ann"}, {"group", "g1"}, {"count", 100'000'000}, {"runtime", 600}}};
        const QByteArray large = scenario("GROUP_NAMES = " + names.join(' ') + quotas, {{"count", 2'000'000}},
                                          {{"jobs", jobs}, {"cycles", 1}});
        for (const QByteArray& input : {large, scenario("", {{"count", 1}}, {{"cycles", 500'000}})}) {
            const test::Finished finished = runCapped(input, {"simulate", "input", "--accountant", "memory"});
            QVERIFY2(finished.status == 0, qPrintable(finished.err.left(600)));
        }
    }
};

QUOTALAB_SUITE(LimitsTest)
#include "limits_test.moc"
