#include "core/base/files.h"
#include "core/classad/long_reader.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace quotalab;

class LongReaderTest : public QObject {
    Q_OBJECT

    Problems read(const std::string& content, const Progress& progress = {}) {
        const std::string path = m_folder.filePath("ads.long").toStdString();
        m_ads.clear();
        writeFile(path, content);
        return classad::readLongAds(path, [&](classad::Ad&& ad, int) { m_ads.push_back(std::move(ad)); }, progress);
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
        QTest::newRow("JSON") << "[\n{\n" << 1 << "JSON";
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

QUOTALAB_SUITE(LongReaderTest)
#include "long_reader_test.moc"
