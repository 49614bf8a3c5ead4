#include "core/pool/pool.h"

#include "core/model/ads.h"

#include <algorithm>
#include <cmath>

namespace quotalab {

PoolState::PoolState(const Model& model) : startds(model.catalogue().machines.size()), schedds(model, events) {
    const std::vector<PoolEvent>& resizes = model.scenario().events;
    for (std::uint32_t index = 0; index < resizes.size(); ++index) {
        events.push({.time = resizes[index].at, .kind = EventKind::Resize, .subject = index});
    }
}

Pool::Pool(const Scenario& scenario, const Policy& policy, PoolState& state, Matcher& matcher)
    : m_scenario(scenario), m_policy(policy), m_catalogue(policy.catalogue()), m_state(state), m_startds(state.startds),
      m_schedds(state.schedds), m_matcher(matcher) {
    assert(&matcher.plan() == &policy.plan);
}

void Pool::populate() {
    std::map<std::string_view, MachineClassId> classes;
    for (const MachineClassId id : m_catalogue.machines.ids()) {
        classes[m_catalogue.machines[id].name] = id;
        resize(id, m_scenario.machines[id.index()].count);
    }
    for (const Claims& claims : m_scenario.claims) {
        place(claims, classes.at(claims.machines));
    }
}

void Pool::place(const Claims& claims, MachineClassId machineClass) {
    // A claim that has no job at the start stays just past the first cycle.
    constexpr Seconds idleClaimLife = 1;
    const BatchId batch(claims.batch);
    const Resources size{claims.cpus, claims.memory, claims.disk, otherAmounts(claims.resources, m_catalogue)};
    const ClaimantId claimant = m_catalogue.jobs[batch].claimant;
    const GroupId group =
        m_policy.plan.tree.groupOfSubmitter(m_catalogue.submitters[m_catalogue.claimants[claimant].submitter]);
    for (const Claims::Place& place : claims.places) {
        m_matcher.meter().tick();
        const RequestId request = claims.running ? m_schedds.submitRunning(batch) : m_catalogue.requestOf(batch, 0);
        SlotId id = m_startds.machine(machineClass, static_cast<std::size_t>(place.machine - 1));
        const double rank =
            claims.currentRank ? *claims.currentRank : m_matcher.slotRank(request, m_startds[id]).value_or(0);
        id = m_catalogue.isPartitionable(m_startds[id]) ? m_startds.carve(id, size) : id;
        Slot& slot = m_startds.edit(id);
        slot.claim = {.claimant = claimant, .negotiatingGroup = group, .currentRank = rank};
        slot.stateSince = -place.claimAge;
        if (claims.running) {
            runJob(id, request, place.jobAge);
        } else {
            slot.state = SlotState::Idle;
            slot.activitySince = -place.jobAge;
            setTimer(id, idleClaimLife);
        }
    }
}

void Pool::handle(const Event& event) {
    const BatchId batch(event.subject);
    const SlotId slot(event.subject);
    switch (event.kind) {
    case EventKind::Resize: {
        const PoolEvent& change = m_scenario.events[event.subject];
        const auto named = std::ranges::find(m_scenario.machines, change.machines, &MachineClass::name);
        return resize(MachineClassId(static_cast<std::size_t>(named - m_scenario.machines.begin())), change.count);
    }
    case EventKind::Removal:
        m_schedds.removeIdleJobs(batch);
        return endJobsOf(batch);
    case EventKind::Submission:
        return m_schedds.submit(batch);
    case EventKind::Arrival:
        return m_schedds.arrive(batch, m_state.events);
    case EventKind::SlotTimer:
        return wake(slot, event.number);
    case EventKind::NegotiatorCrash:
        assert(false && "It is no event of the pool.");
    }
}

void Pool::resize(MachineClassId machineClass, std::int64_t count) {
    const auto wanted = static_cast<std::size_t>(count);
    while (m_startds.machineCount(machineClass) < wanted) {
        m_matcher.meter().tick();
        m_startds.addMachine(machineClass, m_catalogue.machines[machineClass].size, now());
    }
    while (m_startds.machineCount(machineClass) > wanted) {
        const SlotId machine = m_startds.machine(machineClass, m_startds.machineCount(machineClass) - 1);
        stopJob(machine, true);
        while (!m_startds.dynamicSlotsOf(machine).empty()) {
            const SlotId dynamic = m_startds.dynamicSlotsOf(machine).back();
            stopJob(dynamic, true);
            m_startds.dissolve(dynamic);
        }
        m_startds.removeLastMachine(machineClass);
    }
}

void Pool::endJobsOf(BatchId batch) {
    if (m_schedds.progress(batch).running == 0) {
        return;
    }
    for (const SlotId slot : m_startds.inPoolOrder()) {
        m_matcher.meter().tick(slot.index() % 64 == 0 ? 1 : 0);
        if (const RequestId job = m_startds.occupancy(slot).job;
            job.valid() && m_catalogue.requests[job].batch == batch) {
            setTimer(slot, now());
        }
    }
}

void Pool::start(std::span<const Match> matches) {
    std::vector<Match> withLeftovers;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        m_startds.prefetch(soonAfter(matches, index).slot);
        claimAndRun(matches[index]);
        if (m_policy.settings.schedd.claimPartitionableLeftovers &&
            m_catalogue.kindOf(m_startds[matches[index].slot]) == SlotKind::Partitionable) {
            withLeftovers.push_back(matches[index]);
        }
    }
    for (const Match& match : withLeftovers) {
        fillLeftovers(match);
    }
    settleWeights();
}

