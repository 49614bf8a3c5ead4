#include "core/pool/pool.h"

#include "core/model/ads.h"

#include <algorithm>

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
    for (const MachineClassId id : m_catalogue.machines.ids()) {
        for (const std::int64_t number : m_scenario.machines[id.index()].draining) {
            drain(m_startds.machine(id, static_cast<std::size_t>(number - 1)), true);
        }
    }
    expectDefragPoll(0);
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
        slot.claim = {.claimant = claimant, .turn = m_policy.plan.turnOf(group), .currentRank = rank};
        slot.stateSince = -place.claimAge;
        if (claims.running) {
            m_startds.occupancy(id).firstRank = rank;
            assignJob(id, request, 0);
            runJob(id, place.jobAge, claims.retirementTime);
        } else {
            slot.state = SlotState::Idle;
            slot.activitySince = -place.jobAge;
            setTimer(id, idleClaimLife);
        }
    }
}

bool Pool::handle(const Event& event) {
    assert(event.kind != EventKind::NegotiatorCrash);
    switch (event.kind) {
    case EventKind::SlotTimer:
        wake(SlotId(event.subject), event.number);
        return false;
    case EventKind::Resize: {
        const PoolEvent& change = m_scenario.events[event.subject];
        const auto named = std::ranges::find(m_scenario.machines, change.machines, &MachineClass::name);
        resize(MachineClassId(static_cast<std::size_t>(named - m_scenario.machines.begin())), change.count);
        return false;
    }
    case EventKind::DefragPoll:
        pollDefrag();
        return false;
    case EventKind::Removal:
        endJobsOf(BatchId(event.subject));
        [[fallthrough]];
    default:
        return m_schedds.handle(event, m_state.events);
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
        if (m_startds[machine].isDraining) {
            endDrain(machine);
        }
        stopJob(machine, JobEnd::Evicted);
        while (!m_startds.dynamicSlotsOf(machine).empty()) {
            const SlotId dynamic = m_startds.dynamicSlotsOf(machine).back();
            stopJob(dynamic, JobEnd::Evicted);
            m_startds.dissolve(dynamic);
        }
        m_startds.removeLastMachine(machineClass);
    }
}

void Pool::endJobsOf(BatchId batch) {
    if (m_schedds.progress(batch).running + m_schedds.progress(batch).awaitingRetirement == 0) {
        return;
    }
    const auto isOfBatch = [&](RequestId job) { return job.valid() && m_catalogue.requests[job].batch == batch; };
    for (const SlotId slot : m_startds.inPoolOrder()) {
        m_matcher.meter().tick(slot.index() % 64 == 0 ? 1 : 0);
        if (m_startds[slot].claim.preemptor.valid() && isOfBatch(m_state.retirements.at(slot).successor->request)) {
            setSuccessor(slot, std::nullopt);
            unretire(slot);
        }
        if (isOfBatch(m_startds.occupancy(slot).job)) {
            setTimer(slot, now());
        }
    }
}

void Pool::start(std::span<const Match> matches) {
    std::vector<Match> withLeftovers;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        m_startds.prefetch(soonAfter(matches, index).slot);
        if (accept(matches[index]) && takesLeftovers(matches[index])) {
            withLeftovers.push_back(matches[index]);
            withLeftovers.back().victims.clear();
        }
    }
    dealLeftovers(std::move(withLeftovers));
    settleWeights();
}

bool Pool::accept(const Match& match) {
    m_matcher.meter().tick();
    SlotId id = match.slot;
    // An earlier match of the cycle may have preempted this dynamic slot together with others.
    if (!m_startds.exists(id)) {
        m_schedds.putBack(match.request);
        return false;
    }
    if (m_startds[id].isDraining && hasDrained(m_startds.machineOf(id))) {
        m_startds.edit(id);
        m_schedds.putBack(match.request);
        return false;
    }
    for (const SlotId victim : match.victims) {
        if (m_startds.exists(victim)) {
            stopJob(victim, JobEnd::Evicted);
            m_startds.dissolve(victim);
        }
    }
    if (const Slot& matched = m_startds.edit(id); m_catalogue.isPartitionable(matched)) {
        // The startd may take more for a job than the negotiator did, and then the last jobs do not fit.
        const std::optional<Resources> portion = m_matcher.portion(match.request, matched);
        if (!portion) {
            m_schedds.putBack(match.request);
            return false;
        }
        id = m_startds.carve(id, *portion);
    } else if (matched.runsJob() && evictionTimeOf(id) > now()) {
        retire(id);
        setSuccessor(id, match);
        return true;
    }
    stopJob(id, JobEnd::Evicted);
    claim(id, match);
    return true;
}

