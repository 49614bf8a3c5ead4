#include "core/simulation/execution.h"

#include "core/match/names.h"
#include "core/scenario/workload.h"
#include "core/simulation/ads.h"

#include <algorithm>

namespace quotalab {
namespace {

/// How long a claim that had no job at the start stays: past the first cycle.
constexpr Seconds idleClaimLife = 1;

} // namespace

Execution::Execution(const Scenario& scenario, const Market& market)
    : m_scenario(scenario), m_market(market), m_slots(market.slotTable), m_batches(scenario.jobs.size()),
      m_running(market.accountant.submitters().count) {
    std::map<std::string_view, MachineClassId> classes;
    for (const MachineClassId id : market.catalogue.machines.ids()) {
        classes[market.catalogue.machines[id].name] = id;
    }
    for (const Claims& claims : scenario.claims) {
        place(claims, classes.at(claims.machines));
    }
}

void Execution::place(const Claims& claims, MachineClassId machineClass) {
    const Catalogue& catalogue = m_market.catalogue;
    const BatchId batch(claims.batch);
    const Resources size{claims.cpus, claims.memory, claims.disk, otherAmounts(claims.resources, catalogue)};
    Claim held{.claimant = catalogue.jobs[batch].claimant,
               .running = claims.running,
               .negotiatingGroup = m_market.accountant.groupOf(m_market.queues.ownerOf(batch))};
    for (const Claims::Place& place : claims.places) {
        const SlotId machine = m_slots.machinesOf(machineClass)[static_cast<std::size_t>(place.machine - 1)];
        Pairing pairing = m_market.pair(m_slots[machine], &catalogue.jobs[batch].ad);
        held.currentRank = claims.currentRank.value_or(pairing.ofSlot(names::rank).number().value_or(0));
        const bool dynamic = catalogue.isPartitionable(m_slots[machine]);
        const SlotId slot = claim(machine, held, dynamic ? std::optional(carve(machine, size)) : std::nullopt,
                                  {-place.claimAge, -place.jobAge});
        if (claims.running) {
            runJob(slot, batch, place.jobAge);
        } else {
            schedule(slot, idleClaimLife);
        }
    }
}

void Execution::start(std::span<const Match> matches) {
    const Seconds now = m_market.moment.now();
    for (const Match& match : matches) {
        std::optional<Resources> portion = match.consumed;
        if (m_market.catalogue.kindOf(m_slots[match.slot]) == SlotKind::Partitionable) {
            portion = carve(match.slot, m_market.matcher.portion(match.batch, match.slot));
        }
        evict(match.slot);
        runJob(claim(match.slot, claimFor(match), portion, {now, now}), match.batch);
    }
    if (m_market.settings.schedd.claimPartitionableLeftovers) {
        for (const Match& match : matches) {
            if (m_market.catalogue.kindOf(m_slots[match.slot]) == SlotKind::Partitionable) {
                fillLeftovers(match);
            }
        }
    }
}

/// No quota applies here, which is how a group ends up above its own.
void Execution::fillLeftovers(const Match& match) {
    const Seconds now = m_market.moment.now();
    for (Match next = match; (next.batch = nextJob(match.serving.submitter, match.slot, "")).valid();) {
        next.slotRank = rankOn(match.slot, next.batch);
        m_market.queues.take(next.batch, 1);
        const Resources portion = carve(match.slot, m_market.matcher.portion(next.batch, match.slot));
        runJob(claim(match.slot, claimFor(next), portion, {now, now}), next.batch);
    }
}

Claim Execution::claimFor(const Match& match) const {
    return {.claimant = m_market.catalogue.jobs[match.batch].claimant,
            .currentRank = match.slotRank,
            .negotiatingGroup = match.serving.negotiatingGroup,
            .autoregroup = match.serving.autoregroup};
}

Resources Execution::carve(SlotId parent, Resources portion) {
    Slot rest = m_slots[parent];
    rest.resources -= portion;
    m_slots.update(parent, std::move(rest));
    return portion;
}

SlotId Execution::claim(SlotId slot, const Claim& claim, const std::optional<Resources>& portion, Since since) {
    Slot claimed{m_slots[slot].position, portion.value_or(m_slots[slot].resources), since.claim, since.job, claim};
    if (portion) {
        return m_slots.addDynamic(slot, std::move(claimed));
    }
    m_slots.update(slot, std::move(claimed));
    return slot;
}

void Execution::runJob(SlotId slot, BatchId batch, Seconds age) {
    const Seconds runtime = runtimeOf(m_scenario, batch.index(), m_batches[batch].starts++);
    ++m_batches[batch].running;
    m_occupants.grownTo(slot).batch = batch;
    Running& running = m_running[m_market.queues.ownerOf(batch)];
    ++running.jobs;
    running.weight += m_slots.factsOf(slot).advertisedWeight;
    schedule(slot, m_market.moment.now() + (runtime - (age > 0 ? std::fmod(age, runtime) : 0)));
}

BatchId Execution::stopJob(SlotId slot) {
    const BatchId batch = std::exchange(m_occupants.grownTo(slot), {}).batch;
    if (batch.valid()) {
        --m_batches[batch].running;
        Running& running = m_running[m_market.queues.ownerOf(batch)];
        --running.jobs;
        running.weight -= m_slots.factsOf(slot).advertisedWeight;
    }
    return batch;
}

void Execution::evict(SlotId slot) {
    if (const BatchId batch = stopJob(slot); batch.valid()) {
        m_market.queues.add(batch, 1);
    }
}

void Execution::vacate(SlotId machine) {
    evict(machine);
    while (!m_slots.dynamicSlotsOf(machine).empty()) {
        const SlotId dynamic = m_slots.dynamicSlotsOf(machine).back();
        evict(dynamic);
        m_slots.removeDynamic(dynamic);
    }
}

void Execution::endJobsOf(BatchId batch) {
    if (m_batches[batch].running == 0) {
        return;
    }
    for (const SlotId slot : m_occupants.ids()) {
        if (m_occupants[slot].batch == batch) {
            schedule(slot, m_market.moment.now());
        }
    }
}

void Execution::schedule(SlotId slot, Seconds time) {
    m_occupants.grownTo(slot).ticket = ++m_tickets;
    m_due.push({time, m_slots[slot].position, m_tickets, slot});
}

std::optional<Seconds> Execution::nextDue() {
    while (!m_due.empty() && m_due.top().ticket != m_occupants[m_due.top().slot].ticket) {
        m_due.pop();
    }
    return m_due.empty() ? std::nullopt : std::optional(m_due.top().time);
}

void Execution::finishNext() {
    const SlotId slot = m_due.top().slot;
    m_due.pop();
    const BatchId batch = stopJob(slot);
    if (!batch.valid()) {
        release(slot);
        return;
    }
    ++m_batches[batch].ended;
    if (reuseClaim(slot)) {
        return;
    }
    if (m_scenario.stale.slotAds <= 0) {
        release(slot);
        return;
    }
    Slot lingering = m_slots[slot];
    lingering.claim->running = false;
    lingering.activitySince = m_market.moment.now();
    m_slots.update(slot, std::move(lingering));
    schedule(slot, m_market.moment.now() + m_scenario.stale.slotAds);
}

bool Execution::reuseClaim(SlotId slot) {
    const auto worklife = static_cast<Seconds>(m_market.settings.startd.claimWorklife);
    if (worklife >= 0 && m_market.moment.now() - m_slots[slot].stateSince >= worklife) {
        return false;
    }
    const Claimant& claimant = m_market.catalogue.claimants[m_slots[slot].claim->claimant];
    const BatchId next = nextJob(claimant.submitter, slot, claimant.limitsText);
    if (!next.valid()) {
        return false;
    }
    m_market.queues.take(next, 1);
    Slot reused = m_slots[slot];
    reused.activitySince = m_market.moment.now();
    reused.claim->claimant = m_market.catalogue.jobs[next].claimant;
    reused.claim->currentRank = rankOn(slot, next);
    m_slots.update(slot, std::move(reused));
    runJob(slot, next);
    return true;
}

void Execution::release(SlotId slot) {
    const Slot& released = m_slots[slot];
    if (!released.isDynamic()) {
        m_slots.update(slot, {released.position, released.resources, m_market.moment.now(), m_market.moment.now()});
        return;
    }
    const SlotId parent = m_slots.parentOf(slot);
    Slot whole = m_slots[parent];
    whole.resources += released.resources;
    m_slots.removeDynamic(slot);
    m_slots.update(parent, std::move(whole));
}

BatchId Execution::nextJob(SubmitterId submitter, SlotId slot, std::string_view limitsText) {
    const Catalogue& catalogue = m_market.catalogue;
    for (const BatchId batch : m_market.queues.waiting(submitter)) {
        if (catalogue.claimants[catalogue.jobs[batch].claimant].limitsText == limitsText &&
            m_market.matcher.verdict(batch, m_slots.classOf(slot)).matches) {
            return batch;
        }
    }
    return {};
}

double Execution::rankOn(SlotId slot, BatchId batch) {
    return m_market.matcher.verdict(batch, m_slots.classOf(slot)).slotRank;
}

void Execution::reweigh() {
    for (Running& running : m_running) {
        running.weight = 0;
    }
    m_slots.forEachInPoolOrder([this](SlotId slot) {
        if (const BatchId batch = jobOn(slot); batch.valid()) {
            m_running[m_market.queues.ownerOf(batch)].weight += m_slots.factsOf(slot).advertisedWeight;
        }
    });
}

} // namespace quotalab
