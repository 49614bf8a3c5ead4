#include "core/analysis/cause_words.h"
#include "core/analysis/series.h"
#include "tests/analysis/studied_pool.h"
#include "tests/analysis/untidy_pools.h"
#include "tests/simulation/random_scenario.h"
#include "tests/support/suite.h"

#include <QTest>

#include <cmath>
#include <set>

using namespace quotalab;
using namespace quotalab::test;

namespace {

constexpr std::uint64_t poolCount = 150;

double hoursOf(const Losses& losses, Cause only = {}) {
    double hours = 0;
    for (const auto& [cause, loss] : losses) {
        hours += !only.valid() || cause == only ? loss.hours : 0;
    }
    return hours;
}

double shortfallOf(const Ledger& ledger, Cause only = {}) {
    double hours = 0;
    for (const GroupLedger& group : ledger.groups) {
        hours += hoursOf(group.shortfall, only);
    }
    return hours;
}

double usageIn(const Result& result, std::size_t cycle) {
    double usage = 0;
    for (const GroupResult& group : result.groups) {
        usage += group.meanUsage[cycle];
    }
    return usage;
}

/// Says whether this holds in a quarter of the cycles after the warm-up.
bool lasts(const Result& result, const auto& holds) {
    std::size_t count = 0;
    for (std::size_t cycle = result.ledger->firstCycle; cycle < result.time.size(); ++cycle) {
        count += holds(cycle) ? 1 : 0;
    }
    return 4 * count >= result.time.size() - result.ledger->firstCycle;
}

/// Returns the scenario without the cause. It has no value for a cause that no plain edit takes away.
std::optional<Scenario> without(Scenario scenario, CauseKind cause) {
    const auto with = [&](const char* lines) {
        scenario.config.text += lines;
        return scenario;
    };
    const auto withMachines = [&](const auto& edit) {
        std::ranges::for_each(scenario.machines, edit);
        return scenario;
    };
    const auto withJobs = [&](const auto& edit) {
        std::ranges::for_each(scenario.jobs, edit);
        return scenario;
    };
    switch (cause) {
    case CauseKind::NoSurplus:
        return with("GROUP_ACCEPT_SURPLUS = true");
    case CauseKind::Oversubscription:
        return with("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = false");
    case CauseKind::Leftovers:
        return with("CLAIM_PARTITIONABLE_LEFTOVERS = false");
    case CauseKind::RankPreemption:
        return withMachines([](MachineClass& machines) { machines.rank = "0"; });
    case CauseKind::ScarceResource:
        return withMachines([](MachineClass& machines) { machines.memory *= 8; });
    case CauseKind::Unmatchable:
        return withJobs([](Batch& batch) { batch.requirements = "true"; });
    case CauseKind::Fragmentation:
        return withJobs([](Batch& batch) { batch.memory /= std::exchange(batch.cpus, 1); });
    case CauseKind::NoJobMayRun:
        withJobs([](Batch& batch) { batch.requirements = "true"; });
        return withMachines([](MachineClass& machines) {
            machines.start = "true";
            if (std::exchange(machines.slot, SlotKind::Partitionable) == SlotKind::Static) {
                machines = {machines.name, 1, machines.count + 7, (machines.count + 7) * 8192};
                machines.slot = SlotKind::Partitionable;
            }
        });
    default:
        return std::nullopt;
    }
}

/// This is what the series show of a finding's harm, without the ledger.
double harmIn(const Result& result, const Finding& finding) {
    const CycleSpan cycles{result.ledger->firstCycle, result.time.size() - 1};
    double harm = 0;
    for (std::size_t cycle = cycles.first; cycle <= cycles.last; ++cycle) {
        harm += finding.of == Harm::Unused ? result.poolSize[cycle] - usageIn(result, cycle) : 0;
        for (const std::string& name : finding.of == Harm::Unused ? std::vector<std::string>() : finding.groups) {
            const GroupResult& group = groupOf(result, name);
            harm += std::max(0.0, group.fairShare[cycle] - group.meanUsage[cycle]);
        }
    }
    return harm / 60;
}

} // namespace

