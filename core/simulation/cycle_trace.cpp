#include "core/simulation/cycle_trace.h"

#include "core/simulation/checkpoints.h"
#include "core/survey/machine_fits.h"

#include <algorithm>

namespace quotalab {
namespace {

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

/// Notes the pool and the negotiator's decisions in one cycle of a run.
class CycleTracer final : public Observer {
public:
    CycleTracer(const Scenario& scenario, std::int64_t cycle) : m_scenario(scenario), m_cycle(cycle) {}

    bool wantsTraces(const State& state) const override { return state.cyclesDone == m_cycle; }

    void beforeCycle(const State& state, Matcher& matcher) override {
        if (state.cyclesDone != m_cycle) {
            return;
        }
        m_trace.cycle = static_cast<std::size_t>(m_cycle);
        m_trace.settings = state.policy->settings;
        m_trace.tree = state.policy->plan.tree;
        m_trace.rules = m_scenario.experiments.rules();
        m_trace.groups = Table<GroupId, TracedGroup>(m_trace.tree.size());
        m_trace.slotsBefore = slotsOf(state, matcher);
        sumUsage(state, &TracedGroup::runningBefore);
    }

    Problems afterNegotiating(const State& state, const CycleOutcome& outcome, Meter& /*meter*/) override {
        if (state.cyclesDone != m_cycle || m_isComplete || outcome.negotiator != 0) {
            return {};
        }
        m_trace.poolSize = outcome.poolSize;
        m_trace.negotiation = *outcome.trace;
        const Startds& startds = state.pool.startds;
        for (const Match& match : outcome.matches) {
            TracedMatch& traced = m_trace.matches.emplace_back(
                TracedMatch{m_indexes[match.slot], state.policy->catalogue().requests[match.request].batch.index(),
                            state.negotiator().accountant().groupOf(match.serving.submitter), match.cost,
                            startds.exists(match.slot) && startds[match.slot].claim.preemptor.valid()});
            for (const SlotId victim : match.victims) {
                traced.victims.push_back(m_indexes[victim]);
            }
        }
        return {};
    }

    void afterCycle(const State& state, std::span<Matcher> matchers) override {
        if (state.cyclesDone == m_cycle) {
            m_trace.slotsAfter = slotsOf(state, matchers.front());
            sumUsage(state, &TracedGroup::usage);
            listWaiting(state, matchers.front().meter());
            m_isComplete = true;
        }
    }

    std::optional<CycleTrace> take() { return m_isComplete ? std::optional(std::move(m_trace)) : std::nullopt; }

private:
    std::vector<TracedSlot> slotsOf(const State& state, Matcher& matcher) {
        const Catalogue& catalogue = matcher.catalogue();
        std::vector<TracedSlot> traced;
        traced.reserve(state.pool.startds.capacity());
        for (const SlotId id : state.pool.startds.inPoolOrder()) {
            const Slot& slot = state.pool.startds[id];
            const SlotFacts facts = matcher.factsOf(slot);
            m_indexes.grownTo(id) = traced.size();
            traced.push_back({.position = slot.position,
                              .partitionable = catalogue.isPartitionable(slot),
                              .visible = facts.visible,
                              .cpus = slot.resources.cpus,
                              .weight = facts.weight,
                              .holder = slot.isClaimed()
                                            ? state.negotiator().accountant().groupOf(catalogue.holderOf(slot))
                                            : GroupId(),
                              .running = slot.hasJob(),
                              .draining = slot.isDraining});
        }
        return traced;
    }

    TracedGroup& groupOf(const State& state, QueueId queue) {
        return m_trace
            .groups[state.negotiator().accountant().groupOf(state.policy->catalogue().queues[queue].submitter)];
    }

    void sumUsage(const State& state, double TracedGroup::* figure) {
        for (const QueueId queue : state.policy->catalogue().queues.ids()) {
            groupOf(state, queue).*figure += state.usageOf(queue);
        }
    }

    void listWaiting(const State& state, Meter& meter) {
        const Catalogue& catalogue = state.policy->catalogue();
        const Schedds& schedds = state.pool.schedds;
        const auto freeBefore = freeCoresOn(m_trace.slotsBefore, catalogue.machines.size());
        const auto freeAfter = freeCoresOn(m_trace.slotsAfter, catalogue.machines.size());
        const MachineFits fits(m_scenario, state.policy->plan, meter);
        const std::map<BatchId, Refusal>& refusals = m_trace.negotiation.refusals;
        for (const BatchId batch : catalogue.jobs.ids()) {
            if (schedds.queues().idleJobs(batch) == 0) {
                continue;
            }
            const auto refused = refusals.find(batch);
            const MachineFit& fit = fits.of(batch.index());
            groupOf(state, catalogue.claimants[catalogue.jobs[batch].claimant].queue)
                .waiting.push_back(
                    {.batch = batch.index(),
                     .jobs = schedds.queues().idleJobs(batch),
                     .refusal = refused == refusals.end() ? std::nullopt : std::optional(refused->second),
                     .fitsAMachine = !fit.parts.empty() || schedds.progress(batch).started > 0,
                     .coresAreScattered = areScattered(fit, freeBefore) || areScattered(fit, freeAfter)});
        }
        for (TracedGroup& group : m_trace.groups) {
            std::ranges::stable_sort(group.waiting, {}, [&](const WaitingBatch& waiting) {
                return catalogue.claimants[catalogue.jobs[BatchId(waiting.batch)].claimant].queue;
            });
        }
    }

    const Scenario& m_scenario;
    std::int64_t m_cycle;
    CycleTrace m_trace;
    Table<SlotId, std::size_t> m_indexes; ///< They point into the slots that were last listed.
    bool m_isComplete = false;
};

} // namespace

Outcome<CycleTrace> traceCycle(const Checkpoints& checkpoints, std::size_t cycle, const Progress& progress) {
    const auto wanted = static_cast<std::int64_t>(cycle);
    Runner runner(checkpoints.model(), progress);
    if (const State* state = checkpoints.before(wanted)) {
        runner.resumeFrom(*state);
    }
    CycleTracer tracer(checkpoints.model().scenario(), wanted);
    Problems problems = runner.run(wanted + 1, {&tracer});
    return {problems.empty() ? tracer.take() : std::nullopt, std::move(problems)};
}

Outcome<CycleTrace> traceCycle(const Scenario& scenario, std::size_t cycle, const Progress& progress) {
    auto [model, problems] = Model::compile(scenario, progress);
    Outcome<CycleTrace> traced = model ? traceCycle(Checkpoints(*model), cycle, progress) : Outcome<CycleTrace>{};
    append(problems, traced.problems);
    return {std::move(traced.value), std::move(problems)};
}

} // namespace quotalab
