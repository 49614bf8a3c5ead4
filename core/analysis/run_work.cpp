#include "core/analysis/run_work.h"

#include <cassert>

namespace quotalab {
namespace {

// These weights are rough microseconds. Only their proportions matter on a large pool.
constexpr double workPerConfigByte = 0.15;
constexpr double workToBuildSlot = 2;
constexpr double workToBuildAd = 60;
constexpr double workToBuildGroup = 5;
constexpr double workPerEmptyCycle = 10;
constexpr double workPerGroupAndCycle = 1.8;
constexpr double workPerBatchAndCycle = 0.15;
constexpr double workPerMatch = 3;
constexpr double workPerEvaluation = 0.2;
constexpr double workPerEvaluatorStep = 0.02;

} // namespace

RunWork::RunWork(const Scenario& scenario, const Result& result)
    : m_config(workPerConfigByte * static_cast<double>(scenario.config.text.size())), m_setup(m_config),
      m_upToCycle(result.time.size()) {
    assert(!result.time.empty());
    const auto groups = static_cast<double>(result.groups.size());
    const auto batches = static_cast<double>(scenario.jobs.size());
    m_setup += workToBuildGroup * groups + workToBuildAd * batches +
               workPerMatch * static_cast<double>(scenario.claims.size());
    for (const MachineClass& machines : scenario.machines) {
        m_setup += workToBuildAd + workToBuildSlot * static_cast<double>(machines.count);
    }
    // Evaluations are cached, so most of them can fall in the first cycle. Even the shortest run is charged for all.
    const RunProfile counts = result.profile.value_or(RunProfile());
    double total = m_setup + workPerEvaluation * static_cast<double>(counts.evaluations) +
                   workPerEvaluatorStep * static_cast<double>(counts.steps);
    for (std::size_t cycle = 0; cycle < m_upToCycle.size(); ++cycle) {
        total += ofMatchesIn(result, cycle) + workPerEmptyCycle + workPerGroupAndCycle * groups +
                 workPerBatchAndCycle * batches;
        m_upToCycle[cycle] = total;
    }
}

double RunWork::ofMatchesIn(const Result& result, std::size_t cycle) {
    double matches = 0;
    for (const GroupResult& group : result.groups) {
        matches += group.matches[cycle];
    }
    return workPerMatch * matches;
}

double RunWork::ofCycles(std::size_t cycles) const {
    assert(cycles > 0);
    const double stretch = static_cast<double>(cycles) / static_cast<double>(m_upToCycle.size());
    return stretch <= 1 ? m_upToCycle[cycles - 1] : m_setup + (ofWholeRun() - m_setup) * stretch;
}

} // namespace quotalab
