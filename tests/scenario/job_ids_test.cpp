#include "core/base/random.h"
#include "core/scenario/job_ids.h"
#include "tests/support/suite.h"

#include <QTest>

#include <set>

using namespace quotalab;

class JobIdsTest : public QObject {
    Q_OBJECT

private slots:
    void runsOfIdsAreJoined() {
        const std::vector<JobId> ids{{12, 0}, {12, 1}, {12, 2}, {14, 3}, {20, 0}, {21, 0}, {21, 1}, {9, 0}};
        QCOMPARE(jobIdList(ids), "12.0-2 14.3 20-21.0 21.1 9.0");
    }

    void everyIdKeepsItsPlace() {
        Random random(1);
        for (int round = 0; round < 300; ++round) {
            std::vector<JobId> ids;
            std::set<JobId> seen;
            for (int draw = 0; draw < 12; ++draw) {
                if (const JobId id{1 + random.below(4), random.below(3)}; seen.insert(id).second) {
                    ids.push_back(id);
                }
            }
            const std::int64_t dropped = random.below(4);
            const std::string list = withoutFirstJobs(jobIdList(ids), dropped);
            QVERIFY(isJobIdList(list));
            for (std::int64_t place = 0; place < std::ssize(ids); ++place) {
                QCOMPARE(placeOfJob(list, ids[static_cast<std::size_t>(place)]).value_or(-1),
                         std::max<std::int64_t>(-1, place - dropped));
            }
        }
    }

    void otherTextIsRefused() {
        for (const char* text : {"12", "12.", ".3", "1.2.3", "-1.0", "1.5-2", "1-2.0-1", "a.b", "99999999999.0"}) {
            QVERIFY2(!isJobIdList(text) && !readJobId(text), text);
        }
        QVERIFY(!readJobId("12.0-3"));
    }
};

QUOTALAB_SUITE(JobIdsTest)
#include "job_ids_test.moc"
