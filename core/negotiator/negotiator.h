#pragma once

#include "core/negotiator/rounds.h"
#include "core/negotiator/trace.h"

namespace quotalab {

/// What a negotiator decided in one cycle.
struct CycleOutcome {
    std::size_t negotiator = 0; ///< The runner fills in its index in State::negotiators.
    double poolSize = 0;
    Shares firstRound;          ///< It is empty without groups.
    std::vector<Match> matches; ///< They are in the order made.
    MatchChanges matchRecords;
    std::vector<SubmitterAd> submitterAds{}; ///< It went by these.
    std::optional<NegotiationTrace> trace{};
};

/// This is HTCondor's negotiator between two cycles: its accountant, its copy of the slots' ads and what it remembers
/// of the groups. It is a value. docs/negotiation.md has the rules.
class Negotiator {
public:
    /// The plan must outlive it and its copies, or last until reconfigure(). The accountant must be of that plan.
    Negotiator(const MatchPlan& plan, Accountant accountant, AllocationRules rules);

    /// The caller must bring these up to date before each cycle.
    SlotAds& slotAds() { return m_slotAds; }
    const SlotAds& slotAds() const { return m_slotAds; }

    double nextCycleAt() const { return m_nextCycleAt; }
    /// Brings the next cycle forward, as a submission does, but not into the NEGOTIATOR_CYCLE_DELAY after the last.
    void reschedule(double now);

    /// Runs a cycle at the matcher's time for the queues that have idle or running jobs. A matched job leaves its
    /// queue, and the caller must start it. With `withTrace`, it notes its decisions.
    CycleOutcome negotiate(std::vector<SubmitterAd> ads, Queues& queues, Matcher& matcher, bool withTrace);

    /// Forgets all but the accountant's synced records, as in a crash. Every slot's ad must then be sent again.
    void restart(bool matchRecordsSurvive);

    /// Takes new settings, under which every slot's ad must be sent again. As in HTCondor, a cycle follows at once, and
    /// no group then remembers when it was last served.
    void reconfigure(const MatchPlan& plan, double now);

    const MatchPlan& plan() const { return *m_plan; }
    const Accountant& accountant() const { return m_accountant; }
    const ConcurrencyCounts& concurrency() const { return m_concurrency; }
    PoolMeasure pool() const { return m_slotAds.measure(m_plan->settings.useSlotWeights); }

private:
    void reconcile();

    const MatchPlan* m_plan;
    AllocationRules m_rules;
    Accountant m_accountant;
    SlotAds m_slotAds;
    ConcurrencyCounts m_concurrency;
    Table<GroupId, GroupHistory> m_histories;
    Table<GroupId, double> m_quotas; ///< The last cycle left them so. There are none before the first.
    std::optional<double> m_lastCycle;
    double m_nextCycleAt = 0;
    std::size_t m_matchesExpected = 0;
};

} // namespace quotalab
