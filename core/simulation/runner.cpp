#include "core/simulation/runner.h"

#include "core/simulation/run_limits.h"

#include <algorithm>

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
        takeUpPolicy();
        while (m_state->cyclesDone < cycles && (problems = runInterval(observers)).empty() && goesOn()) {
        }
    });
    if (!m_meter.refusal().empty()) {
        problems.push_back({Severity::Error, "limit", {}, m_meter.refusal()});
    }
    return problems;
}

Problems Runner::runInterval(const std::vector<Observer*>& observers) {
    State& state = *m_state;
    m_meter.enter(Phase::Preparing);
    if (auto changed = m_model.changeIn(state.cyclesDone, *state.policy, m_meter)) {
        reconfigure(std::move(changed));
    }
    pool().beginInterval();
    const auto length = static_cast<Seconds>(state.policy->settings.negotiator.interval);
    const Seconds end = state.intervalStart + length;
    const bool withTraces = std::ranges::any_of(observers, [&](Observer* each) { return each->wantsTraces(state); });
    for (bool hadCycle = false; advance(end) < end;) {
        const bool isCycle = state.negotiator().nextCycleAt() <= state.now && !std::exchange(hadCycle, true);
        refreshSlotAds();
        for (Observer* observer : isCycle ? observers : std::vector<Observer*>()) {
            observer->beforeCycle(state, m_matchers.front());
        }
        for (std::size_t index = 0; index < state.negotiators.size(); ++index) {
            if (state.negotiators[index].nextCycleAt() > state.now) {
                continue;
            }
            if (Problems problems = negotiate(index, withTraces && (isCycle || index > 0), observers);
                !problems.empty()) {
                return problems;
            }
        }
        for (Observer* observer : isCycle ? observers : std::vector<Observer*>()) {
            m_meter.enter(Phase::Recording);
            observer->afterCycle(state, m_matchers);
        }
    }
    ++state.cyclesDone;
    state.intervalStart = end;
    m_meter.enter(Phase::Recording);
    for (Observer* observer : observers) {
        observer->afterInterval(state, length);
    }
    return {};
}

Problems Runner::negotiate(std::size_t negotiator, bool withTrace, const std::vector<Observer*>& observers) {
    State& state = *m_state;
    Schedds& schedds = state.pool.schedds;
    m_meter.enter(Phase::Pool);
    CycleOutcome outcome = state.negotiators[negotiator].negotiate(schedds.advertise(state.now), schedds.queues(),
                                                                   m_matchers[negotiator], withTrace);
    outcome.negotiator = negotiator;
    if (negotiator == 0) {
        state.pool.startds.recycleIds();
    }
    m_meter.countMatches(std::ssize(outcome.matches));

    m_meter.enter(Phase::Starting);
    const std::vector<ScheddId> satisfied = schedds.satisfiedAfter(outcome.submitterAds);
    pool().start(outcome.matches);
    // Jobs materialize in place of those that have started.
    advance(state.now);
    for (const ScheddId schedd : satisfied) {
        schedds.sendAds(schedd, state.now);
    }
    sendSlotAds();

    for (Observer* observer : observers) {
        m_meter.enter(Phase::Recording);
        if (Problems problems = observer->afterNegotiating(state, outcome, m_meter); !problems.empty()) {
            return problems;
        }
    }
    return {};
}

void Runner::takeUpPolicy() {
    m_matchers.clear();
    for (std::size_t index = 0; index < m_state->negotiators.size(); ++index) {
        m_matchers.emplace_back(m_state->policy->planAt(index), m_meter);
    }
    setTime(m_state->now);
}

/// Does what condor_reconfig does: jobs, claims, priorities and priority factors stay.
void Runner::reconfigure(std::shared_ptr<const Policy> policy) {
    const std::shared_ptr<const Policy> old = std::exchange(m_state->policy, std::move(policy));
    takeUpPolicy();
    for (std::size_t index = 0; index < m_state->negotiators.size(); ++index) {
        m_state->negotiators[index].reconfigure(m_state->policy->planAt(index), m_state->now);
    }
    pool().reconfigure(*old);
}

Seconds Runner::advance(Seconds end) {
    m_meter.enter(Phase::Pool);
    std::vector<Negotiator>& negotiators = m_state->negotiators;
    const auto nextStop = [&] {
        return std::min(end, std::ranges::min_element(negotiators, {}, &Negotiator::nextCycleAt)->nextCycleAt());
    };
    EventQueue& events = m_state->pool.events;
    Pool daemons = pool();
    Seconds stop = nextStop();
    while (!events.empty() && events.top().time <= stop) {
        m_meter.tick();
        const Event event = events.top();
        events.pop();
        m_matchers.front().setTime(event.time);
        if (event.kind == EventKind::NegotiatorCrash) {
            negotiators.front().restart(m_model.scenario().syncEveryRecord);
            m_state->pool.startds.markAllChanged();
        } else if (daemons.handle(event) && m_model.scenario().timing) {
            for (Negotiator& negotiator : negotiators) {
                negotiator.reschedule(event.time);
            }
            stop = nextStop();
        }
    }
    setTime(stop);
    return stop;
}

void Runner::setTime(Seconds time) {
    m_state->now = time;
    for (Matcher& matcher : m_matchers) {
        matcher.setTime(time);
    }
}

/// Sends the ads of the slots that have changed, and of those that only the passing of time has.
void Runner::refreshSlotAds() {
    Startds& startds = m_state->pool.startds;
    for (Negotiator& negotiator : m_state->negotiators) {
        if (negotiator.slotAds().lapse()) {
            startds.markAllChanged();
        }
        for (const SlotId retired : negotiator.slotAds().takeRetired(m_state->now)) {
            startds.edit(retired);
        }
    }
    sendSlotAds();
    pool().settleWeights();
}

/// Does the collector's part: each negotiator gets the ad of every slot that has changed.
void Runner::sendSlotAds() {
    Startds& startds = m_state->pool.startds;
    const std::vector<SlotId> changed = startds.takeChanged();
    for (std::size_t negotiator = 0; negotiator < m_matchers.size(); ++negotiator) {
        SlotAds& ads = m_state->negotiators[negotiator].slotAds();
        for (std::size_t index = 0; index < changed.size(); ++index) {
            const SlotId id = changed[index];
            const SlotId later = soonAfter(changed, index);
            startds.prefetch(later);
            ads.prefetch(later);
            ads.update(id, startds.exists(id) ? &startds[id] : nullptr, m_matchers[negotiator]);
        }
        if (!ads.totalsAreExact()) {
            ads.recount(startds.inPoolOrder());
        }
    }
}

} // namespace quotalab
