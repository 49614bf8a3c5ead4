#pragma once

#include "core/simulation/result.h"
#include "core/simulation/simulation.h"

namespace quotalab {

/// Collects a simulation's figures into series.
class Recorder {
public:
    /// The simulation must outlive it.
    Recorder(const Simulation& simulation, std::size_t cycles);

    /// After each reconfiguring. A group has zeros in the cycles in which it does not exist.
    void followTree();

    /// After each step.
    void record(const CycleOutcome& outcome);

    Result take() { return std::move(m_result); }

private:
    Series zerosSoFar() const;

    const Simulation& m_simulation;
    std::size_t m_cycles;
    Result m_result;
    Table<GroupId, std::size_t> m_rows; ///< In Result::groups.
    std::map<std::string, std::size_t> m_rowsByLowerName;
};

} // namespace quotalab
