#include "core/base/json_text.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class JsonTextTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheLineAndCause_data() {
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, QByteArray json, int line, const char* cause) {
            QTest::newRow(name) << json.replace('^', '"') << line << cause;
        };
        row("a fence", "```json\n{}\n```\n", 1, "Markdown");
        row("a closing fence", "{}\n```", 2, "Markdown");
        row("a comment above", "// mine\n{}\n", 1, "comment");
        row("a comment after a value", "{^a^: ^//^,\n^b^: 1, # why\n^c^: 2}", 2, "comment");
        row("a block comment", "{\n^a^: 1 /* why */\n}", 2, "comment");
        row("a last comma", "{^a^: [1,\n2,\n]}", 2, "comma follows the last");
        row("a missing comma", "{^a^: 1\n^b^: 2, // later\n}", 2, "missing or extra comma");
        row("NaN", "{\n^a^: NaN}", 2, "NaN is not a number");
        row("a percentage", "{\n^a^: 40%}", 2, "40% is not a number");
        row("Python's True", "{\n^a^: True}", 2, "lower case");
        row("single quotes", "{\n'a': 1}", 2, "double quotes");
        row("a bare key", "{\nshare: 1}", 2, "key share");
        row("curly quotes", "{\n\u201Ca\u201D: 1}", 2, "curly");
        row("a no-break space", "{\n\u00A0^a^: 1}", 2, "no-break");
        row("Latin-1", "{\n^a^: ^caf\xE9^}", 2, "not UTF-8");
        row("UTF-16", QByteArray("\xFF\xFE{\0}\0", 6), 1, "UTF-16");
        row("two files", "{}\n{}\n", 2, "second file");
        row("empty", "\n", 1, "empty");
    }

    void namesTheLineAndCause() {
        QFETCH(const QByteArray, json);
        QFETCH(const QString, cause);
        const auto [object, problems] = parseJsonObject(json.toStdString(), "file");
        QVERIFY(!object);
        QVERIFY2(QString::fromStdString(problems.at(0).message).contains(cause), problems[0].message.c_str());
        QTEST(problems[0].where.line, "line");
    }

    void knowsAFileThatIsCutAnywhere() {
        const std::string whole = "{\"a\": [1.5, true, {\"b\": \"x, [y]\"}],\n \"c\": null\n}";
        for (std::size_t size = 1; size < whole.size(); ++size) {
            const std::string message = parseJsonObject(whole.substr(0, size), "file").problems.at(0).message;
            QVERIFY2(message.find("cut short") != std::string::npos, (whole.substr(0, size) + message).c_str());
        }
    }

    void warnsOfAKeyThatOneObjectHasTwice() {
        QVERIFY(parseJsonObject(R"({"a": {"a": "a"}, "b": [{"a": 1}, {"a": "a:"}]})", "file").problems.empty());
        const auto [object, problems] = parseJsonObject("{\"a\": 1, \"b\": {},\n\"a\": 2}", "file");
        QCOMPARE(object.value()["a"].toInt(), 2);
        QCOMPARE(problems.at(0).code, "repeated-key");
        QCOMPARE(problems.at(0).where.line, 2);
    }
};

QUOTALAB_SUITE(JsonTextTest)
#include "json_text_test.moc"
