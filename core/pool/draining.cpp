// This is the part of Pool that lets jobs retire and machines drain.

#include "core/match/names.h"
#include "core/pool/defrag.h"
#include "core/pool/pool.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Returns the machine's slots that are claimed.
std::vector<SlotId> claimsOn(SlotId machine, const Startds& startds) {
    const std::span<const SlotId> dynamic = startds.dynamicSlotsOf(machine);
    return startds[machine].isClaimed() ? std::vector{machine} : std::vector(dynamic.begin(), dynamic.end());
}

} // namespace

std::int32_t Pool::retirementTimeOf(SlotId slot) const {
    const RequestId job = m_startds.occupancy(slot).job;
    const Seconds offered =
        secondsOf(m_policy.settings.startd.maxJobRetirementTime, names::maxJobRetirementTime, slot, job).value_or(0);
    if (offered <= 0 || !m_catalogue.hasOwnStartdPolicies) {
        return wholeSeconds(offered);
    }
    const classad::Expression* own = m_catalogue.jobOf(job).ad.get(names::maxJobRetirementTime);
    const std::optional<double> wanted =
        own != nullptr ? m_matcher.pair(m_startds[slot], job).evaluateForJob(*own).number() : std::nullopt;
    return wholeSeconds(std::min(offered, wanted.value_or(offered)));
}

/// The startd signals a job so early that it could take all its time to vacate. Jobs are taken to leave at the signal.
Seconds Pool::evictionTimeOf(SlotId slot) const {
    const Seconds retiresAt = m_startds[slot].retiresAt();
    if (retiresAt <= now()) {
        return now();
    }
    const std::optional<double> toVacate = secondsOf(m_policy.settings.startd.maxVacateTime,
                                                     names::machineMaxVacateTime, slot, m_startds.occupancy(slot).job);
    return std::max(now(), retiresAt - std::max(0.0, toVacate.value_or(0)));
}

void Pool::retire(SlotId id) {
    const Retirement& retirement =
        m_state.retirements.try_emplace(id, m_startds.occupancy(id).dueAt, m_startds[id].claim.currentRank)
            .first->second;
    m_startds.edit(id).state = SlotState::Retiring;
    setTimer(id, std::min(retirement.finishesAt, evictionTimeOf(id)));
}

/// The slot must be retiring. A job that waited for it before goes back to its queue.
void Pool::setSuccessor(SlotId id, std::optional<Match> successor) {
    Retirement& retirement = m_state.retirements.at(id);
    if (retirement.successor) {
        m_schedds.awaitRetirement(retirement.successor->request, -1);
        m_schedds.putBack(retirement.successor->request);
    }
    Claim& held = m_startds.edit(id).claim;
    held.preemptor = {};
    held.currentRank = retirement.ownRank;
    if (successor) {
        m_schedds.awaitRetirement(successor->request, 1);
        held.preemptor = m_catalogue.jobOf(successor->request).claimant;
        held.currentRank = successor->slotRank;
    }
    retirement.successor = std::move(successor);
}

/// Lets a retiring job run to its end after all, unless it still has to make way.
void Pool::unretire(SlotId id) {
    if (const Slot& slot = m_startds[id];
        slot.state == SlotState::Retiring && !slot.isDraining && !slot.claim.preemptor.valid()) {
        m_startds.edit(id).state = SlotState::Busy;
        setTimer(id, m_state.retirements.extract(id).mapped().finishesAt);
    }
}

void Pool::drain(SlotId machine, bool isGraceful) {
    if (!m_state.drainingMachines.try_emplace(machine).second) {
        return;
    }
    m_startds.edit(machine).isDraining = true;
    for (const SlotId id : claimsOn(machine, m_startds)) {
        Slot& slot = m_startds.edit(id);
        slot.isDraining = true;
        m_startds.occupancy(id).isBackfill = false;
        if (slot.runsJob()) {
            // A policy may give a draining machine's jobs another time.
            const bool mayDiffer = !m_policy.settings.startd.maxJobRetirementTime.constant && now() > 0;
            slot.retirementTime = !isGraceful ? 0 : mayDiffer ? retirementTimeOf(id) : slot.retirementTime;
            retire(id);
            setSuccessor(id, std::nullopt);
        } else if (!slot.hasJob() || !isGraceful) {
            stopJob(id, JobEnd::Evicted);
            slot.state = SlotState::Idle;
            setTimer(id, now());
        }
    }
    followDrain(machine);
}

void Pool::endDrain(SlotId machine) {
    const double empty = m_state.drainingMachines.extract(machine).mapped();
    m_state.emptyOnDraining.set(m_state.drainingMachines.empty() ? 0 : m_state.emptyOnDraining.level() - empty, now());
    m_startds.edit(machine).isDraining = false;
    for (const SlotId id : claimsOn(machine, m_startds)) {
        m_startds.edit(id).isDraining = false;
        unretire(id);
    }
}

bool Pool::hasDrained(SlotId machine) const {
    return std::ranges::all_of(claimsOn(machine, m_startds),
                               [&](SlotId id) { return m_startds.occupancy(id).isBackfill; });
}

void Pool::followDrain(SlotId machine) {
    if (hasDrained(machine)) {
        // Jobs that only filled the gaps have no retirement time once the others are gone.
        for (const SlotId id : claimsOn(machine, m_startds)) {
            stopJob(id, JobEnd::Evicted);
            unclaim(id);
        }
        // An empty startd looks at its policy only when it next sends its regular ad.
        const Seconds delay = m_catalogue.regularAdDelay(m_policy.settings.startd);
        if (delay <= 0) {
            endDrain(machine);
            return;
        }
        setTimer(machine, now() + delay);
    }
    const Slot& own = m_startds[machine];
    const bool byWeight = m_policy.settings.negotiator.useSlotWeights;
    const double empty = own.isClaimed() ? 0
                         : byWeight      ? m_matcher.weightOf(own)
                                         : static_cast<double>(own.resources.cpus);
    m_state.emptyOnDraining.add(empty - std::exchange(m_state.drainingMachines.at(machine), empty), now());
}

void Pool::expectDefragPoll(Seconds time) {
    if (m_policy.settings.defrag.isOn() && !std::exchange(m_state.defragPollIsDue, true)) {
        m_state.events.push({.time = time, .kind = EventKind::DefragPoll});
    }
}

void Pool::pollDefrag() {
    const DefragSettings& settings = m_policy.settings.defrag;
    m_state.defragPollIsDue = false;
    if (!settings.isOn()) {
        return;
    }
    const DefragOrders orders = decideDrains(m_policy.settings, m_startds, m_state.lastDefragPoll, m_matcher);
    // A real negotiator does not learn of a poll in the very instant, so the polls keep a second behind the cycles.
    const Seconds offset = m_scenario.timing && !m_state.lastDefragPoll ? 1 : 0;
    m_state.lastDefragPoll = now();
    for (const SlotId machine : orders.cancel) {
        endDrain(machine);
    }
    for (const SlotId machine : orders.drain) {
        drain(machine, settings.isGraceful);
    }
    expectDefragPoll(now() + static_cast<Seconds>(settings.interval) + offset);
}

} // namespace quotalab
