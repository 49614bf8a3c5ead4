#pragma once

#include "core/negotiator/negotiator.h"
#include "core/simulation/pool.h"

namespace quotalab {

/// A scenario in mid-run, one cycle at a time. simulate() is the usual way to drive one.
class Simulation {
public:
    /// The scenario must have passed checkScenario() and outlive it. The settings are those of its config, without
    /// errors. `stored` is what the accountant starts from.
    Simulation(const Scenario& scenario, Settings settings, const StoredAccountant& stored = {},
               MatchStrategy strategy = MatchStrategy::Classes);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// Advances to the next cycle, negotiates, and starts its matches.
    CycleOutcome step() { return negotiate(advance(), nullptr); }

    /// The two halves of a step, for a look at the pool as the negotiator finds it. `trace` may be null.
    std::span<const SubmitterAd> advance();
    CycleOutcome negotiate(std::span<const SubmitterAd> ads, NegotiationTrace* trace);

    /// Between two steps, does what condor_reconfig does: jobs, claims, priorities and priority factors stay, and so
    /// does UID_DOMAIN. The next cycle still comes after the old interval.
    void reconfigure(Settings settings);

    const Market& market() const { return m_market; }
    const ScenarioAds& ads() const { return m_ads; }
    const Pool& pool() const { return m_pool; }
    const Negotiator& negotiator() const { return m_negotiator; }
    /// The weight of the slots that run its jobs or, without slot weights, their number.
    double usageOf(SubmitterId submitter) const {
        const Running& running = m_pool.execution().running(submitter);
        return m_settings.negotiator.useSlotWeights ? running.weight : static_cast<double>(running.jobs);
    }

private:
    const Scenario& m_scenario;
    MatchStrategy m_strategy;
    Settings m_settings;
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
    std::set<Seconds> m_crashes{m_scenario.negotiatorCrashes.begin(), m_scenario.negotiatorCrashes.end()}; ///< To come.
    Seconds m_nextCycleTime = 0;
};

} // namespace quotalab
