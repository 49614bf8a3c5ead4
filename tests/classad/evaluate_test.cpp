#include "core/base/random.h"
#include "tests/classad/fixtures.h"
#include "tests/support/suite.h"

#include <QTest>
#include <QThread>

using namespace quotalab;

class EvaluateTest : public QObject {
    Q_OBJECT

    /// On a worker's stack, where simulations run.
    static QString outcomeOf(const QString& text) {
        QString outcome = "refused";
        const std::unique_ptr<QThread> thread(QThread::create([&] {
            classad::Environment environment;
            if (const auto expression = classad::parse(text.toStdString()).expression) {
                outcome = QString::fromStdString(evaluate(*expression, nullptr, nullptr, environment).text());
            }
        }));
        thread->start();
        thread->wait();
        return outcome;
    }

    /// Sixty attributes, each of which uses the next twice.
    static QString doubling(const QString& step, const QString& last) {
        QString text = "[";
        for (int level = 0; level < 60; ++level) {
            text += QString("a%1 = %2; ").arg(level).arg(step.arg(QString("a%1").arg(level + 1)));
        }
        return text + "a60 = " + last + "].a0";
    }

private slots:
    void looksUpKeywordsInNestedAdsAsHTCondorDoes() {
        QCOMPARE(outcomeOf(R"([inner = [v = other["n"]]; other = [n = 7]].inner.v)"), "7");
        QCOMPARE(outcomeOf("[inner = [v = target.n]; target = [n = 7]].inner.v"), "7");
        QCOMPARE(outcomeOf("[inner = [v = CurrentTime]; CurrentTime = 7].inner.v"), "7");
        QCOMPARE(outcomeOf("[inner = [v = my.n]; my = [n = 7]].inner.v"), "7");
        QCOMPARE(outcomeOf("[inner = [v = self.n]; self = [n = 7]].inner.v"), "undefined");
    }

    void endsOnAnyInput_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("outcome");
        const auto many = [](const char* piece) { return QString(piece).repeated(200'000); };
        const auto row = [](const char* name, const QString& text, const QString& outcome) {
            QTest::newRow(name) << text << outcome;
        };
        row("brackets", many("(") + "1" + many(")"), "refused");
        row("lists", many("{") + many("}"), "refused");
        row("ads", many("[a=") + "1" + many("]"), "refused");
        row("negations", many("!") + "true", "refused");
        row("selections", "a" + many(".a"), "refused");
        row("conditionals", many("a?1:") + "2", "refused");
        row("fallbacks", many("a?:") + "2", "refused");
        row("deep but allowed", QString("ifThenElse(false,1,").repeated(450) + "2" + QString(")").repeated(450), "2");
        row("long sum", many("1+") + "0", "200000");
        row("long alternatives", many("1==2||") + "true", "true");
        row("circle", "[a = b; b = a].a", "error");
        row("circle through eval", R"([a = eval("a")].a)", "error");
        row("doubling sum", doubling("%1 + %1", "1"), "error");
        row("doubling string", doubling("strcat(%1, %1)", R"("x")"), "error");
        row("doubling list", doubling("{%1, %1}", "1"), "error");
        row("doubling by replacement", doubling(R"(regexps(".*", %1, "\\0\\0"))", R"("x")"), "error");
        row("runaway pattern", R"(regexp("^(a|aa)+$", ")" + QString(80, 'a') + R"(b"))", "error");
    }

    void endsOnAnyInput() {
        QFETCH(QString, text);
        QTEST(outcomeOf(text), "outcome");
    }

    void readsTheSimulatedClock() {
        for (const char* text : {"time()", "CurrentTime", "MY.CurrentTime", R"(int(formatTime(time(), "%s")))"}) {
            classad::Environment environment{.now = 1234, .utcOffset = 3600};
            QCOMPARE(evaluate(test::expressionOf(text), nullptr, nullptr, environment).text(), "1234");
            QVERIFY(environment.readClock && !environment.readRandom);
        }
    }

    void drawsFromTheSeed() {
        Random random(7);
        classad::Environment environment{.random = &random};
        const classad::Value drawn = evaluate(test::expressionOf("random(1000)"), nullptr, nullptr, environment);
        QCOMPARE(drawn.asInteger(), Random(7).below(1000));
        QVERIFY(environment.readRandom && !environment.readClock);
    }
};

QUOTALAB_SUITE(EvaluateTest)
#include "evaluate_test.moc"
