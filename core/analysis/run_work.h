#pragma once

#include "core/scenario/scenario.h"
#include "core/simulation/result.h"

namespace quotalab {

/// This estimates what it costs to repeat a run, or a part of it, from what the run counted. The unit of work is about
/// a microsecond. Unlike a measured time it repeats exactly, so what fits in a budget is the same on every machine.
class RunWork {
public:
    /// The result must have a cycle. Without Result::profile, the work of evaluating expressions is left out.
    RunWork(const Scenario& scenario, const Result& result);

    /// The work of making the matches of one cycle.
    static double ofMatchesIn(const Result& result, std::size_t cycle);

    /// The work of reading the config once.
    double ofConfig() const { return m_config; }
    /// The work of reading the config and building the pool.
    double ofSetup() const { return m_setup; }
    /// The work of a run of so many cycles, with its setup. It may be longer than the one that was counted.
    double ofCycles(std::size_t cycles) const;
    double ofWholeRun() const { return m_upToCycle.back(); }

private:
    double m_config;
    double m_setup;
    Series m_upToCycle;
};

} // namespace quotalab