bool Pool::takesLeftovers(const Match& match) const {
    const SlotKind kind = m_catalogue.kindOf(m_startds[match.slot]);
    if (kind == SlotKind::Static) {
        return false;
    }
    const ScheddSettings& schedd = m_schedds.settingsOf(m_catalogue.requests[match.request].queue);
    return schedd.claimPartitionableLeftovers && (kind == SlotKind::Partitionable || schedd.fillsConsumptionSlots);
}

/// Each match in turn takes one more job, until none fits. No quota applies here, which is how a group ends up above
/// its own.
void Pool::dealLeftovers(std::vector<Match> matches) {
    Queues& queues = m_schedds.queues();
    const auto takesOneMore = [&](Match& match) {
        const QueueId queue = m_catalogue.requests[match.request].queue;
        const Queues::Terms terms{
            m_schedds.settingsOf(queue).recyclingConsidersLimits ? std::optional<std::string_view>("") : std::nullopt};
        match.request = queues.nextJob(queue, m_startds[match.slot], terms, m_matcher);
        if (!match.request.valid()) {
            return false;
        }
        match.slotRank = m_matcher.slotRank(match.request, m_startds[match.slot]).value_or(0);
        queues.takeForSlot(match.request);
        return accept(match);
    };
    while (!matches.empty()) {
        std::size_t kept = 0;
        for (Match& match : matches) {
            if (takesOneMore(match)) {
                std::swap(matches[kept++], match);
            }
        }
        matches.resize(kept);
    }
}

void Pool::reconfigure(const Policy& old) {
    m_schedds.reconfigure(m_policy);
    Table<TurnId, TurnId> newTurns;
    for (std::size_t negotiator = 0; negotiator < old.settings.negotiatorCount(); ++negotiator) {
        const GroupTree& oldTree = old.planAt(negotiator).tree;
        const MatchPlan& plan = m_policy.planAt(negotiator);
        for (const GroupId group : oldTree.ids()) {
            newTurns.add(plan.turnOf(plan.tree.deepestOn(oldTree[group].settings.name)));
        }
    }
    const bool changesRetirement =
        old.settings.startd.maxJobRetirementTime != m_policy.settings.startd.maxJobRetirementTime;
    for (const SlotId id : m_startds.inPoolOrder()) {
        Slot& slot = m_startds.edit(id);
        slot.claim.turn = slot.isClaimed() ? newTurns[slot.claim.turn] : TurnId();
        if (slot.state == SlotState::Busy && changesRetirement) {
            slot.retirementTime = retirementTimeOf(id);
        }
    }
    for (auto& [slot, retirement] : m_state.retirements) {
        if (retirement.successor) {
            retirement.successor->turn = newTurns[retirement.successor->turn];
        }
    }
    m_state.weightsAreExact = false;
    settleWeights();
    expectDefragPoll(now());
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
            const double before = std::exchange(occupancy.weight, m_matcher.weightOf(m_startds[slot]));
            if (occupancy.weight != before && m_startds[slot].runsJob()) {
                m_schedds.reweigh(occupancy.job, occupancy.weight - before, now());
            }
            areWhole &= isWholeWeight(occupancy.weight);
            m_schedds.addWeight(occupancy.job, occupancy.weight);
        }
    }
    m_state.weightsAreExact = areWhole && !m_matcher.factsMayLapse();
}

void Pool::beginInterval() {
    m_schedds.beginInterval(now());
    m_state.emptyOnDraining.restart(now());
}

} // namespace quotalab