class LedgerTest : public QObject {
    Q_OBJECT

    static void checkThatItAddsUp(const Result& result, const QString& name) {
        const Ledger& ledger = *result.ledger;
        const double hoursPerCycle =
            ledger.seconds / 3600 / static_cast<double>(result.time.size() - ledger.firstCycle);
        double unused = 0;
        for (std::size_t cycle = ledger.firstCycle; cycle < result.time.size(); ++cycle) {
            unused += std::max(0.0, result.poolSize[cycle] - usageIn(result, cycle)) * hoursPerCycle;
        }
        QVERIFY2(std::abs(hoursOf(ledger.unused) - unused) < 1e-3, qPrintable(name));
        for (std::size_t row = 0; row < result.groups.size(); ++row) {
            const GroupResult& group = result.groups[row];
            double belowShare = 0;
            for (std::size_t cycle = ledger.firstCycle; cycle < result.time.size(); ++cycle) {
                const bool waits = group.idleJobs[cycle] > 0;
                belowShare +=
                    waits ? std::max(0.0, group.fairShare[cycle] - group.meanUsage[cycle]) * hoursPerCycle : 0;
            }
            const double booked = hoursOf(ledger.groups[row].shortfall);
            QVERIFY2(booked > belowShare - 1e-3 && booked < ledger.groups[row].dueHours + 1e-3, qPrintable(name));
        }
    }

    std::vector<StudiedPool> m_pools;

private slots:
    void initTestCase() {
        for (std::uint64_t seed = 1; seed <= poolCount; ++seed) {
            m_pools.emplace_back(untidyPool(seed));
        }
    }

    void itAddsUpToWhatTheSeriesShow() {
        for (const StudiedPool& pool : m_pools) {
            checkThatItAddsUp(pool.result, QString::number(pool.scenario.seed));
        }
    }

    void itAddsUpUnderAnyPolicy() {
        for (std::uint64_t seed = 1; seed <= 200; ++seed) {
            const Ledger ledger = run(randomScenario(seed)).ledger.value();
            QVERIFY2(std::abs(ledger.usedHours + hoursOf(ledger.unused) - ledger.capacityHours) < 1e-3,
                     qPrintable(QString::number(seed)));
        }
    }

    void aGroupThatTheSeriesShowHarmedHasAFinding() {
        int harmed = 0;
        for (const StudiedPool& pool : m_pools) {
            for (const GroupResult& group : pool.result.groups) {
                const auto isShort = [&](std::size_t cycle) {
                    return group.idleJobs[cycle] > 0 &&
                           (group.meanUsage[cycle] < 0.8 * group.fairShare[cycle] || group.meanUsage[cycle] == 0);
                };
                const auto namesIt = [&](const Finding& each) {
                    return std::ranges::count(each.groups, group.name) > 0;
                };
                if (lasts(pool.result, isShort)) {
                    ++harmed;
                    QVERIFY2(std::ranges::any_of(pool.findings, namesIt),
                             (std::to_string(pool.scenario.seed) + " " + group.name).c_str());
                }
            }
        }
        QVERIFY(harmed > 100);
    }

    void aPoolThatTheSeriesShowIdlingHasAFinding() {
        int idling = 0;
        for (const StudiedPool& pool : m_pools) {
            const Result& result = pool.result;
            const auto idles = [&](std::size_t cycle) {
                return usageIn(result, cycle) < 0.95 * result.poolSize[cycle] &&
                       std::ranges::any_of(result.groups, [&](const auto& each) { return each.idleJobs[cycle] > 0; });
            };
            if (lasts(result, idles)) {
                ++idling;
                QVERIFY2(std::ranges::count(pool.findings, Harm::Unused, &Finding::of) > 0,
                         qPrintable(QString::number(pool.scenario.seed)));
            }
        }
        QVERIFY(idling > 25);
    }

