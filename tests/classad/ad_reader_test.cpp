#include "core/base/files.h"
#include "core/classad/ad_reader.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;

class AdReaderTest : public QObject {
    Q_OBJECT

    Problems read(const std::string& content, const Progress& progress = {}) {
        const std::string path = m_folder.filePath("ads.long").toStdString();
        m_ads.clear();
        writeFile(path, content);
        return classad::readAds(path, [&](classad::Ad&& ad, int) { m_ads.push_back(std::move(ad)); }, progress);
    }

    QTemporaryDir m_folder;
    std::vector<classad::Ad> m_ads;

private slots:
    void readsFilesAsTheyAreSaved_data() {
        QTest::addColumn<QString>("content");
        QTest::newRow("clean") << "A = 1\nB = 2\n\nA = 3\n\n";
        QTest::newRow("BOM and CRLF") << "\uFEFFA = 1\r\nB = 2\r\n\r\nA = 3\r\n";
        QTest::newRow("banners") << "\n\n-- Schedd: a : <x?a=b>\nA = 1\nB = 2\n\n\n-- Schedd: b\nA = 3\n";
        QTest::newRow("prompts") << "[me@cm ~]$ condor_q -long -const 'A==1'\nA=1\n B = 2 \n \nA = 3\n\n[me@cm ~]$ ";
        QTest::newRow("JSON") << "[\n{\n\"A\": 1,\n\"B\": 2\n}\n,\n{\"A\": 3}\n]\n";
        QTest::newRow("JSON of two schedds")
            << "[me@cm ~]$ condor_q -json\n[{\"A\":1,\"B\":2}]\n-- Schedd: b\n[{\"A\":3}]\n[me@cm ~]$ ";
        QTest::newRow("JSON lines") << "\uFEFF{\"A\":1,\"B\":2}\r\n{\"A\":3}";
        QTest::newRow("new") << "{\n[ A = 1; 'B' = 2; ]\n,\n[ A = 3 ]\n}\n";
        QTest::newRow("XML") << "<?xml version=\"1.0\"?>\n<classads><c><a n=\"A\"><i>1</i></a>\n<a n=\"B\"><e>2</e></a>"
                                "</c></classads>\n<classads><c><a n=\"A\"><i>3</i></a></c></classads>";
        QTest::newRow("table") << "Cpus      A B\nundefined 1 2\nundefined 3 undefined\n";
        QTest::newRow("the later of two") << "B = 0\nA = 1\nB = 2\n\nA = 3\n";
    }

    void readsFilesAsTheyAreSaved() {
        QFETCH(QString, content);
        QVERIFY(read(content.toStdString()).empty());
        QCOMPARE(m_ads.size(), 2U);
        QCOMPARE(longText(m_ads[0]) + longText(m_ads[1]), "A = 1\nB = 2\n\nA = 3\n\n");
    }

    void namesTheLineAndCause_data() {
        QTest::addColumn<QString>("content");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        QTest::newRow("bad value") << "A = 1\nB = (2\n" << 2 << "value of B";
        QTest::newRow("no name") << "A = 1\n\nslot1 LINUX\n" << 3 << "Name = value";
        QTest::newRow("JSON cut in an ad") << "[\n{\n\"A\": 1,\n" << 3 << "cut short";
        QTest::newRow("JSON cut in a string") << "[\n{\n\"A\": \"x" << 3 << "cut short";
        QTest::newRow("JSON cut between ads") << "[\n{\"A\": 1}\n" << 2 << "cut short";
        QTest::newRow("bad JSON") << "[\n{\n\"A\": 1,\n\"B\": x\n}\n]\n" << 4 << "x is not a value";
        QTest::newRow("new, cut") << "{\n[ A = 1; B" << 2 << "cut short";
        QTest::newRow("XML, cut") << "<classads>\n<c>\n<a n=\"A\"><i>1" << 3 << "cut short";
        QTest::newRow("bad XML") << "<classads>\n<c>\n<a n=\"A\"><i>1</s></a>\n" << 3 << "not an attribute";
        QTest::newRow("short row") << "Name Cpus Memory\na 1 2\nb 1\n" << 3 << "3 headings";
        QTest::newRow("table, cut") << "Name State    \na    Unclaimed\nb    Uncl" << 3 << "cut short";
        QTest::newRow("cut in a string") << "A = 1\nB = \"x" << 2 << "cut short";
        QTest::newRow("cut in a number") << "A = 100\n\nA = 1" << 3 << "cut short";
        QTest::newRow("endless line") << QString(5 << 20, 'x') << 1 << "4 MiB";
    }

    void namesTheLineAndCause() {
        QFETCH(QString, content);
        QFETCH(QString, cause);
        const Problems problems = read(content.toStdString());
        QCOMPARE(problems.size(), 1U);
        QTEST(problems[0].where.line, "line");
        QVERIFY(QString::fromStdString(problems[0].message).contains(cause));
    }

    void readsEveryFormAlike_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"status.json", "status.xml", "status.new"}) {
            QTest::newRow(name) << name;
        }
    }

    void readsEveryFormAlike() {
        QFETCH(QString, name);
        const auto textOf = [this](const std::string& file) {
            std::string text;
            read(readFile(test::dataPath("pool/" + file), 1 << 20).value.value());
            for (const classad::Ad& ad : m_ads) {
                for (const char* attribute : {"Name", "TotalCpus", "Cpus", "ChildCpus", "AddressV1", "Requirements",
                                              "WithinResourceLimits", "HasVM", "NextFetchWorkDelay"}) {
                    const classad::Expression* found = ad.get(classad::Name(attribute));
                    text += (found != nullptr ? found->text() : "none") + "\n";
                }
            }
            return text;
        };
        QCOMPARE(textOf(name.toStdString()), textOf("status.long"));
        QCOMPARE(m_ads.size(), 26U);
    }

    void readsValuesWithSpacesUnderTheirHeadings() {
        QVERIFY(read("Name Os       Cpus\n1    Debian 9 4\nb             8\n").empty());
        QCOMPARE(longText(m_ads.at(0)) + longText(m_ads.at(1)),
                 "Cpus = 4\nName = \"1\"\nOs = \"Debian 9\"\n\nCpus = 8\nName = \"b\"\nOs = \"\"\n\n");
    }

    void takesBackslashesAsThemselves() {
        const std::string text = "A = \"x\\n\\\"y\\\"\"\nB = \"c:\\dir\\\"\n\n";
        QVERIFY(read(text).empty());
        QCOMPARE(*m_ads[0].get(classad::Name("a"))->literal()->asString(), "x\\n\"y\"");
        QCOMPARE(*m_ads[0].get(classad::Name("b"))->literal()->asString(), "c:\\dir\\");
        QCOMPARE(longText(m_ads[0]), text);
    }

    void sharesRepeatedLines() {
        QVERIFY(read("A = B + 1\n\nA = B + 1\n").empty());
        QVERIFY(m_ads[0].entries()[0] == m_ads[1].entries()[0]);
    }

    void stopsWhenCancelled() {
        const std::string content = QByteArray("A = 1\n\n").repeated(100'000).toStdString();
        QVERIFY(read(content, [](std::int64_t, std::int64_t) { return false; }).empty());
        QVERIFY(m_ads.size() < 100'000);
    }
};

QUOTALAB_SUITE(AdReaderTest)
#include "ad_reader_test.moc"
