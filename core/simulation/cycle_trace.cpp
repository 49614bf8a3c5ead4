#include "core/simulation/cycle_trace.h"

#include "core/simulation/machine_fits.h"
#include "core/simulation/runnable.h"
#include "core/simulation/simulation.h"

#include <algorithm>

namespace quotalab {
namespace {

std::vector<TracedSlot> slotsOf(const Simulation& simulation, Table<SlotId, std::size_t>& indexes) {
    const Market& market = simulation.market();
    std::vector<TracedSlot> traced;
    market.slotTable.forEachInPoolOrder([&](SlotId id) {
        const Slot& slot = market.slotTable[id];
        const SlotFacts& facts = market.slotTable.factsOf(id);
        indexes.grownTo(id) = traced.size();
        traced.push_back(
            {slot.position, market.catalogue.isPartitionable(slot), facts.visible, slot.resources.cpus, facts.weight,
             slot.claim ? market.accountant.groupOf(market.catalogue.claimants[slot.claim->claimant].submitter)
                        : GroupId(),
             slot.claim && slot.claim->running});
    });
    return traced;
}

void sumUsage(const Simulation& simulation, Table<GroupId, TracedGroup>& groups, double TracedGroup::* figure) {
    for (const SubmitterId submitter : simulation.ads().submitters.ids()) {
        groups[simulation.market().accountant.groupOf(submitter)].*figure += simulation.usageOf(submitter);
    }
}

struct FreeCores {
    std::int64_t total = 0;
    std::int64_t onOneMachine = 0;
};

bool areScattered(const MachineFit& fit, const Table<MachineClassId, FreeCores>& free) {
    FreeCores usable;
    for (const MachineFit::Part& part : fit.parts) {
        usable.total += free[part.machineClass].total;
        usable.onOneMachine = std::max(usable.onOneMachine, free[part.machineClass].onOneMachine);
    }
    return usable.onOneMachine < fit.cpus && fit.cpus <= usable.total;
}

Table<MachineClassId, FreeCores> freeCoresOn(const std::vector<TracedSlot>& traced, std::size_t machineClasses) {
    Table<MachineClassId, FreeCores> free(machineClasses);
    for (const TracedSlot& slot : traced) {
        if (FreeCores& cores = free[slot.position.machineClass]; slot.partitionable) {
            cores = {cores.total + slot.cpus, std::max(cores.onOneMachine, slot.cpus)};
        }
    }
    return free;
}

void listWaiting(const Scenario& scenario, const Simulation& simulation, CycleTrace& trace) {
    const Market& market = simulation.market();
    const auto freeBefore = freeCoresOn(trace.slotsBefore, scenario.machines.size());
    const auto freeAfter = freeCoresOn(trace.slotsAfter, scenario.machines.size());
    const MachineFits fits(scenario, trace.settings);
    for (const SubmitterId submitter : simulation.ads().submitters.ids()) {
        for (const BatchId batch : market.queues.waiting(submitter)) {
            const auto refused = trace.negotiation.refusals.find(batch);
            const MachineFit& fit = fits.of(batch.index());
            trace.groups[market.accountant.groupOf(submitter)].waiting.push_back(
                {batch.index(), market.queues.idleJobs(batch),
                 refused == trace.negotiation.refusals.end() ? std::nullopt : std::optional(refused->second),
                 !fit.parts.empty() || simulation.pool().execution().startedJobs(batch) > 0,
                 areScattered(fit, freeBefore) || areScattered(fit, freeAfter)});
        }
    }
}

CycleTrace traceNextCycle(const Scenario& scenario, Simulation& simulation) {
    const Market& market = simulation.market();
    CycleTrace trace;
    trace.settings = market.settings;
    trace.tree = market.tree;
    trace.rules = scenario.experiments.rules();
    trace.groups = Table<GroupId, TracedGroup>(market.tree.size());

    const auto ads = simulation.advance();
    Table<SlotId, std::size_t> indexes;
    trace.slotsBefore = slotsOf(simulation, indexes);
    sumUsage(simulation, trace.groups, &TracedGroup::runningBefore);

    const CycleOutcome outcome = simulation.negotiate(ads, &trace.negotiation);
    trace.poolSize = outcome.poolSize;
    for (const Match& match : outcome.matches) {
        trace.matches.push_back(
            {indexes[match.slot], match.batch.index(), market.accountant.groupOf(match.serving.submitter), match.cost});
    }
    trace.slotsAfter = slotsOf(simulation, indexes);
    sumUsage(simulation, trace.groups, &TracedGroup::usage);
    listWaiting(scenario, simulation, trace);
    return trace;
}

} // namespace

Outcome<CycleTrace> traceCycle(const Scenario& scenario, std::size_t cycle, const Progress& progress) {
    const auto wanted = static_cast<std::int64_t>(cycle);
    const Outcome<SettingsByCycle> settings = settingsToRun(scenario);
    if (!settings.value) {
        return {{}, settings.problems};
    }
    Simulation simulation(scenario, settings.value->at(0));
    for (std::int64_t next = 1; next <= wanted; ++next) {
        simulation.step();
        if (progress && !progress(next, wanted + 1)) {
            return {};
        }
        if (const auto changed = settings.value->find(next); changed != settings.value->end()) {
            simulation.reconfigure(changed->second);
        }
    }
    CycleTrace trace = traceNextCycle(scenario, simulation);
    trace.cycle = cycle;
    return {std::move(trace), settings.problems};
}

} // namespace quotalab