    void nextToNothingIsUnexplained() {
        const Cause unexplained = causeOf(CauseKind::Unexplained);
        for (const StudiedPool& pool : m_pools) {
            const Ledger& ledger = *pool.result.ledger;
            QVERIFY2(shortfallOf(ledger, unexplained) + hoursOf(ledger.unused, unexplained) <=
                         0.02 * (shortfallOf(ledger) + hoursOf(ledger.unused)),
                     qPrintable(QString::number(pool.scenario.seed)));
        }
    }

    void aSoundPoolStaysQuiet() {
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            const StudiedPool pool(soundPool(seed));
            QVERIFY2(pool.findings.empty(), qPrintable(QString::number(seed) + " " + pool.summary()));
        }
    }

    /// Another cause may lie behind the first and take its place, so the series are asked only for most findings.
    void takingACauseAwayRemovesMostOfItsAmount() {
        std::set<CauseKind> tried;
        int count = 0;
        int seenInTheSeries = 0;
        for (const StudiedPool& pool : m_pools) {
            for (const Finding& finding : pool.findings) {
                const auto mended =
                    finding.cause.valid() ? without(pool.scenario, kindOf(finding.cause)) : std::nullopt;
                if (!mended) {
                    continue;
                }
                const Result after = run(*mended);
                const auto amountIn = [&](const Ledger& ledger) {
                    return finding.of == Harm::Unused ? hoursOf(ledger.unused, finding.cause)
                                                      : shortfallOf(ledger, finding.cause);
                };
                QVERIFY2(amountIn(*after.ledger) < amountIn(*pool.result.ledger) / 2,
                         (std::to_string(pool.scenario.seed) + " " + finding.message).c_str());
                tried.insert(kindOf(finding.cause));
                ++count;
                seenInTheSeries += harmIn(pool.result, finding) - harmIn(after, finding) > finding.hours / 2 ? 1 : 0;
            }
        }
        QVERIFY(tried.size() >= 7);
        QVERIFY2(4 * seenInTheSeries > 3 * count, qPrintable(QString("%1 of %2").arg(seenInTheSeries).arg(count)));
    }

    void noFixMakesTheVerdictWorseWithOtherSeeds() {
        const auto lossOf = [](Scenario scenario, std::uint64_t seed) {
            scenario.seed = seed;
            const Ledger ledger = run(scenario).ledger.value();
            double loss = hoursOf(ledger.unused) + ledger.lostWork.hours;
            // A greater share than the machines can serve is no loss to the group.
            for (const GroupLedger& group : ledger.groups) {
                for (const auto& [cause, shortfall] : group.shortfall) {
                    loss += isBeyondReach(cause) ? 0 : shortfall.hours;
                }
            }
            return loss;
        };
        int count = 0;
        for (const StudiedPool& pool : std::span(m_pools).first(40)) {
            const double most =
                std::max({lossOf(pool.scenario, 1001), lossOf(pool.scenario, 1002), lossOf(pool.scenario, 1003)});
            const auto all = findFixes(pool.scenario, pool.result, pool.findings, FixEffort::Complete).value();
            for (const TriedFixes& tried : all) {
                for (const Fix& fix : tried.fixes) {
                    Scenario fixed = pool.scenario;
                    applyFix(fix.change, fixed.config, fixed.configChanges);
                    const double after = (lossOf(fixed, 1001) + lossOf(fixed, 1002)) / 2;
                    // A fix that only moves cores to the worse off changes the sum by chance alone.
                    const double gain = std::abs(fix.figure.change()) * pool.result.ledger->seconds / 3600;
                    QVERIFY2(after <= most + gain / 10,
                             (std::to_string(pool.scenario.seed) + " " + fix.message()).c_str());
                    ++count;
                }
            }
        }
        QVERIFY(count > 30);
    }
};

QUOTALAB_SUITE(LedgerTest)
#include "ledger_test.moc"
