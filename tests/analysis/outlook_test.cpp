#include "core/explanation/outlook.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

class OutlookTest : public QObject {
    Q_OBJECT

    /// Two slots run ann's jobs, ten minutes each. Job 7.0 runs from the first.
    static Scenario queueOfSix() {
        Scenario scenario;
        scenario.machines = {{.name = "node", .count = 2}};
        scenario.jobs = {{.user = "ann", .count = 6, .runtimes = {600}, .jobIds = "7.0-4 9.0"}};
        scenario.claims = {{.machines = "node", .places = {{}}}};
        return scenario;
    }

    static Outlook ofJob(const Scenario& scenario, JobId id, std::int64_t cycle = 0) {
        return outlookOf(scenario, {.job = id, .cycle = cycle, .seeds = 6}).value.value();
    }

private slots:
    void aJobStartsWhenThoseBeforeItHave() {
        const Scenario scenario = queueOfSix();
        QVERIFY(ofJob(scenario, {7, 0}).headline.ends_with("is already running when the scenario starts."));
        QVERIFY(ofJob(scenario, {7, 1}).headline.ends_with("has its slot by cycle 0."));
        QCOMPARE(ofJob(scenario, {7, 3}).forecast->first.quantile(1), 600.0);
        QCOMPARE(ofJob(scenario, {9, 0}).forecast->first.quantile(0), 1200.0);
        QCOMPARE(ofJob(scenario, {9, 0}, 5).forecast->first.quantile(0), 900.0);
        QVERIFY(ofJob(scenario, {7, 3}, 15).headline.ends_with("started 5 minutes before cycle 15."));
        QVERIFY(!ofJob(scenario, {9, 0}).holdups.empty());
    }

    void aSubmitterHasAFirstAndALastStart() {
        const Outlook outlook = outlookOf(queueOfSix(), {.submitter = "ann"}).value.value();
        QCOMPARE(outlook.idleJobs, 4);
        QCOMPARE(outlook.forecast->first.quantile(0.5), 600.0);
        QCOMPARE(outlook.forecast->last.quantile(0.5), 1200.0);
        QVERIFY(!outlookOf(queueOfSix(), {.submitter = "ann", .cycle = 30}).value.value().forecast);
    }

    void assumedRunTimesGiveARange() {
        Scenario scenario = queueOfSix();
        scenario.jobs[0].runtimeAssumed = true;
        const StartTimes times = ofJob(scenario, {9, 0}).forecast->first;
        QCOMPARE(times.bySeed.front(), 1200.0);
        QVERIFY(times.quantile(0) < times.quantile(1));
    }

    void aJobThatMatchesNothingNeverStartsAndOnlyItsOwnCauseIsGiven() {
        Scenario scenario = queueOfSix();
        scenario.jobs.push_back({.user = "bob", .count = 3, .runtimes = {600}, .cpus = 64, .jobIds = "8.0-2"});
        const Outlook outlook = ofJob(scenario, {8, 1});
        QCOMPARE(outlook.forecast->first.started(), 0U);
        QVERIFY(outlook.holdups.at(0).starts_with("3 jobs wait because no machine"));
        QCOMPARE(outlook.expectations.at(0), "It does not start within 24 hours, with any of 6 seeds.");
    }

    void anUnknownOrAmbiguousSubjectIsAnError() {
        Scenario scenario = queueOfSix();
        scenario.jobs.push_back({.user = "bob", .count = 1, .runtimes = {600}, .schedd = "far", .jobIds = "9.0-1"});
        for (const OutlookRequest& request : {OutlookRequest{.submitter = "anne"}, OutlookRequest{.job = JobId{9, 1}},
                                              OutlookRequest{.job = JobId{9, 0}}}) {
            QCOMPARE(outlookOf(scenario, request).problems.back().code, "unknown-subject");
        }
        QVERIFY(outlookOf(scenario, {.job = JobId{9, 0}, .schedd = "far"}).value->submitters.at(0).starts_with("bob@"));
        QVERIFY(outlookOf(scenario, {.submitter = "ann", .job = JobId{9, 0}}).value);
    }
};

QUOTALAB_SUITE(OutlookTest)
#include "outlook_test.moc"
