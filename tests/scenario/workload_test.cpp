#include "core/scenario/workload.h"
#include "tests/support/suite.h"

#include <QTest>

#include <set>

using namespace quotalab;

class WorkloadTest : public QObject {
    Q_OBJECT

    static constexpr Seconds hour = 3600;

    static Scenario streamOf(const Arrivals& arrivals) {
        Scenario scenario;
        scenario.jobs = {{.user = "ann", .runtimes = {600}, .arrivals = arrivals}};
        return scenario;
    }

    static std::vector<Seconds> timesIn(const Scenario& scenario) {
        std::vector<Seconds> times;
        ArrivalTimes arrivals(scenario.jobs[0], scenario.startTime, randomSourcesOf(scenario)[0]);
        while (const auto time = arrivals.next()) {
            times.push_back(*time);
        }
        return times;
    }

private slots:
    void steadyArrivalsFollowDayAndNight() {
        // From midnight: one job in four hours by night, one an hour from 8 to 10.
        const Scenario scenario = streamOf(
            {.kind = ArrivalKind::Steady, .perHour = 1, .nightRate = 0.25, .dayUntil = 10, .until = 15 * hour});
        QCOMPARE(timesIn(scenario), (std::vector{4 * hour, 8 * hour, 9 * hour, 10 * hour, 14 * hour}));
        QCOMPARE(expectedArrivals(scenario.jobs[0], scenario.startTime, 99 * hour), 5.25);
    }

    void theDayIsLocalAndMayPassMidnight() {
        Scenario scenario = streamOf({.kind = ArrivalKind::Steady,
                                      .perHour = 1,
                                      .nightRate = 0,
                                      .dayFrom = 23,
                                      .dayUntil = 2,
                                      .until = 25.5 * hour});
        scenario.startTime.utcOffset = 3600; // it starts at 01:00
        QCOMPARE(timesIn(scenario), (std::vector{1 * hour, 23 * hour, 24 * hour, 25 * hour}));
    }

    void randomArrivalsHaveTheirRateAndFollowTheSeed() {
        Scenario scenario = streamOf({.kind = ArrivalKind::Random, .perHour = 1000, .until = 40 * hour});
        const std::vector<Seconds> times = timesIn(scenario);
        QVERIFY(std::abs(std::ssize(times) - 40'000) < 800); // four standard deviations
        QVERIFY(std::ranges::is_sorted(times));
        QVERIFY(timesIn(scenario) == times);
        ++scenario.seed;
        QVERIFY(timesIn(scenario) != times);
    }

    void aBatchKeepsItsDrawsWhenOthersAreMovedOrDeleted() {
        const auto firstDraws = [](const std::vector<Batch>& jobs) {
            Scenario scenario;
            scenario.jobs = jobs;
            const std::vector<Random> sources = randomSourcesOf(scenario);
            std::vector<Seconds> draws;
            draws.reserve(jobs.size());
            for (std::size_t index = 0; index < jobs.size(); ++index) {
                draws.push_back(runtimeOf(jobs[index], sources[index], 0));
            }
            return draws;
        };
        const Batch ann{.user = "ann", .runtimes = {600}, .runtimeDistribution = RuntimeDistribution::Exponential};
        Batch bob = ann;
        bob.user = "bob";
        Batch more = ann;
        more.count = 9;
        const std::vector<Seconds> all = firstDraws({ann, bob, more, ann});
        QCOMPARE(std::set(all.begin(), all.end()).size(), 4U);
        QCOMPARE(firstDraws({more, bob}), (std::vector{all[2], all[1]}));
        QCOMPARE(firstDraws({ann, ann}), (std::vector{all[0], all[3]}));
    }

    void nothingArrivesAtARateOfZeroOrAfterRemoval() {
        QVERIFY(timesIn(streamOf({.kind = ArrivalKind::Random, .perHour = 0})).empty());
        Scenario scenario = streamOf({.kind = ArrivalKind::Listed, .times = {5, 50, 500}});
        scenario.jobs[0].removeAt = 500;
        QCOMPARE(timesIn(scenario), (std::vector{5.0, 50.0}));
    }

    void runtimesHaveTheirMeanAndSpread_data() {
        QTest::addColumn<RuntimeDistribution>("distribution");
        QTest::addColumn<double>("deviation");
        QTest::newRow("fixed") << RuntimeDistribution::Fixed << 0.0;
        QTest::newRow("uniform, 300 either way") << RuntimeDistribution::Uniform << 300 / std::sqrt(3.0);
        QTest::newRow("exponential") << RuntimeDistribution::Exponential << 600.0;
        QTest::newRow("lognormal") << RuntimeDistribution::Lognormal << 300.0;
    }

    void runtimesHaveTheirMeanAndSpread() {
        QFETCH(const RuntimeDistribution, distribution);
        QFETCH(const double, deviation);
        Scenario scenario = streamOf({});
        scenario.jobs[0].runtimeDistribution = distribution;
        constexpr std::size_t starts = 100'000;
        const Random source = randomSourcesOf(scenario)[0];
        double sum = 0;
        double squares = 0;
        for (std::size_t start = 0; start < starts; ++start) {
            const double offset = runtimeOf(scenario.jobs[0], source, start) - 600;
            sum += offset;
            squares += offset * offset;
        }
        QVERIFY(std::abs(sum / starts) <= 0.015 * deviation);
        QVERIFY(std::abs(std::sqrt(squares / starts) - deviation) <= 0.02 * deviation);
    }
};

QUOTALAB_SUITE(WorkloadTest)
#include "workload_test.moc"
