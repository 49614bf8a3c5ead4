#pragma once

#include "core/simulation/result.h"
#include "core/simulation/simulation.h"

namespace quotalab {

/// Collects a simulation's figures into series.
class Recorder {
public:
    /// The simulation must outlive it.
    Recorder(const Simulation& simulation, std::size_t cycles);

    /// How many numbers a cycle adds.
    static std::size_t figuresPerCycle(const Simulation& simulation);

    /// After each step.
    void record(const CycleOutcome& outcome);

    Result take() { return std::move(m_result); }

private:
    const Simulation& m_simulation;
    Result m_result;
};

} // namespace quotalab
