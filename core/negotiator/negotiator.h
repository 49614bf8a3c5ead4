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

private:
    void reconcile();
    PoolMeasure measurePool() const;

    Market m_market;
    ConcurrencyCounts m_concurrency;
    Table<GroupId, double> m_lastServed;
    std::optional<double> m_lastCycle;
};

} // namespace quotalab
