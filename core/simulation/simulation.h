#pragma once

#include "core/negotiator/negotiator.h"
#include "core/simulation/pool.h"

namespace quotalab {

/// A scenario in mid-run, one cycle at a time. simulate() is the usual way to drive one.
class Simulation {
public:
    /// The scenario must have passed checkScenario(), and the settings be those of its config, without errors. Both
    /// must outlive it. `stored` is what the accountant starts from.
    Simulation(const Scenario& scenario, const Settings& settings, const StoredAccountant& stored = {},
               MatchStrategy strategy = MatchStrategy::Classes);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Advances to the next cycle, negotiates, and starts its matches.
    CycleOutcome step();

    const Market& market() const { return m_market; }
    const ScenarioAds& ads() const { return m_ads; }
    const Execution& execution() const { return m_pool.execution(); }

private:
    GroupTree m_tree;
    ScenarioAds m_ads;
    Classifier m_classifier;
    Accountant m_accountant;
    Moment m_moment;
    SlotTable m_slots;
    Matcher m_matcher;
    Queues m_queues;
    Market m_market;
    Pool m_pool;
    Negotiator m_negotiator;
    std::int64_t m_nextCycle = 0;
};

} // namespace quotalab
