#include "core/base/files.h"
#include "core/config/expander.h"
#include "core/config/parsed_config.h"
#include "tests/config/helpers.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;

namespace {

constexpr const char* refused = "(refused)";

QString valueOfX(const Config& config) {
    const config::ParsedConfig parsed = config::parseConfig(config);
    const auto value = config::Expander(parsed.macros).expand(parsed.macros.lookUp("X").text).value;
    return value && !hasErrors(parsed.problems) ? QString::fromStdString(*value).trimmed() : refused;
}

/// Random configs in which X uses A, A uses B and B uses N, so that there is no loop for HTCondor to hang on.
class ConfigGenerator {
public:
    QString lines(int depth = 0) {
        QString text;
        for (int count = depth == 0 ? 8 : 2; count > 0; --count) {
            text += depth < 2 && m_random.bounded(5) == 0 ? conditional(depth) : assignment();
            text += pick({"|", "|", "|", "\r|", "||", "|# note \\|", "  |"});
        }
        return text;
    }

private:
    QString pick(const QStringList& choices) { return choices[m_random.bounded(static_cast<int>(choices.size()))]; }

    QString conditional(int depth) {
        const QStringList tests{
            "true",           "no",           "defined A",       "! defined B", "$(N:0)", "version >= 9.0",
            "version < 25.7", "defined $(N)", "$(IsNegotiator)", "!$(U)"};
        QString text = "if " + pick(tests) + "|";
        text += lines(depth + 1);
        text += pick({"else", "elif " + pick(tests), "ELSE"}) + "|";
        return text + lines(depth + 1) + "endif";
    }

    QString assignment() {
        const int level = m_random.bounded(4);
        if (level == 3) {
            return "N = " + pick({"1", "0", "2", "", "$(N:1)"});
        }
        const QString name = QString("XAB").at(level);
        const QString lower = QString("ABN").at(level);
        const QStringList words{"1",
                                "a,b",
                                "$(" + name + ")",
                                "$(" + name + ":7)",
                                "$(" + lower + ")",
                                "$(" + lower.toLower() + ":$(N:4))",
                                "$(" + lower + "$(U))",
                                "$(U:-1)",
                                "$INT(7/2)",
                                "$REAL(1/4.0)",
                                "$CHOICE(1,p,q)",
                                "$(HOUR)",
                                "$$(Z)",
                                "$(DOLLAR)",
                                "# c",
                                "$SUBSTR(" + lower + ",0,0)",
                                "$(CLAIM_WORKLIFE)"};
        QString text = pick({"", "", "", "NEGOTIATOR.", "negotiator.", "SCHEDD.", "$(U)"});
        text += pick({name, name.toLower()});
        const bool isBlock = m_random.bounded(6) == 0;
        text += isBlock ? " @=end|" : pick({"=", " = ", "\t=\t", " = \\|"});
        for (int count = 0; count < 2; ++count) {
            text += "w " + pick(words);
            text += pick({" ", " \\|  ", " \\ |#old \\|", isBlock ? "|" : ","});
        }
        return text + pick({"z", "9"}) + (isBlock ? "|@end" : "");
    }

