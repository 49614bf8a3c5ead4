#include "tests/support/suite.h"
#include "ui/forms/notation.h"

#include <QTest>

using namespace quotalab;

class NotationTest : public QObject {
    Q_OBJECT

    /// How the value of this text then reads, or "refused".
    template <typename Value>
    static QString tidied(const notation::Notation<Value>& way, const QString& text) {
        const auto [value, fault] = way.read(text);
        if (!fault.isEmpty()) {
            return "refused";
        }
        return way.read(way.text(value)).value == value ? way.text(value) : "does not read back";
    }

private slots:
    void numbers() {
        QCOMPARE(tidied(notation::whole(), " 2500 "), "2,500");
        QCOMPARE(tidied(notation::number(), "1,200.5"), "1200.5");
        QCOMPARE(tidied(notation::percent(), "7%"), "7 %");
        QCOMPARE(notation::percent().read("25").value, 0.25);
        for (const char* text : {"", "1,5", "-1", "2.5", "1e3", "3 cores", "99999999999999999999"}) {
            QCOMPARE(tidied(notation::whole(), text), "refused");
        }
    }

    void lists() {
        QCOMPARE(tidied(notation::machineNumbers(), " 6,1, 4 - 5,5, 9–10, "), "1, 4-6, 9-10");
        QCOMPARE(notation::machineNumbers().read("2-4").value, (std::vector<std::int64_t>{2, 3, 4}));
        QCOMPARE(tidied(notation::machineNumbers(), " "), "");
        for (const char* text : {"0", "-1", "3-2", "1,002", "1 2", "all", "1-999999999999"}) {
            QCOMPARE(tidied(notation::machineNumbers(), text), "refused");
        }
        QCOMPARE(tidied(notation::names(), " cpu gpu,,big "), "cpu, gpu, big");
    }

    void sizes() {
        const auto memory = notation::size(notation::SizeUnit::MiB);
        QCOMPARE(memory.read("1.5G").value, 1536);
        QCOMPARE(tidied(memory, "4096"), "4 GiB");
        QCOMPARE(tidied(memory, "2000 mb"), "2,000 MiB");
        QCOMPARE(tidied(memory, "0"), "0 MiB");
        QCOMPARE(tidied(memory, "4 h"), "refused");
        QCOMPARE(notation::size(notation::SizeUnit::KiB).read("2 GB").value, 2 << 20);
    }

    void times() {
        QCOMPARE(tidied(notation::duration(), "1.1 hours"), "66 min");
        QCOMPARE(tidied(notation::duration(), "0.25"), "0.25 s");
        QCOMPARE(tidied(notation::duration(), "48H"), "2 d");
        QCOMPARE(tidied(notation::optionalDuration(), " "), "");
        QCOMPARE(tidied(notation::durations(), "300, 10m,2h"), "5 min, 10 min, 2 h");
        QCOMPARE(tidied(notation::durations(), "1,5 h"), "refused");
        QCOMPARE(tidied(notation::hourOfDay(), "8:30"), "08:30");
        QCOMPARE(tidied(notation::hourOfDay(), "8:75"), "refused");
        QCOMPARE(notation::moment().read("2026-01-04 18:00-06:00").value, (StartTime{1'767'571'200, -6 * 3600}));
        QCOMPARE(tidied(notation::moment(), "2026-01-05T08:00Z"), "2026-01-05 08:00:00Z");
        QCOMPARE(tidied(notation::moment(), "2026-01-05 08:00"), "refused");
    }

    void assignments() {
        QCOMPARE(tidied(notation::resources(), "Seats=2,000;GPUs = 4"), "GPUs = 4, Seats = 2,000");
        QCOMPARE(tidied(notation::resources(), "4"), "refused");
        QCOMPARE(tidied(notation::attributes(), "+B = x == 1\r\n\r\nA=\"y\""), "A = \"y\"\nB = x == 1");
        QCOMPARE(tidied(notation::attributes(), "A = 1\nA = 2"), "refused");
    }
};

QUOTALAB_SUITE(NotationTest)
#include "notation_test.moc"