void Pool::claimAndRun(const Match& match) {
    m_matcher.meter().tick();
    SlotId id = match.slot;
    if (const Slot& matched = m_startds[id]; m_catalogue.isPartitionable(matched)) {
        // A request that calls random() may not fit a second time.
        id =
            m_startds.carve(id, match.consumed ? *match.consumed
                                               : m_matcher.portion(match.request, matched).value_or(matched.resources));
    }
    stopJob(id, true);
    Slot& slot = m_startds.edit(id);
    slot.claim = {.claimant = m_catalogue.jobOf(match.request).claimant,
                  .negotiatingGroup = match.serving.negotiatingGroup,
                  .autoregroup = match.serving.autoregroup,
                  .currentRank = match.slotRank};
    slot.stateSince = now();
    runJob(id, match.request);
}

/// No quota applies here, which is how a group ends up above its own.
void Pool::fillLeftovers(Match match) {
    const QueueId queue = m_catalogue.requests[match.request].queue;
    Queues& queues = m_schedds.queues();
    while ((match.request = queues.nextJob(queue, m_startds[match.slot], "", m_matcher)).valid()) {
        match.slotRank = m_matcher.slotRank(match.request, m_startds[match.slot]).value_or(0);
        queues.take(match.request, 1);
        claimAndRun(match);
    }
}

void Pool::runJob(SlotId id, RequestId request, Seconds age) {
    Slot& slot = m_startds.edit(id);
    slot.state = SlotState::Busy;
    slot.activitySince = now() - age;
    Occupancy& occupancy = m_startds.occupancy(id);
    occupancy.job = request;
    occupancy.weight = m_matcher.weightOf(slot);
    m_state.weightsAreExact &= isWholeWeight(occupancy.weight) && !m_matcher.factsMayLapse();
    const Seconds runtime = m_schedds.start(request, occupancy.weight);
    setTimer(id, now() + (runtime - (age > 0 ? std::fmod(age, runtime) : 0)));
}

void Pool::stopJob(SlotId slot, bool isEvicted) {
    Occupancy& occupancy = m_startds.occupancy(slot);
    if (const RequestId job = std::exchange(occupancy.job, {}); job.valid()) {
        m_schedds.stop(job, occupancy.weight, isEvicted);
    }
}

void Pool::finishJob(SlotId id) {
    stopJob(id, false);
    if (reuseClaim(id)) {
        return;
    }
    if (m_scenario.stale.slotAds <= 0) {
        return release(id);
    }
    Slot& slot = m_startds.edit(id);
    slot.state = SlotState::Idle;
    slot.activitySince = now();
    setTimer(id, now() + m_scenario.stale.slotAds);
}

bool Pool::reuseClaim(SlotId id) {
    const Slot& slot = m_startds[id];
    const auto worklife = static_cast<Seconds>(m_policy.settings.startd.claimWorklife);
    if (worklife >= 0 && now() - slot.stateSince >= worklife) {
        return false;
    }
    const Claimant& claimant = m_catalogue.claimants[slot.claim.claimant];
    const RequestId next = m_schedds.queues().nextJob(claimant.queue, slot, claimant.limitsText, m_matcher);
    if (!next.valid()) {
        return false;
    }
    m_schedds.queues().take(next, 1);
    const double rank = m_matcher.slotRank(next, slot).value_or(0);
    Claim& claim = m_startds.edit(id).claim;
    claim.claimant = m_catalogue.jobOf(next).claimant;
    claim.currentRank = rank;
    runJob(id, next);
    return true;
}

void Pool::release(SlotId id) {
    if (m_startds[id].isDynamic()) {
        return m_startds.dissolve(id);
    }
    Slot& slot = m_startds.edit(id);
    slot.state = SlotState::Unclaimed;
    slot.claim = {};
    slot.stateSince = slot.activitySince = now();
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
    } else if (m_startds[slot].runsJob()) {
        finishJob(slot);
    } else {
        release(slot);
    }
}

void Pool::reconfigure(const GroupTree& oldTree) {
    m_schedds.reconfigure(m_policy);
    Table<GroupId, GroupId> newIds;
    for (const GroupId group : oldTree.ids()) {
        newIds.add(m_policy.plan.tree.deepestOn(oldTree[group].settings.name));
    }
    for (const SlotId id : m_startds.inPoolOrder()) {
        if (Slot& slot = m_startds.edit(id); slot.isClaimed()) {
            slot.claim.negotiatingGroup = newIds[slot.claim.negotiatingGroup];
        }
    }
    m_state.weightsAreExact = false;
    settleWeights();
}

void Pool::settleWeights() {
    if (m_state.weightsAreExact) {
        return;
    }
    m_schedds.clearWeights();
    bool areWhole = true;
    for (const SlotId slot : m_startds.inPoolOrder()) {
        if (Occupancy& occupancy = m_startds.occupancy(slot); occupancy.job.valid()) {
            m_matcher.meter().tick(slot.index() % 16 == 0 ? 1 : 0);
            occupancy.weight = m_matcher.weightOf(m_startds[slot]);
            areWhole &= isWholeWeight(occupancy.weight);
            m_schedds.addWeight(occupancy.job, occupancy.weight);
        }
    }
    m_state.weightsAreExact = areWhole && !m_matcher.factsMayLapse();
}

} // namespace quotalab
