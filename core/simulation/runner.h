#pragma once

#include "core/simulation/state.h"

namespace quotalab {

/// Watches a run, and never changes it. The series, the trace, the checkpoints and the accountant's store are these.
class Observer {
public:
    virtual ~Observer() = default;

    /// Sees the pool as the negotiator is about to. It may return a trace for the negotiator to fill in.
    virtual NegotiationTrace* beforeNegotiating(const State& /*state*/, Matcher& /*matcher*/) { return nullptr; }
    /// Sees the pool once the cycle's matches have started. Any problem that it returns ends the run.
    virtual Problems afterCycle(const State& state, const CycleOutcome& outcome, Matcher& matcher) = 0;
};

/// Takes a model's state from cycle to cycle. Every run goes through here, and so does stopping one.
class Runner {
public:
    /// The model must outlive it. `progress` is told of each cycle, and is also asked now and then within a long one.
    Runner(const Model& model, Progress progress) : m_model(model), m_progress(std::move(progress)) {}

    /// Each says where run() begins. By default that is before the first cycle, with an empty accountant.
    void continueAccounts(StoredAccountant stored) { m_stored = std::move(stored); }
    void resumeFrom(const State& state) { m_state.emplace(state); }

    /// Runs until so many cycles are done or it is stopped. Once it has returned problems or been stopped, the state is
    /// of no use for going on.
    Problems run(std::int64_t cycles, const std::vector<Observer*>& observers);

    /// It has none if the run was stopped before its first cycle began.
    const std::optional<State>& state() const { return m_state; }
    Meter& meter() { return m_meter; }

private:
    Problems runCycle(const std::vector<Observer*>& observers);
    void reconfigure(std::shared_ptr<const Policy> policy);
    void advanceTo(Seconds time);
    void sendSlotAds();
    Pool pool() { return {m_model.scenario(), *m_state->policy, m_state->pool, *m_matcher}; }

    const Model& m_model;
    Progress m_progress;
    Meter m_meter;
    StoredAccountant m_stored;
    std::optional<State> m_state;
    std::optional<Matcher> m_matcher;
};

} // namespace quotalab
