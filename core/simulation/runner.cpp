#include "core/simulation/runner.h"

#include "core/simulation/run_limits.h"

namespace quotalab {

Problems Runner::run(std::int64_t cycles, const std::vector<Observer*>& observers) {
    Problems problems = checkWork(m_model, cycles);
    const auto goesOn = [&] { return !m_progress || m_progress(m_state ? m_state->cyclesDone : 0, cycles); };
    m_meter.untilStopped(goesOn, [&] {
        if (!problems.empty()) {
            return;
        }
        if (!m_state) {
            m_state.emplace(m_model, m_stored, m_meter);
        }
        m_matcher.emplace(m_state->policy->plan, m_meter);
        while (m_state->cyclesDone < cycles && (problems = runCycle(observers)).empty() && goesOn()) {
        }
    });
    if (!m_meter.refusal().empty()) {
        problems.push_back({Severity::Error, "limit", {}, m_meter.refusal()});
    }
    return problems;
}

Problems Runner::runCycle(const std::vector<Observer*>& observers) {
    State& state = *m_state;
    m_meter.enter(Phase::Preparing);
    if (auto changed = m_model.changeIn(state.cyclesDone, *state.policy, m_meter)) {
        reconfigure(std::move(changed));
    }

    m_meter.enter(Phase::Pool);
    advanceTo(state.nextCycleAt);
    state.nextCycleAt += static_cast<Seconds>(state.policy->settings.negotiator.interval);
    if (state.negotiator.slotAds().lapse()) {
        state.pool.startds.markAllChanged();
    }
    sendSlotAds();
    pool().settleWeights();
    const std::vector<SubmitterAd> submitterAds = state.pool.schedds.advertise(state.now);

    NegotiationTrace* trace = nullptr;
    for (Observer* observer : observers) {
        if (NegotiationTrace* wanted = observer->beforeNegotiating(state, *m_matcher)) {
            trace = wanted;
        }
    }
    const CycleOutcome outcome =
        state.negotiator.negotiate(submitterAds, state.pool.schedds.queues(), *m_matcher, trace);
    state.pool.startds.recycleIds();
    m_meter.countMatches(std::ssize(outcome.matches));

    m_meter.enter(Phase::Starting);
    pool().start(outcome.matches);
    sendSlotAds();
    ++state.cyclesDone;

    for (Observer* observer : observers) {
        m_meter.enter(Phase::Recording);
        if (Problems problems = observer->afterCycle(state, outcome, *m_matcher); !problems.empty()) {
            return problems;
        }
    }
    return {};
}

/// Does what condor_reconfig does: jobs, claims, priorities and priority factors stay.
void Runner::reconfigure(std::shared_ptr<const Policy> policy) {
    const std::shared_ptr<const Policy> old = std::exchange(m_state->policy, std::move(policy));
    m_matcher.emplace(m_state->policy->plan, m_meter);
    m_matcher->setTime(m_state->now);
    m_state->negotiator.reconfigure(m_state->policy->plan);
    pool().reconfigure(old->plan.tree);
}

/// Lets all happen that is due up to and including `time`.
void Runner::advanceTo(Seconds time) {
    EventQueue& events = m_state->pool.events;
    Pool daemons = pool();
    while (!events.empty() && events.top().time <= time) {
        m_meter.tick();
        const Event event = events.top();
        events.pop();
        m_matcher->setTime(event.time);
        if (event.kind == EventKind::NegotiatorCrash) {
            m_state->negotiator.restart(m_model.scenario().syncEveryRecord);
            m_state->pool.startds.markAllChanged();
        } else {
            daemons.handle(event);
        }
    }
    m_state->now = time;
    m_matcher->setTime(time);
}

/// Does the collector's part: the negotiator gets the ad of every slot that has changed.
void Runner::sendSlotAds() {
    Startds& startds = m_state->pool.startds;
    SlotAds& ads = m_state->negotiator.slotAds();
    const std::vector<SlotId> changed = startds.takeChanged();
    for (std::size_t index = 0; index < changed.size(); ++index) {
        const SlotId id = changed[index];
        const SlotId later = soonAfter(changed, index);
        startds.prefetch(later);
        ads.prefetch(later);
        ads.update(id, startds.exists(id) ? &startds[id] : nullptr, *m_matcher);
    }
    if (!ads.totalsAreExact()) {
        ads.recount(startds.inPoolOrder());
    }
}

} // namespace quotalab
