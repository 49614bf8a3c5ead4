#pragma once

#include "core/accountant/commit.h"
#include "core/simulation/queue_ages.h"
#include "core/simulation/result.h"
#include "core/simulation/runner.h"

#include <map>

namespace quotalab {

/// Collects a run's figures into the series of a Result.
class Recorder final : public Observer {
public:
    /// It makes room for a run of so many cycles.
    Recorder(const Model& model, std::int64_t cycles, std::int64_t cyclesPerEntry, bool withSubmitters);

    /// Adds what the accountant's store went through in the cycle that is about to be recorded.
    void add(const StoreTally& tally);
    Problems afterCycle(const State& state, const CycleOutcome& outcome, Matcher& matcher) override;

    /// Whether the last entry covers all of its cycles, so that soFar() has its means.
    bool endsAnEntry() const { return m_cyclesInEntry == 0; }
    const Result& soFar() const { return m_result; }
    /// The state is that in which the run ended, if it has one.
    Result take(const std::optional<State>& state);

private:
    // These hold the sums over the cycles of the entry that is being collected.
    struct PoolSums {
        double poolSize = 0;
        double idle = 0;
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
    };
    struct SubmitterSums {
        double matches = 0;
        double usage = 0;
        double priority = 0;
    };

    Series zerosSoFar() const;
    void followTree(const GroupTree& tree);
    void closeEntry();
    void recordQueue(const State& state, QueueId queue, GroupSums& group, double& demand);

    Result m_result;
    std::size_t m_entries;
    std::int64_t m_cyclesInEntry = 0;
    PoolSums m_pool;
    std::vector<GroupSums> m_groups;
    Table<SubmitterId, SubmitterSums> m_submitters;
    std::shared_ptr<const Policy> m_policy;
    Table<GroupId, std::size_t> m_rows; ///< These are indexes in Result::groups.
    std::map<std::string, std::size_t> m_rowsByLowerName;
    Table<BatchId, QueueAges> m_ages;
};

} // namespace quotalab
