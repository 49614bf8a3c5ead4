#include "core/charts/plots/group_series.h"
#include "tests/support/suite.h"
#include "ui/common/wording.h"
#include "ui/hierarchy/quota_text.h"

#include <QTest>

#include <algorithm>

using namespace quotalab;

namespace {

/// 10 top groups of 20 busy subgroups each.
std::vector<PlottedGroup> groups210() {
    std::vector<PlottedGroup> groups{{"<none>"}};
    for (std::size_t top = 1; top <= 10; ++top) {
        groups.push_back({"g" + std::to_string(top)});
    }
    for (std::size_t leaf = 0; leaf < 200; ++leaf) {
        const std::size_t top = 1 + leaf / 20;
        groups.push_back({groups[top].name + "." + std::to_string(leaf), top, true});
    }
    return groups;
}

} // namespace

class FormattingTest : public QObject {
    Q_OBJECT
private slots:
    void readsATypedQuota_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<bool>("wasStatic");
        QTest::addColumn<QString>("shown");
        QTest::newRow("percentage") << "7.1%" << true << "7.1 %";
        QTest::newRow("cores") << " 1,200 Cores" << false << "1200 cores";
        QTest::newRow("bare fraction") << "0.4" << false << "40 %";
        QTest::newRow("bare percentage") << "40" << false << "40 %";
        QTest::newRow("bare static") << "40" << true << "40 cores";
        QTest::newRow("ambiguous") << "1" << false << "refused";
        QTest::newRow("decimal comma") << "0,400" << true << "refused";
        QTest::newRow("over the whole") << "140 %" << false << "refused";
        QTest::newRow("negative") << "-3" << true << "refused";
    }

    void readsATypedQuota() {
        QFETCH(QString, typed);
        QFETCH(bool, wasStatic);
        const auto quota = parseQuota(typed, wasStatic ? QuotaKind::Static : QuotaKind::Dynamic, QuotaUnit()).value;
        QTEST(quota ? quotaText(*quota, QuotaUnit()) : QString("refused"), "shown");
    }

    void writesAmounts() {
        QCOMPARE(amountText(100000), "100,000");
        QCOMPARE(amountText(4.7999), "4.8");
    }

    void foldsManyGroupsExceptTheSelected() {
        const auto folded = groupSeriesOf(groups210(), {}, {}, 40);
        QCOMPARE(folded.size(), 10U);
        QCOMPARE(folded.front().members.size(), 20U);
        QVERIFY(folded.front().withSubgroups);

        const auto opened = groupSeriesOf(groups210(), {}, {"g3"}, 40);
        QCOMPARE(opened.size(), 29U);
        QCOMPARE(std::ranges::count_if(opened, &GroupSeries::isFaded), 9);
        QCOMPARE(groupSeriesOf(groups210(), "g3", {}, 40).size(), 20U);
    }
};

QUOTALAB_SUITE(FormattingTest)

#include "formatting_test.moc"
