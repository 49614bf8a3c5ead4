#pragma once

#include "core/negotiator/concurrency.h"
#include "core/negotiator/cycle.h"
#include "core/quota/share.h"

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
    explicit Negotiator(const Market& market);

    /// Runs a cycle at the present moment, on refreshed slots, for the submitters with idle or running jobs. A matched
    /// job leaves its queue and a matched slot the offers: the caller must start every match before the next cycle.
    CycleOutcome negotiate(std::span<const SubmitterAd> ads);

    /// After the settings and the tree have changed. As in HTCondor, no group remembers when it was last served.
    /// `newIds` gives each group of the old tree its id in the new one.
    void reconfigure(const Table<GroupId, GroupId>& newIds);

private:
    void reconcile();
    PoolMeasure measurePool() const;

    Market m_market;
    ConcurrencyCounts m_concurrency;
    Table<GroupId, double> m_lastServed;
    std::optional<double> m_lastCycle;
};

} // namespace quotalab
