#pragma once

#include "core/accountant/commit.h"
#include "core/simulation/group_rows.h"
#include "core/simulation/result.h"
#include "core/simulation/runner.h"
#include "core/simulation/totals_recorder.h"

namespace quotalab {

/// Collects a run's figures into the series of a Result.
class Recorder final : public Observer {
public:
    /// It makes room for a run of so many cycles.
    Recorder(const Model& model, std::int64_t cycles, std::int64_t cyclesPerEntry, bool withSubmitters);

    /// Adds what the accountant's store went through in the interval that is being recorded.
    void add(const StoreTally& tally);
    Problems afterNegotiating(const State& state, const CycleOutcome& outcome, Meter& meter) override;
    void afterCycle(const State& state, std::span<Matcher> matchers) override;
    void afterInterval(const State& state, Seconds length) override;

    /// Whether the last entry covers all of its cycles, so that soFar() has its means.
    bool endsAnEntry() const { return m_cyclesInEntry == 0; }
    const Result& soFar() const { return m_result; }
    /// The state is that in which the run ended, if it has one. An entry whose last interval was cut short is dropped.
    Result take(const std::optional<State>& state);

private:
    // These hold the sums over the cycles of the entry that is being collected.
    struct PoolSums {
        double poolSize = 0;
        double idle = 0;
        double draining = 0;
        StoreTally store;
    };
    struct GroupSums {
        double quota = 0;
        double requested = 0;
        double allocated = 0;
        double usage = 0;
        double demand = 0;
        double fairShare = 0;
        double matches = 0;
        double idleJobs = 0;
        double secondsWaited = 0;
        double meanUsage = 0;
        double lostWork = 0;
    };
    struct SubmitterSums {
        double matches = 0;
        double usage = 0;
        double priority = 0;
        double meanUsage = 0;
        double finished = 0;
        double evicted = 0;
    };

    Series zerosSoFar() const;
    void followPolicy(const std::shared_ptr<const Policy>& policy);
    void closeEntry();
    /// Returns what the queue's idle jobs would add to its usage.
    double recordIdleJobs(const State& state, QueueId queue, GroupSums& group);
    void recordShares(const State& state, double poolSize, const std::vector<double>& demand);

    Result m_result;
    std::size_t m_entries;
    std::int64_t m_cyclesInEntry = 0;
    bool m_isInInterval = false;
    Seconds m_entryStart = 0;
    GroupRows m_rows;
    // These have each negotiator's latest.
    std::vector<Shares> m_firstRounds;
    std::vector<double> m_poolSizes;
    PoolSums m_pool;
    std::vector<GroupSums> m_groups;
    Table<SubmitterId, SubmitterSums> m_submitters;
    double m_poolSize = 0; ///< This is the latest cycle's.
    TotalsRecorder m_totals;
};

} // namespace quotalab
