#pragma once

#include "core/simulation/queue_ages.h"
#include "core/simulation/result.h"
#include "core/simulation/simulation.h"

#include <map>

namespace quotalab {

/// Collects a simulation's figures into series.
class Recorder {
public:
    /// The simulation must outlive it.
    Recorder(const Simulation& simulation, std::size_t cycles, bool withSubmitters);

    /// After each reconfiguring. A group has zeros in the cycles in which it does not exist.
    void followTree();

    /// After each step.
    void record(const CycleOutcome& outcome);

    const Result& soFar() const { return m_result; }
    Result take();

private:
    Series zerosSoFar() const;
    GroupResult& groupOf(SubmitterId submitter);
    void recordUsage(SubmitterId submitter);
    void recordQueue(SubmitterId submitter);
    bool isHeldByOwnLimits(BatchId batch) const;
    void recordFairShares(double poolSize);

    const Simulation& m_simulation;
    const Market& m_market;
    std::size_t m_cycles;
    Result m_result;
    Table<GroupId, std::size_t> m_rows; ///< In Result::groups.
    std::map<std::string, std::size_t> m_rowsByLowerName;
    Table<BatchId, QueueAges> m_ages;
};

} // namespace quotalab