    QRandomGenerator m_random{2};
};

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT
private slots:
    // The answers are those of condor_config_val 25.7.2, which hangs on the loops.
    void readsAsHTCondor_data() {
        QTest::addColumn<QString>("lines");
        QTest::addColumn<QString>("value");
        const auto row = [](const char* name, const char* lines, const char* value) {
            QTest::newRow(name) << lines << value;
        };
        row("colon", "X : 1", "1");
        row("section heading", "[sec]|X=1", "1");
        row("block", "X @=e| a \\| b|#c||  d|@e", "a b\nd");
        row("block needs a space", "X@=e|a|@e", refused);
        row("block in a skipped branch", "X=0|if false|X @=e|endif|@e|endif", refused);
        row("continuation drops the indent", "X=a\\|  b", "ab");
        row("comment ends a continuation", "X=a \\|#c|b=1", "a c");
        row("macro in a name", "G=a|Y_$(G)=3|X=$(Y_a)", "3");
        row("macro in a macro's name", "G=a|Y_a=3|X=$(Y_$(G))", "3");
        row("nested default", "X=$(A:$(B:2))", "2");
        row("default of an empty macro", "A=|X=$(A:2)", "2");
        row("default with a sign", "X=$(A:1-2)", "$(A:1-2)");
        row("dollars", "X=$$(A) $(DOLLAR)(A) $$$(HOUR)", "$$(A) $(A) $$3600");
        row("self", "X=1|X=$(x)$(X:3)", "11");
        row("self under a prefix", "X=1|NEGOTIATOR.X=$(X) 2|X=3", "1 2");
        row("empty under a prefix", "X=1|NEGOTIATOR.X=", "");
        row("built-in default", "PRIORITY_HALFLIFE=$(PRIORITY_HALFLIFE)*2|X=$(PRIORITY_HALFLIFE)", "86400*2");
        row("loop", "X=$(Y)|Y=$(X)", refused);
        row("loop through a default", "X=1|X=$(B:$(X))", refused);
        row("integers", "A=5|X=$INT(7/2) $INT(-2.9) $INT(true) $INT(A,%03d)", "3 -2 1 005");
        row("reals", "A=5|X=$REAL(A) $REAL(A,%.2f) $REAL(1/3.0) $REAL(1e20) $REAL(A,%g)",
            "5 5.00 0.3333333333333333 1E+20 5.0");
        row("macro inside INT", "A=5|X=$INT($(A))", refused);
        row("wrong format", "X=$INT(1,%f)", refused);
        row("choice", "I=1+1|L=a, b, c|X=$CHOICE(I,L) $CHOICE(1,a,$(I))", "c 1+1");
        row("substring", "A=abcdef|X=$SUBSTR(A,2) $SUBSTR(A,1,2) $SUBSTR(A,-2) $SUBSTR(A,1,-1)", "cdef bc ef bcde");
        row("strings", R"(A=strcat("a","b")|X=$STRING(A) $EVAL(1+2) $EVAL(C))", "ab 3 undefined");
        row("paths", "A=/a/b/c.d|X=$Fp(A) $Fn(A) $Fx(A) $Fd(A) $BASENAME(A)", "/a/b/ c .d b/ c.d");
        row("no function", "X=$int(A) $FOO(A)", "$int(A) $FOO(A)");
        row("comparison in an if", "if 1 > 0|endif", refused);
        row("short version", "X=n|if version > 25.7|X=y|endif", "n");
        row("else if", "if false|X=1|else if false|X=2|endif", "2");
        row("two elses", "if true|else|else|endif", refused);
        row("faults in a skipped branch", "X=0|if false|if junk x|endif|bad line|endif", "0");
        row("metaknob", "use POLICY : Always_Run_Jobs|X=$(NEGOTIATOR_CONSIDER_PREEMPTION)", "False");
        row("unknown metaknob", "use ROLE : Nope", refused);
        row("error statement", "error : no", refused);
    }

    void readsAsHTCondor() {
        QFETCH(QString, lines);
        QTEST(valueOfX(test::configOf(lines)), "value");
    }

    void prefersTheLocalName() {
        Config config = test::configOf("X=1|NEGOTIATOR.X=2|N2.X=$(X) 3");
        config.localName = "N2";
        QCOMPARE(valueOfX(config), "2 3");
    }

    void agreesWithCondorConfigVal() {
        const QString tool = QStandardPaths::findExecutable("condor_config_val");
        if (tool.isEmpty()) {
            QSKIP("condor_config_val is not on the PATH.");
        }
        const QTemporaryDir folder;
        ConfigGenerator generator;
        for (int count = 0; count < 300; ++count) {
            const Config config = test::configOf(generator.lines());
            QVERIFY(writeFile(folder.filePath("a.conf").toStdString(), config.text).empty());
            QProcess process;
            process.setEnvironment({"CONDOR_CONFIG=" + folder.filePath("a.conf")});
            process.start(tool, {"-subsystem", "NEGOTIATOR", "X"});
            QVERIFY(process.waitForFinished());
            const bool failed = process.readAllStandardError().contains("Error");
            const QString theirs = failed ? refused : QString(process.readAllStandardOutput()).trimmed();
            QVERIFY2(valueOfX(config) == theirs,
                     qPrintable(valueOfX(config) + " <> " + theirs + "\n" + config.text.c_str()));
        }
    }
};

QUOTALAB_SUITE(LanguageTest)
#include "language_test.moc"
