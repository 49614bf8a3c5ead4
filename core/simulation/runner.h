#pragma once

#include "core/simulation/state.h"

namespace quotalab {

/// Watches a run, and never changes it. The series, the trace, the checkpoints and the accountant's store are these.
///
/// A run is counted in cycles, one to each NEGOTIATOR_INTERVAL of the shown negotiator. With real timing, or several
/// negotiators, an interval can have more negotiations than that one. Any problem that is returned ends the run.
class Observer {
public:
    virtual ~Observer() = default;

    /// Whether the negotiators should note their decisions in the interval that is about to begin. The shown one does
    /// so only in its first negotiation.
    virtual bool wantsTraces(const State& /*state*/) const { return false; }
    /// Sees the pool as the shown negotiator is about to, in its first negotiation of an interval.
    virtual void beforeCycle(const State& /*state*/, Matcher& /*matcher*/) {}
    /// Sees every negotiation, once its matches have started.
    virtual Problems afterNegotiating(const State& /*state*/, const CycleOutcome& /*outcome*/, Meter& /*meter*/) {
        return {};
    }
    /// Sees the pool once all that negotiate at the instant of beforeCycle() have. There is a matcher for each.
    virtual void afterCycle(const State& /*state*/, std::span<Matcher> /*matchers*/) {}
    /// Sees the pool at the end of the interval, which lasted so long. State::cyclesDone counts it already.
    virtual void afterInterval(const State& /*state*/, Seconds /*length*/) {}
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
    Problems runInterval(const std::vector<Observer*>& observers);
    Problems negotiate(std::size_t negotiator, bool withTrace, const std::vector<Observer*>& observers);
    void takeUpPolicy();
    void reconfigure(std::shared_ptr<const Policy> policy);
    /// Lets all happen that is due up to the next negotiation, or up to `end`, and returns which time that is.
    Seconds advance(Seconds end);
    void setTime(Seconds time);
    void refreshSlotAds();
    void sendSlotAds();
    Pool pool() { return {m_model.scenario(), *m_state->policy, m_state->pool, m_matchers.front()}; }

    const Model& m_model;
    Progress m_progress;
    Meter m_meter;
    StoredAccountant m_stored;
    std::optional<State> m_state;
    std::vector<Matcher> m_matchers; ///< Each negotiator has one.
};

} // namespace quotalab
