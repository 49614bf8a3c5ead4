#include "core/promises/judge.h"
#include "core/promises/watched_run.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace quotalab;

/// The rules of each promise, on series that are written by hand. A cycle is a minute, and the pool has 100 cores.
class JudgeTest : public QObject {
    Q_OBJECT

    struct Stretch {
        std::size_t minutes;
        double held;
        bool jobsWait = true;
        double pool = 100;
    };

    static Reading judged(const Promise& promise, const std::vector<Stretch>& stretches) {
        WatchedRun run;
        PromiseSeries& series = run.series.emplace_back();
        for (const Stretch& stretch : stretches) {
            run.lengths.insert(run.lengths.end(), stretch.minutes, 60);
            series.held.insert(series.held.end(), stretch.minutes, stretch.held);
            series.pool.insert(series.pool.end(), stretch.minutes, stretch.pool);
            series.jobsWait.insert(series.jobsWait.end(), stretch.minutes, stretch.jobsWait);
            series.groupWaited |= stretch.jobsWait;
        }
        return judge({&promise, 1}, run).front();
    }

    const Promise m_share{PromiseKind::Share, "g", 0.4};

private slots:
    void aShareIsDueOnlyAfterFourHoursOfWaiting() {
        QCOMPARE(judged(m_share, {{240, 0}}).status, PromiseStatus::NotTested);
        QCOMPARE(judged(m_share, {{240, 0}, {240, 40}}).status, PromiseStatus::Kept);
        QCOMPARE(judged(m_share, {{241, 0}}).status, PromiseStatus::Broken);
        // One cycle without waiting jobs starts the clock again.
        QCOMPARE(judged(m_share, {{200, 0}, {1, 0, false}, {200, 0}}).status, PromiseStatus::NotTested);
    }

    void theToleranceIsTwoPerCentOfTheAmount() {
        QCOMPARE(judged(m_share, {{480, 39.2}}).status, PromiseStatus::Kept);
        const Reading reading = judged(m_share, {{480, 39.1}});
        QCOMPARE(reading.status, PromiseStatus::Broken);
        QCOMPARE(reading.value, 0.391);
        QCOMPARE(reading.margin, -0.0225);
    }

    void eachFourHoursCountByThemselves() {
        const Reading reading = judged(m_share, {{240, 0}, {240, 60}, {120, 20}, {120, 40}});
        QCOMPARE(reading.value, 0.3);
        QCOMPARE(reading.cycles, (CycleSpan{480, 719}));
    }

    void aRestOfUnderAnHourJoinsTheLastWindow() {
        QCOMPARE(judged(m_share, {{240, 0}, {240, 50}, {59, 0}}).value, 240 * 0.5 / 299);
        QCOMPARE(judged(m_share, {{240, 0}, {240, 50}, {60, 0}}).cycles, (CycleSpan{480, 539}));
    }

    void aShareIsOfThePoolAtTheTime() { QCOMPARE(judged(m_share, {{240, 0}, {240, 20, true, 50}}).value, 0.4); }

    void withItsOwnTimeTheFirstHourCountsToo() {
        const std::vector<Stretch> slow{{240, 0}, {60, 20}, {180, 60}};
        QCOMPARE(judged({PromiseKind::Cores, "g", 40}, slow).value, 50.0);
        QCOMPARE(judged({PromiseKind::Cores, "g", 40, usualWithin}, slow).value, 20.0);
    }

    void aCapHoldsInEveryHourWhereverItBegins() {
        const Promise cap{PromiseKind::AtMostCores, "g", 50};
        const Reading reading = judged(cap, {{30, 0}, {60, 80}, {30, 0}});
        QCOMPARE(reading.value, 80.0);
        QCOMPARE(reading.cycles, (CycleSpan{30, 89}));
        QCOMPARE(judged(cap, {{30, 0}, {30, 100}, {60, 0}}).status, PromiseStatus::Kept);
    }

    void aCapThatIsNeverMetIsNotTested() {
        const Promise cap{PromiseKind::AtMostShare, "g", 0.5};
        QCOMPARE(judged(cap, {{120, 10, false}}).status, PromiseStatus::NotTested);
        QCOMPARE(judged(cap, {{120, 60, false}}).status, PromiseStatus::Broken);
        QCOMPARE(judged({PromiseKind::AtMostCores, "g", 0}, {{120, 1}}).status, PromiseStatus::Broken);
        QCOMPARE(judged({PromiseKind::AtMostCores, "g", 0}, {{120, 0}}).status, PromiseStatus::Kept);
    }

    void guestsHaveFourHoursToLeave() {
        const Promise guests{PromiseKind::LeftoversOnly, "g"};
        QCOMPARE(judged(guests, {{100, 90, false}, {240, 50}, {120, 2}}).status, PromiseStatus::Kept);
        QCOMPARE(judged(guests, {{100, 90, false}, {240, 50}, {120, 3}}).value, 0.03);
        QCOMPARE(judged(guests, {{600, 90, false}}).status, PromiseStatus::NotTested);
    }

    void utilizationCountsOnlyWhileJobsWait() {
        const Promise full{.kind = PromiseKind::Utilization, .amount = 0.9};
        QCOMPARE(judged(full, {{10, 80}, {500, 0, false}, {30, 100}}).value, 0.95);
        QCOMPARE(judged(full, {{500, 0, false}}).status, PromiseStatus::NotTested);
    }
};

QUOTALAB_SUITE(JudgeTest)
#include "judge_test.moc"
