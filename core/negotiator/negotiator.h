#pragma once

#include "core/negotiator/concurrency.h"
#include "core/negotiator/rounds.h"

#include <span>

namespace quotalab {

struct CycleOutcome {
    double poolSize = 0;
    Shares firstRound;          ///< Empty without groups.
    std::vector<Match> matches; ///< In the order made.
};

/// HTCondor's negotiator, cycle by cycle. docs/negotiation.md has the rules.
class Negotiator {
public:
    Negotiator(const Market& market, AllocationRules rules);

    /// Runs a cycle at the present moment, on refreshed slots, for the submitters with idle or running jobs. A matched
    /// job leaves its queue and a matched slot the offers: the caller must start every match before the next cycle.
    /// It notes its decisions in `trace`, which must be empty or null.
    CycleOutcome negotiate(std::span<const SubmitterAd> ads, NegotiationTrace* trace);

    /// After a crash: of all that it knew, only the accountant's synced records are left.
    void restart(bool matchRecordsSurvive);

    /// After the settings and the tree have changed. As in HTCondor, no group remembers when it was last served.
    /// `newIds` gives each group of the old tree its id in the new one.
    void reconfigure(const Table<GroupId, GroupId>& newIds);

    AllocationRules rules() const { return m_rules; }
    const ConcurrencyCounts& concurrency() const { return m_concurrency; }

private:
    void reconcile();
    PoolMeasure measurePool() const;

    Market m_market;
    ConcurrencyCounts m_concurrency;
    AllocationRules m_rules;
    Table<GroupId, GroupHistory> m_histories;
    std::optional<double> m_lastCycle;
};

} // namespace quotalab
