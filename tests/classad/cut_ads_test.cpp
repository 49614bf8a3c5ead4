#include "core/base/files.h"
#include "core/base/folder.h"
#include "core/classad/ad_reader.h"
#include "tests/support/gzipped.h"
#include "tests/support/suite.h"

#include <QTest>

#include <fstream>
#include <random>

using namespace quotalab;

class CutAdsTest : public QObject {
    Q_OBJECT

    static std::string sample(const std::string& name) {
        return readFile(test::dataPath("pool/" + name), 1 << 20).value.value();
    }

    /// Keeps a random part of each ad's lines, as -attributes does where ads differ in what they have.
    static std::string projected(const std::string& whole, unsigned percent) {
        std::mt19937 random(percent);
        std::string text;
        for (const QByteArray& line : QByteArray::fromStdString(whole).chopped(1).split('\n')) {
            text += line.isEmpty() || random() % 100 < percent ? line.toStdString() + "\n" : "";
        }
        return text;
    }

    Problems read(const std::string& text) {
        const std::string path = m_folder.path() + "/ads";
        std::ofstream(path) << text;
        m_ads = 0;
        return classad::readAds(path, [&](classad::Ad&&, int) { ++m_ads; });
    }

    ScratchFolder m_folder;
    int m_ads = 0;

private slots:
    void findsNoFaultInWholeOutput() {
        for (const char* name : {"status.long", "q.long", "history.long", "any.long", "submitters.long"}) {
            for (const unsigned percent : {3U, 10U, 30U, 80U, 100U}) {
                const std::string text = projected(sample(name), percent);
                QVERIFY2(read(text).empty(), name);
                QVERIFY2(read(text.substr(0, text.find("\n\n") + 2)).empty(), name);
            }
        }
        // Its last ad has no empty line, and may stop earlier in the alphabet than the others.
        const std::string accounts = sample("userprio-modular.long");
        const std::string group = accounts.substr(0, accounts.find("\n\n")) + "\nWeightedUnchargedTime = 0.0\n\n";
        QVERIFY(read(group + accounts.substr(accounts.rfind("\n\n") + 2)).empty());
        QVERIFY(read(accounts).empty());
        QVERIFY(read(sample("userprio.long")).empty());
    }

    void tellsACutInsideAnAd_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<unsigned>("percent");
        for (const char* name : {"status.long", "q.long", "history.long", "submitters.long", "userprio-modular.long"}) {
            QTest::newRow(name) << name << 100U;
        }
        QTest::newRow("a projection") << "q.long" << 40U;
    }

    /// It cuts the first two ads before and after a line break, and within a name.
    void tellsACutInsideAnAd() {
        QFETCH(const QString, name);
        QFETCH(const unsigned, percent);
        const QList<QByteArray> lines =
            QByteArray::fromStdString(projected(sample(name.toStdString()), percent)).trimmed().split('\n');
        const qsizetype secondEnd = lines.indexOf("", lines.indexOf("") + 1);
        int cuts = 0;
        // Fewer than twelve lines may have been typed.
        for (qsizetype count = 12; count < (secondEnd < 0 ? lines.size() : secondEnd); count += 1 + count / 16) {
            // A whole ad could end where these do.
            if (lines[count - 1].isEmpty() || lines[count].isEmpty() || lines[count - 1].startsWith("W")) {
                continue;
            }
            const std::string kept = lines.first(count).join('\n').toStdString();
            for (const std::string& text : {kept, kept + "\n", kept + "\n" + lines[count].left(3).toStdString()}) {
                const Problems problems = read(text);
                QVERIFY2(!problems.empty() && problems[0].message.find("cut short") != std::string::npos,
                         text.substr(text.size() - 60).c_str());
            }
            ++cuts;
        }
        QVERIFY(cuts >= 10);
    }

    void tellsACutAdThatAnotherFileFollows() {
        const std::string jobs = sample("q.long");
        const Problems problems = read(jobs.substr(0, jobs.find("\nQDate") + 1) + sample("status.long"));
        QCOMPARE(problems.at(0).code, "ads-cut-short");
    }

    void keepsAccountsApartFromTheAdsThatFollow() {
        QVERIFY(read(sample("userprio.long") + sample("status.long")).empty());
        QCOMPARE(m_ads, 1 + 26);
    }

    void blamesDamagedGzipAndNotTheText() {
        std::string packed = test::gzipped("A = 1\nnonsense\n" + std::string(1 << 20, '\n'));
        QCOMPARE(read(packed).at(0).code, "ad-syntax");
        packed[packed.size() - 6] ^= 1; // This is in the checksum.
        QCOMPARE(read(packed).at(0).code, "damaged-gzip");
    }

    void namesCharactersThatAreHardToSee() {
        QVERIFY(read("A\u00A0= 1\n").at(0).message.find("no-break space") != std::string::npos);
        QVERIFY(read("[\n\u00A0A = 1\n]\n").at(0).message.find("no-break space") != std::string::npos);
        QVERIFY(read("A = 1\rB = 2\r").at(0).message.find("carriage return") != std::string::npos);
        QVERIFY(read("A = \x1B[31m1\n").at(0).message.find("colour codes") != std::string::npos);
    }
};

QUOTALAB_SUITE(CutAdsTest)
#include "cut_ads_test.moc"
