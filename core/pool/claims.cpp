// This is the part of Pool that takes a claim from its match to its release.

#include "core/match/names.h"
#include "core/pool/pool.h"

#include <cmath>

namespace quotalab {

void Pool::claim(SlotId id, const Match& match) {
    Slot& slot = m_startds.edit(id);
    slot.claim = {.claimant = m_catalogue.jobOf(match.request).claimant,
                  .turn = match.turn,
                  .autoregroup = match.serving.autoregroup,
                  .currentRank = match.slotRank};
    slot.stateSince = now();
    Occupancy& occupancy = m_startds.occupancy(id);
    occupancy.firstRank = match.slotRank;
    occupancy.isBackfill = slot.isDraining;
    assignJob(id, match.request, m_startDelay);
    if (m_startDelay <= 0) {
        runJob(id);
    }
    if (slot.isDraining) {
        followDrain(m_startds.machineOf(id));
    }
}

/// Without a delay, the caller must run the job.
void Pool::assignJob(SlotId id, RequestId request, Seconds delay) {
    Slot& slot = m_startds.edit(id);
    slot.state = delay > 0 ? SlotState::Starting : SlotState::Busy;
    slot.activitySince = now();
    slot.retirementTime = 0;
    Occupancy& occupancy = m_startds.occupancy(id);
    occupancy.job = request;
    occupancy.weight = m_matcher.weightOf(slot);
    m_state.weightsAreExact &= isWholeWeight(occupancy.weight) && !m_matcher.factsMayLapse();
    m_schedds.assign(request, shareOf(id), now(), m_state.events);
    if (delay > 0) {
        setTimer(id, now() + delay);
    }
}

void Pool::runJob(SlotId id, Seconds age, std::optional<Seconds> retirementTime) {
    Slot& slot = m_startds.edit(id);
    slot.state = SlotState::Busy;
    slot.activitySince = now() - age;
    slot.retirementTime = retirementTime ? wholeSeconds(*retirementTime) : retirementTimeOf(id);
    const Seconds runtime = m_schedds.start(m_startds.occupancy(id).job, shareOf(id), now());
    setTimer(id, now() + (runtime - (age > 0 ? std::fmod(age, runtime) : 0)));
    if (slot.isDraining && !m_startds.occupancy(id).isBackfill) {
        retire(id);
    }
}

void Pool::stopJob(SlotId id, JobEnd end) {
    const RequestId job = std::exchange(m_startds.occupancy(id).job, {});
    if (!job.valid()) {
        return;
    }
    const Slot& slot = m_startds[id];
    m_schedds.stop(job, shareOf(id), end, slot.runsJob() ? std::optional(now() - slot.activitySince) : std::nullopt,
                   now());
    if (slot.state == SlotState::Retiring) {
        setSuccessor(id, std::nullopt);
        m_state.retirements.erase(id);
    }
}

void Pool::endJob(SlotId id, JobEnd end) {
    if (m_startds[id].claim.preemptor.valid()) {
        const Match successor = *std::exchange(m_state.retirements.at(id).successor, std::nullopt);
        m_schedds.awaitRetirement(successor.request, -1);
        stopJob(id, end);
        claim(id, successor);
        return;
    }
    stopJob(id, end);
    if (end == JobEnd::Finished && !m_startds[id].isDraining && reuseClaim(id)) {
        return;
    }
    if (m_scenario.stale.slotAds <= 0 || m_startds[id].isDraining) {
        release(id);
        return;
    }
    Slot& slot = m_startds.edit(id);
    slot.state = SlotState::Idle;
    slot.activitySince = now();
    slot.retirementTime = 0;
    setTimer(id, now() + m_scenario.stale.slotAds);
}

bool Pool::reuseClaim(SlotId id) {
    const Slot& slot = m_startds[id];
    const Seconds worklife =
        secondsOf(m_policy.settings.startd.claimWorklife, names::claimWorklife, id, {}).value_or(-1);
    if (worklife >= 0 && now() - slot.stateSince >= worklife) {
        return false;
    }
    const Claimant& claimant = m_catalogue.claimants[slot.claim.claimant];
    const ScheddSettings& schedd = m_schedds.settingsOf(claimant.queue);
    Queues::Terms terms{.limitsText = std::nullopt, .leastRank = m_startds.occupancy(id).firstRank};
    if (schedd.recyclingConsidersLimits) {
        terms.limitsText = schedd.remembersClaimLimits ? std::string_view(claimant.limitsText) : "";
    }
    const RequestId next = m_schedds.queues().nextJob(claimant.queue, slot, terms, m_matcher);
    if (!next.valid()) {
        return false;
    }
    m_schedds.queues().takeForSlot(next);
    const double rank = m_matcher.slotRank(next, slot).value_or(0);
    Claim& reused = m_startds.edit(id).claim;
    reused.claimant = m_catalogue.jobOf(next).claimant;
    reused.currentRank = rank;
    assignJob(id, next, m_reuseDelay);
    if (m_reuseDelay <= 0) {
        runJob(id);
    }
    return true;
}

void Pool::release(SlotId id) {
    const SlotId drainingMachine = m_startds[id].isDraining ? m_startds.machineOf(id) : SlotId();
    unclaim(id);
    if (drainingMachine.valid()) {
        followDrain(drainingMachine);
    }
}

void Pool::unclaim(SlotId id) {
    if (m_startds[id].isDynamic()) {
        m_startds.dissolve(id);
    } else {
        Slot& slot = m_startds.edit(id);
        slot.state = SlotState::Unclaimed;
        slot.claim = {};
        slot.stateSince = slot.activitySince = now();
        slot.retirementTime = 0;
    }
}

void Pool::setTimer(SlotId slot, Seconds time) {
    // Where jobs are preempted again and again, most are spared an event of their own.
    Occupancy& occupancy = m_startds.occupancy(slot);
    occupancy.dueAt = time;
    if (time < occupancy.eventAt) {
        occupancy.eventAt = time;
        m_state.events.push({.time = time,
                             .kind = EventKind::SlotTimer,
                             .position = m_startds[slot].position,
                             .subject = static_cast<std::uint32_t>(slot.index()),
                             .number = ++occupancy.eventNumber});
    }
}

void Pool::wake(SlotId slot, std::uint32_t eventNumber) {
    Occupancy& occupancy = m_startds.occupancy(slot);
    if (occupancy.eventNumber != eventNumber) {
        return;
    }
    occupancy.eventAt = Occupancy().eventAt;
    if (occupancy.dueAt > now()) {
        setTimer(slot, occupancy.dueAt);
        return;
    }
    const auto isRemoved = [&] { return m_schedds.progress(m_catalogue.requests[occupancy.job].batch).isRemoved; };
    switch (m_startds[slot].state) {
    case SlotState::Starting:
        return isRemoved() ? endJob(slot, JobEnd::Finished) : runJob(slot);
    case SlotState::Busy:
        return endJob(slot, JobEnd::Finished);
    case SlotState::Retiring:
        return endJob(slot, m_state.retirements.at(slot).finishesAt <= now() || isRemoved() ? JobEnd::Finished
                                                                                            : JobEnd::Evicted);
    case SlotState::Idle:
        return release(slot);
    case SlotState::Unclaimed:
        if (m_startds[slot].isDraining && m_startds.dynamicSlotsOf(slot).empty()) {
            endDrain(slot);
        }
    }
}

std::optional<double> Pool::secondsOf(const SlotSeconds& knob, const classad::Name& attribute, SlotId slot,
                                      RequestId job) const {
    const classad::Expression* own =
        m_catalogue.hasOwnStartdPolicies ? m_catalogue.machineOf(m_startds[slot]).ad.get(attribute) : nullptr;
    if (own == nullptr && knob.constant) {
        return knob.constant;
    }
    const classad::Expression& expression = own != nullptr ? *own : knob.expression;
    const std::optional<double> seconds = expression.literal() != nullptr
                                              ? expression.literal()->number()
                                              : m_matcher.pair(m_startds[slot], job).evaluate(expression).number();
    return seconds && !std::isnan(*seconds) ? std::optional(std::trunc(*seconds)) : std::nullopt;
}

} // namespace quotalab
