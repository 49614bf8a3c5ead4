#include "core/base/text.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class TextTest : public QObject {
    Q_OBJECT
private slots:
    void ordersAsStrcasecmp() {
        QVERIFY(compareIgnoringCase("a_b", "AB") < 0); // "_" sorts before the lower-case letters
        QVERIFY(compareIgnoringCase("ab", "A") > 0);
        QCOMPARE(compareIgnoringCase("Chem", "cHEM"), 0);
    }

    void splitsWithoutEmptyPieces() {
        QCOMPARE(splitAtAny(" a,, b\tc,"), (std::vector<std::string_view>{"a", "b", "c"}));
        QVERIFY(splitAtAny(" , ").empty());
    }

    void writesNumbersAsPeopleDo() {
        QCOMPARE(numberText(100000), "100000");
        QCOMPARE(numberText(0.1), "0.1");
        QCOMPARE(numberText(0), "0");
        QCOMPARE(numberText(1e100), "1e+100");
    }
};

QUOTALAB_SUITE(TextTest)
#include "text_test.moc"
