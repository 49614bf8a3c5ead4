#include "core/analysis/sweep.h"
#include "core/base/parallel.h"
#include "core/report/report.h"
#include "tests/analysis/studied_pool.h"
#include "tests/support/suite.h"

#include <QTest>

#include <thread>

using namespace quotalab;
using namespace quotalab::test;

class StoppingTest : public QObject {
    Q_OBJECT

    /// Cancels the work at each of its first questions in turn. It must then give no value, and ask little more.
    static void stopsAtEveryQuestion(const std::function<bool(const Progress&)>& work) {
        for (int allowed = 0;; ++allowed) {
            int asked = 0;
            const bool hasValue = work([&](std::int64_t, std::int64_t) { return ++asked <= allowed; });
            if (asked <= allowed) {
                QVERIFY(hasValue && allowed > 1);
                return;
            }
            QVERIFY(!hasValue);
            QVERIFY(asked <= allowed + 2);
        }
    }

private slots:
    void aStudyStopsInEveryPhase() {
        for (const char* name : {"cliff-rescaled", "stale-slots", "partitionable-fill"}) {
            const StudiedPool pool(recording(name));
            stopsAtEveryQuestion([&](const Progress& progress) {
                return studyRun(pool.scenario, pool.result, {.progress = progress}).has_value();
            });
        }
    }

    void aSweepStopsInEveryPhase() {
        const Scenario scenario = recording("cliff-rescaled");
        stopsAtEveryQuestion([&](const Progress& progress) {
            return sweep(scenario, {.from = 1, .to = 5000, .mostPoints = 5}, progress).value.has_value();
        });
    }

    void aReportStopsInEveryPhase() {
        const StudiedPool pool(recording("rounds-1"));
        const Study study = studyRun(pool.scenario, pool.result).value();
        stopsAtEveryQuestion([&](const Progress& progress) {
            return reportHtml({pool.scenario, pool.result, study}, progress).has_value();
        });
    }

    void anExceptionInAWorkerStopsTheOthersAndReachesTheCaller() {
        const auto task = [](std::size_t index, const std::stop_token& stop) {
            if (index == 0) {
                throw std::bad_alloc();
            }
            while (!stop.stop_requested()) {
                std::this_thread::yield();
            }
        };
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc, runOnAllCores(8, task, {}));
    }
};

QUOTALAB_SUITE(StoppingTest)
#include "stopping_test.moc"
