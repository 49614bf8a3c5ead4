#include "core/ads/site_generator.h"
#include "core/base/files.h"
#include "core/import/import.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

#include <algorithm>

using namespace quotalab;

class SiteGeneratorTest : public QObject {
    Q_OBJECT

    static constexpr SiteOrder smallSite{.slotCount = 400, .jobCount = 1200, .pastJobCount = 600};

    static Scenario imported(const SiteOrder& order) {
        const QTemporaryDir folder;
        const std::string config = folder.filePath(u"config"_qs).toStdString();
        const std::string ads = folder.filePath(u"ads"_qs).toStdString();
        writeFile(config, siteTree.config());
        writeFileInPieces(ads, [&](const WritePiece& write) {
            generateSite(order, write);
            return true;
        });
        return importFiles({config, ads}).value.value().scenario;
    }

private slots:
    void importsWithEveryJobAndEverySlot() {
        const Scenario site = imported(smallSite);
        std::int64_t jobs = 0;
        for (const Batch& batch : site.jobs) {
            jobs += batch.count;
            QCOMPARE(batch.disks.size(), 1U);
        }
        // A slot that found no job ad would have added a stand-in.
        QCOMPARE(jobs, smallSite.jobCount);
        QVERIFY(site.jobs.size() <= 20); // one for each cluster
        QVERIFY(!std::ranges::all_of(site.jobs, &Batch::runtimeAssumed));

        std::int64_t slotCount = 0;
        for (const MachineClass& machines : site.machines) {
            slotCount += machines.count;
        }
        for (const Claims& claims : site.claims) {
            slotCount += std::ssize(claims.places);
        }
        QVERIFY(slotCount >= smallSite.slotCount && slotCount <= smallSite.slotCount + 64);
        QVERIFY(site.machines.size() > 3);
    }

    void eachRunningJobAsksForTheDiskOfItsSlot() {
        SiteOrder order = smallSite;
        order.diskPerJob = true;
        const Scenario site = imported(order);
        QVERIFY(site.jobs.size() <= 20);
        QVERIFY(site.claims.size() > 300);
        std::vector<std::size_t> running(site.jobs.size());
        for (const Claims& claims : site.claims) {
            for (std::size_t left = claims.places.size(); left > 0; --left) {
                QCOMPARE(site.jobs[claims.batch].disks.at(running[claims.batch]++), claims.disk);
            }
        }
    }

    void givesARankToAsManyMachinesAsAsked() {
        SiteOrder order = smallSite;
        order.rankedMachines = 4;
        std::int64_t ranked = 0;
        for (const MachineClass& machines : imported(order).machines) {
            ranked += machines.rank == R"(TARGET.AcctGroup =?= "group_v0.g0")" ? machines.count : 0;
        }
        QCOMPARE(ranked, 4);
    }

    void stopsWhenTold() {
        int written = 0;
        generateSite({}, [&](std::string_view /*ad*/) { return ++written < 3; });
        QCOMPARE(written, 3);
    }
};

QUOTALAB_SUITE(SiteGeneratorTest)
#include "site_generator_test.moc"
