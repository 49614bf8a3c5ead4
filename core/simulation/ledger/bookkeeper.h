#pragma once

#include "core/simulation/ledger/shortfalls.h"
#include "core/simulation/runner.h"

namespace quotalab {

/// Makes each cycle's entry in the ledger. It is a value, so a copy can go on from a copy of the run's state.
class Bookkeeper final : public Observer {
public:
    /// The scenario must outlive it and its copies.
    explicit Bookkeeper(const Scenario& scenario) : m_scenario(&scenario) {}

    bool wantsTraces(const State& /*state*/) const override { return true; }
    Problems afterNegotiating(const State& state, const CycleOutcome& outcome, Meter& meter) override;
    void afterCycle(const State& state, std::span<Matcher> matchers) override;
    void afterInterval(const State& state, Seconds length) override;

    /// Returns the entry of the interval that has just ended.
    const LedgerEntry& entry() const { return m_entry; }
    const GroupRows& rows() const { return m_rows; }

    /// From now on it also says of each batch that a cycle leaves idle what holds it back.
    void keepIdleBatches() { m_keepsIdleBatches = true; }
    const std::vector<IdleBatch>& idleBatches() const { return m_idleBatches; }

    /// A submitter whose multi-core jobs have nothing, in a group that has enough for them.
    struct Starving {
        SubmitterId submitter;
        std::int64_t cpus = 0;
        std::int64_t smallerMatches = 0;
    };
    const std::vector<Starving>& starving() const { return m_starving; }

private:
    void noteStarving(const CycleFacts& facts);

    const Scenario* m_scenario;
    std::shared_ptr<const Policy> m_policy;
    std::shared_ptr<const JobKinds> m_kinds;
    GroupRows m_rows;
    // These have each negotiator's latest.
    std::vector<Table<GroupId, TurnFacts>> m_turns;
    std::vector<double> m_poolSizes;
    // These are by the rows of the groups.
    std::vector<Gains> m_gains;
    std::vector<Backstory> m_stories;
    bool m_jobsCouldStart = false;
    LedgerEntry m_entry;
    bool m_keepsIdleBatches = false;
    std::vector<IdleBatch> m_idleBatches;
    std::vector<Starving> m_starving;
};

} // namespace quotalab
