#include "core/promises/promise_words.h"
#include "core/scenario/plain.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"
#include "core/templates/templates.h"
#include "core/validation/validate.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

Q_DECLARE_METATYPE(Outcome<Scenario>)

namespace {

QString linesOf(const Problems& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        text += describe(problem) + '\n';
    }
    return QString::fromStdString(text);
}

QString brokenCellsOf(const Matrix& matrix) {
    std::string text;
    for (std::size_t row = 0; row < matrix.promises.size(); ++row) {
        if (matrix.statusOf(row) != PromiseStatus::Kept) {
            const std::size_t worst = matrix.worstSituationOf(row).value_or(0);
            text += sentenceOf(matrix.promises[row]) + ", " + matrix.situations[worst].name + ": " +
                    describe(matrix.promises[row], matrix.cells[row][worst]) + '\n';
        }
    }
    return QString::fromStdString(text);
}

} // namespace

class TemplatesTest : public QObject {
    Q_OBJECT
private slots:
    void keepsEveryPromise_data() {
        QTest::addColumn<Outcome<Scenario>>("made");
        QTest::newRow("grid site") << designOf(GridSiteAnswers());
        QTest::newRow("grid site, all pledged") << designOf(GridSiteAnswers{20, 32, {{"a", 0.7}, {"b", 0.3}}});
        QTest::newRow("grid site, one pledge") << designOf(GridSiteAnswers{12, 16, {{"belle", 0.6}}});
        QTest::newRow("campus") << designOf(CampusAnswers());
        QTest::newRow("campus, in a hurry") << designOf(CampusAnswers{400, {{"a", 40}, {"b", 60}, {"c", 150}}, 300});
        QTest::newRow("campus, patient") << designOf(CampusAnswers{300, {{"a", 100}}, usualWithin});
        QTest::newRow("campus, all owned") << designOf(CampusAnswers{400, {{"a", 100}, {"b", 300}}});
        QTest::newRow("GPU pool") << designOf(GpuPoolAnswers());
        QTest::newRow("GPU pool, small") << designOf(GpuPoolAnswers{4, 8, {{"a", 0.5}, {"b", 0.25}}});
        QTest::newRow("class") << designOf(ClassAnswers());
        QTest::newRow("class, small") << designOf(ClassAnswers{100, 12, 2, 300});
    }

    void keepsEveryPromise() {
        QFETCH(Outcome<Scenario>, made);
        QCOMPARE(linesOf(made.problems), "");
        const Scenario& scenario = made.value.value();
        QCOMPARE(linesOf(checkScenario(scenario)), "");
        QCOMPARE(linesOf(problemsOf(validate(scenario))), "");
        QVERIFY(scenario.timing == assumedTiming());
        QVERIFY2(!hasPlainLoad(scenario), "An edit of the tree would replace its jobs.");
        QVERIFY(parseScenario(scenarioJson(scenario), "").value.value().promises == scenario.promises);
        const auto [matrix, problems] = verify(scenario);
        QCOMPARE(linesOf(problems), "");
        QVERIFY2(brokenCellsOf(*matrix).isEmpty(), qPrintable(brokenCellsOf(*matrix)));
    }

    void refusesWhatCannotAddUp_data() {
        QTest::addColumn<Outcome<Scenario>>("made");
        QTest::addColumn<QString>("reason");
        QTest::newRow("pledges") << designOf(GridSiteAnswers{.pledges = {{"a", 0.7}, {"b", 0.5}}}) << "add up to 120 %";
        QTest::newRow("no pledges") << designOf(GridSiteAnswers{.pledges = {}}) << "number of groups";
        QTest::newRow("no machines") << designOf(GridSiteAnswers{.machines = 0}) << "number of machines";
        QTest::newRow("a taken name") << designOf(CampusAnswers{.owners = {{"Guests", 5}}}) << "\"Guests\" cannot";
        QTest::newRow("a subgroup") << designOf(GpuPoolAnswers{.shares = {{"a.b", 0.5}}}) << "\"a.b\" cannot";
        QTest::newRow("owners") << designOf(CampusAnswers{.owners = {{"a", 800}, {"b", 300}}}) << "have 1,100 cores";
        QTest::newRow("no time") << designOf(CampusAnswers{.within = 10}) << "once a minute";
        QTest::newRow("part of a GPU") << designOf(GpuPoolAnswers{.shares = {{"a", 0.01}}}) << "less than one GPU";
        QTest::newRow("class") << designOf(ClassAnswers{.students = 200}) << "would need 800 cores";
    }

    void refusesWhatCannotAddUp() {
        QFETCH(Outcome<Scenario>, made);
        QFETCH(QString, reason);
        QVERIFY(!made.value);
        QVERIFY2(linesOf({made.problems.front()}).contains(reason), qPrintable(linesOf(made.problems)));
    }
};

QUOTALAB_SUITE(TemplatesTest)

#include "templates_test.moc"
